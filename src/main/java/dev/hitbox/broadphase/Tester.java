package dev.hitbox.broadphase;

import dev.hitbox.guard.Budget;
import dev.hitbox.guard.Parallel;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One thread's part in a search: it tests boxes against each other, counts the tests and batches the pairs found. */
final class Tester {
    private static final int LARGEST_BATCH = 2048;

    /** Tasks enough to keep threads evenly busy when some cells are far fuller than others. */
    private static final int SHARES = 128;

    private final Search search;
    private final Boxes boxes;
    private final Budget budget;
    private final long[] batch;
    private @Nullable PairSink sink;
    private int count;
    private long checks;

    Tester(Search search, Budget budget) {
        this.search = search;
        this.boxes = search.boxes();
        this.budget = budget;
        this.batch = new long[Math.min(search.size(), LARGEST_BATCH)];
    }

    Budget budget() {
        return budget;
    }

    /** Runs a task for each of {@code items} numbers; if {@code shared}, idle cores help with testers of their own. */
    void forEach(int items, boolean shared, ObjIntConsumer<Tester> task) {
        if (!shared) {
            run(task, 0, items);
            return;
        }
        int each = items / SHARES + 1;
        Parallel.run(budget, (items + each - 1) / each, own -> {
            Tester tester = own.equals(budget) ? this : new Tester(search, own);
            return share -> {
                tester.run(task, share * each, Math.min(items, (share + 1) * each));
                tester.flush();
            };
        });
    }

    private void run(ObjIntConsumer<Tester> task, int from, int to) {
        for (int item = from; item < to; item++) {
            task.accept(this, item);
        }
    }

    /** Tests every pair of a cell. */
    void testAll(Cell cell) {
        int[] entries = cell.entries();
        countChecks(cell.pairs());
        for (int i = cell.from(); i < cell.firstsEnd(); i++) {
            for (int j = cell.firstPartner(i); j < cell.to(); j++) {
                int a = Entry.box(entries[i]);
                int b = Entry.box(entries[j]);
                if (boxes.overlap(a, boxes, b) && Entry.meetFirstHere(entries[i], entries[j])) {
                    report(a, b);
                }
            }
        }
    }

    /** Tests every pair of a cell by its {@link Key keys}, which lie at the same positions as its entries. */
    void testAll(Cell cell, long[] keys) {
        int[] entries = cell.entries();
        int to = cell.to();
        countChecks(cell.pairs());
        for (int i = cell.from(); i < cell.firstsEnd(); i++) {
            long probe = Key.probe(keys[i]);
            for (int j = cell.firstPartner(i); j < to; j++) {
                if (Key.mayOverlap(probe, keys[j])) {
                    confirm(entries[i], entries[j], Key.mustOverlap(probe, keys[j]));
                }
            }
        }
    }

    private void confirm(int first, int second, boolean certain) {
        int a = Entry.box(first);
        int b = Entry.box(second);
        if (Entry.meetFirstHere(first, second) && (certain || boxes.overlap(a, boxes, b))) {
            report(a, b);
        }
    }

    void countChecks(long made) {
        checks += made;
        budget.spend(made);
    }

    /** Reports two overlapping boxes of the search, with {@code a < b}. */
    void report(int a, int b) {
        batch[count++] = Pair.of(a, b - search.secondList());
        if (count == batch.length) {
            flush();
        }
    }

    void flush() {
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
