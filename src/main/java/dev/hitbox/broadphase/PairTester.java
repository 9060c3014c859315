package dev.hitbox.broadphase;

import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.geometry.Bounds;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One thread's box-against-box tests in a search. It counts them, and passes the pairs found to a sink in batches. */
final class PairTester {
    private static final int MAX_BATCH = 2048;

    /** Tasks enough to keep threads evenly busy when some cells are far fuller than others. */
    private static final int TASKS = 128;

    /** With more boxes than these, a search by brute force or through a BVH uses idle cores. */
    private static final int PARALLEL_BRUTE_FORCE = 2_000;

    private static final int PARALLEL_BVH = 4_000;

    private final Search search;
    private final Boxes boxes;
    private final Budget budget;
    private final long[] batch;
    private @Nullable PairSink sink;
    private int count;
    private long checks;

    PairTester(Search search, Budget budget) {
        this.search = search;
        this.boxes = search.boxes();
        this.budget = budget;
        this.batch = new long[(int) Math.min(4L * search.size(), MAX_BATCH)];
    }

    Budget budget() {
        return budget;
    }

    /** Runs a task for each index below {@code items}. In parallel, each thread has a tester of its own. */
    void forEach(int items, boolean parallel, ObjIntConsumer<PairTester> task) {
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

    /** Tests every pair of the search, in O(n²). */
    void testEveryPair() {
        int firsts = search.hasTwoLists() ? search.secondList() : search.size();
        forEach(firsts, search.size() > PARALLEL_BRUTE_FORCE, PairTester::testPartners);
    }

    private void testPartners(int a) {
        int first = Math.max(a + 1, search.secondList());
        countChecks(boxes.size() - first);
        Bounds probe = boxes.get(a);
        for (int b = first; b < boxes.size(); b++) {
            report(a, b, boxes.overlapBit(probe, b));
        }
    }

    /**
     * Searches a cell with a {@link Bvh}, for when spatial subdivision cannot separate its boxes, as when they span many
     * orders of magnitude. A BVH splits by count rather than by space, so it stays balanced.
     */
    void testByBvh(Cell cell) {
        Cell firsts = cell.firsts(search);
        Cell seconds = cell.seconds(search);
        Cell indexed = firsts.size() < seconds.size() ? firsts : seconds;
        Cell probes = firsts.size() < seconds.size() ? seconds : firsts;
        try (var held = budget.hold(Bvh.bytes(indexed.size()))) {
            var tree = new Bvh(boxes, indexed.size(), i -> Cell.Entry.box(indexed.entry(i)), budget);
            forEach(
                    probes.size(),
                    probes.size() > PARALLEL_BVH,
                    search.hasTwoLists()
                            ? (own, i) -> own.query(probes.entry(i), tree, indexed, 0)
                            : (own, rank) -> own.query(indexed.entry(tree.indexAt(rank)), tree, indexed, rank + 1));
        }
    }

    private void query(int entry, Bvh tree, Cell inTree, int fromRank) {
        int box = Cell.Entry.box(entry);
        countChecks(tree.overlapping(boxes.get(box), fromRank, budget, index -> {
            int other = inTree.entry(index);
            if (Cell.Entry.isOwnerCell(entry, other)) {
                report(Math.min(box, Cell.Entry.box(other)), Math.max(box, Cell.Entry.box(other)), 1);
            }
        }));
    }

    /** Tests every pair of a cell by its {@link QuantizedAabb keys}, which lie at the same positions as its entries. */
    void testAll(Cell cell, long[] keys) {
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
        int a = Cell.Entry.box(first);
        int b = Cell.Entry.box(second);
        if (Cell.Entry.isOwnerCell(first, second) && (certain || boxes.overlap(a, boxes, b))) {
            report(a, b, 1);
        }
    }

    private void countChecks(long made) {
        checks += made;
        budget.spend(made);
    }

    /** Reports boxes {@code a < b} if {@code overlapBit} is 1. Otherwise the next pair overwrites them, which spares a branch. */
    private void report(int a, int b, int overlapBit) {
        batch[count] = Pair.of(a, b - search.secondList());
        count += overlapBit;
        if (count == batch.length) {
            flush();
        }
    }

    void flush() {
        search.checks().addAndGet(checks);
        checks = 0;
        if (count > 0) {
            if (sink == null) {
                sink = search.newSink().apply(budget);
            }
            sink.accept(batch, count);
            count = 0;
        }
    }
}
