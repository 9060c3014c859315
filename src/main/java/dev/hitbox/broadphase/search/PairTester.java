package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairSink;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.geometry.Bounds;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One thread's box-against-box tests in a search. It counts them, and passes the pairs found to a sink in batches. */
public final class PairTester {
    private static final int MAX_BATCH = 2048;

    /** Tasks enough to keep threads evenly busy when some cells are far fuller than others. */
    private static final int TASKS = 128;

    private final SearchContext search;
    private final Boxes boxes;
    private final Budget budget;
    private final long[] batch;
    private @Nullable PairSink sink;
    private int count;
    private long checks;

    public PairTester(SearchContext search, Budget budget) {
        this.search = search;
        this.boxes = search.boxes();
        this.budget = budget;
        this.batch = new long[(int) Math.min(4L * search.size(), MAX_BATCH)];
    }

    public Budget budget() {
        return budget;
    }

    /** Runs a task for each index below {@code items}. In parallel, each thread has a tester of its own. */
    public void forEach(int items, boolean parallel, ObjIntConsumer<PairTester> task) {
        if (!parallel) {
            run(task, 0, items);
            return;
        }
        int chunkSize = items / TASKS + 1;
        Parallel.run(budget, (items + chunkSize - 1) / chunkSize, own -> {
            PairTester tester = own.equals(budget) ? this : new PairTester(search, own);
            return chunk -> {
                tester.run(task, chunk * chunkSize, Math.min(items, (chunk + 1) * chunkSize));
                tester.flush();
            };
        });
    }

    private void run(ObjIntConsumer<PairTester> task, int from, int to) {
        for (int item = from; item < to; item++) {
            task.accept(this, item);
        }
    }

    /** Tests every pair of a cell. */
    public void testAll(Cell cell) {
        int[] entries = cell.entries();
        countChecks(cell.pairs());
        for (int i = cell.from(); i < cell.firstsEnd(); i++) {
            int entry = entries[i];
            int a = CellEntry.box(entry);
            Bounds probe = boxes.get(a);
            for (int j = cell.firstPartner(i), to = cell.to(); j < to; j++) {
                int b = CellEntry.box(entries[j]);
                if (CellEntry.isOwnerCell(entry, entries[j])) {
                    report(a, b, boxes.overlapBit(probe, b));
                }
            }
        }
    }

    /** Tests every pair of a cell by its {@link QuantizedAabb keys}, which lie at the same positions as its entries. */
    public void testAll(Cell cell, long[] keys) {
        int[] entries = cell.entries();
        int to = cell.to();
        countChecks(cell.pairs());
        for (int i = cell.from(); i < cell.firstsEnd(); i++) {
            long probe = QuantizedAabb.probe(keys[i]);
            for (int j = cell.firstPartner(i); j < to; j++) {
                if (QuantizedAabb.mayOverlap(probe, keys[j])) {
                    confirm(entries[i], entries[j], QuantizedAabb.mustOverlap(probe, keys[j]));
                }
            }
        }
    }

    private void confirm(int first, int second, boolean certain) {
        int a = CellEntry.box(first);
        int b = CellEntry.box(second);
        if (CellEntry.isOwnerCell(first, second) && (certain || boxes.overlap(a, boxes, b))) {
            report(a, b);
        }
    }

    void countChecks(long made) {
        checks += made;
        budget.spend(made);
    }

    /** Reports two overlapping boxes of the search, with {@code a < b}. */
    void report(int a, int b) {
        report(a, b, 1);
    }

    /** Branchless compaction: every pair is written, and the next overwrites it unless {@code overlapBit} is 1. */
    private void report(int a, int b, int overlapBit) {
        batch[count] = Pair.of(a, b - search.secondList());
        count += overlapBit;
        if (count == batch.length) {
            flush();
        }
    }

    public void flush() {
        search.countChecks(checks);
        checks = 0;
        if (count > 0) {
            if (sink == null) {
                sink = search.newSink(budget);
            }
            sink.accept(batch, count);
            count = 0;
        }
    }
}
