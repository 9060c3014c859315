package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.broadphase.PairSink;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.query.pairs.FilterPartitions.Partition;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the broad phase on each partition of a query, and the narrow phase on its candidates, in batches as they are
 * found. Idle cores take some of the groups, of a large partition's cells, and of a batch's costly pairs.
 */
final class PairSearch {
    /** Small groups pool their candidates, so that they share one batch's overhead. */
    private static final int BATCH = 4096;

    private static final int COSTLY_PAIRS_PER_TASK = 16;
    private static final int BYTES_PER_BATCH = 256;

    private final PairsQuery query;
    private final double reach;
    private final Budget budget;

    private final BoxPairFilter boxFilter;
    private final @Nullable RasterPairFilter rasterFilter;
    private final LongAdder candidates = new LongAdder();
    private final LongAdder checks = new LongAdder();

    PairSearch(PairsQuery query, Budget budget) {
        this.query = query;
        this.reach = reachOf(query);
        this.budget = budget;

        this.boxFilter = new BoxPairFilter(query.shapes(), query.second(), query.criteria());
        this.rasterFilter = RasterPairFilter.of(query);
    }

    /** Gives every pair to a consumer, in batches that it must not keep, on any thread and with that one's budget. */
    PairsAnswer.Stats run(BiConsumer<FoundPairs, Budget> consumer) {
        int shapes = query.shapes().size()
                + (query.against() == null ? 0 : query.second().size());
        IndexedCandidates indexed = IndexedCandidates.of(query, budget);
        long possiblePairs = indexed != null
                ? search(indexed, consumer)
                : search(new FilterPartitions(query, budget), shapes, consumer);
        return new PairsAnswer.Stats(query.broadPhase(), shapes, possiblePairs, checks.sum(), candidates.sum());
    }

    /** Both kinds of search return the number of pairs that a double loop over each group would test. */
    private long search(FilterPartitions partitions, int shapes, BiConsumer<FoundPairs, Budget> consumer) {
        Parallel.forRanges(budget, partitions.groups(), Groups.perTask(partitions.groups(), shapes), own -> {
            var worker = new Worker(consumer, own);
            return (from, to) -> {
                partitions.forEach(from, to, own, worker::search);
                worker.finish();
            };
        });
        return partitions.possiblePairs();
    }

    private long search(IndexedCandidates indexed, BiConsumer<FoundPairs, Budget> consumer) {
        Parallel.forRanges(budget, indexed.size(), indexed.perTask(), own -> {
            var worker = new Worker(consumer, own);
            return (from, to) -> {
                checks.add(indexed.search(from, to, reach, own, worker::queue));
                worker.finish();
            };
        });
        return query.meetsAsWholes()
                ? (long) query.shapes().size() * query.second().size()
                : query.shapes().groups().pairsWith(query.second().groups());
    }

    /** Adds every pair to a list of the caller's. {@code remedy} says how to get fewer, should they pass the limit. */
    PairsAnswer.Stats collect(FoundPairs found, String remedy) {
        var batches = new ConcurrentLinkedQueue<FoundPairs>();
        var total = new AtomicLong();
        PairsAnswer.Stats stats = run((batch, own) -> {
            own.requireAnswerFits(total.addAndGet(batch.size()), "pairs", remedy);
            if (batch.size() > 0) {
                own.reserve(BYTES_PER_BATCH);
                batches.add(new FoundPairs(own).addAll(batch));
            }
        });
        batches.forEach(found::addAll);
        return stats;
    }

    /** For the shapes' whole bounds, whatever the least IoU. */
    List<Bounds> cells() {
        var cells = new ArrayList<Bounds>();
        var partitions = new FilterPartitions(query, budget);
        partitions.forEach(0, partitions.groups(), budget, partition -> {
            Boxes boxes = query.shapes().boxes(partition.first(), reach);
            Boxes both = partition.isWithinOneList()
                    ? boxes
                    : boxes.followedBy(query.second().boxes(partition.partners(), reach));
            cells.addAll(query.broadPhase().cells(both, budget));
        });
        return cells;
    }

    private Boxes boxes(Scene scene, int[] rows) {
        Boxes boxes = scene.boxes(rows, reach);
        boxFilter.shrink(boxes, scene, rows);
        return boxes;
    }

    /** A scene's boxes allow for the rounding of doubles, but not for that of coarser input. */
    private static double reachOf(PairsQuery query) {
        Tolerance tolerance = query.criteria().tolerance();
        double magnitude = tolerance.relative() <= Tolerance.ROUNDING.relative()
                ? 0
                : Math.max(magnitude(query.shapes()), magnitude(query.second()));
        return query.criteria().clearance() + tolerance.at(magnitude);
    }

    private static double magnitude(Scene scene) {
        Bounds extent = scene.isShared() ? scene.extent() : null;
        if (extent != null) {
            return extent.magnitude();
        }
        return IntStream.range(0, scene.size())
                .filter(i -> !scene.isEmpty(i))
                .mapToDouble(i -> scene.bounds(i).magnitude())
                .max()
                .orElse(0);
    }

    /** One thread's part in the search. */
    private final class Worker {
        private final BiConsumer<FoundPairs, Budget> consumer;
        private final Budget own;
        private final PairMeasure measure;
        private final PairList pending;
        private final FoundPairs accepted;

        Worker(BiConsumer<FoundPairs, Budget> consumer, Budget own) {
            this.consumer = consumer;
            this.own = own;
            measure = query.newMeasure(own);
            pending = new PairList(own);
            accepted = new FoundPairs(own);
        }

        void search(Partition partition) {
            if (query.broadPhase() == BroadPhase.BRUTE_FORCE) {
                searchBoxes(partition);
            } else {
                var diagonals = new DiagonalSearch(query, reach, own);
                searchBoxes(diagonals.run(partition, (a, b) -> queue(partition, a, b)));
                checks.add(diagonals.checks());
            }
        }

        private void searchBoxes(Partition partition) {
            try (var held = own.hold((long) Boxes.BYTES_EACH * partition.size())) {
                Function<Budget, PairSink> sinks = thread ->
                        thread.equals(own) ? (batch, size) -> queue(partition, batch, size) : helper(partition, thread);
                Boxes boxes = boxes(query.shapes(), partition.first());
                checks.add(
                        partition.isWithinOneList()
                                ? query.broadPhase().within(boxes, own, sinks)
                                : query.broadPhase()
                                        .between(boxes, boxes(query.second(), partition.partners()), own, sinks));
                if (query.shapes().isLonLat()) {
                    searchAcrossAntimeridian(partition, boxes);
                }
            }
        }

        private void searchAcrossAntimeridian(Partition partition, Boxes boxes) {
            Boxes others = partition.isWithinOneList() ? boxes : boxes(query.second(), partition.partners());
            Candidates found =
                    (a, b) -> queue(partition, partition.first()[a], partition.partners()[b]);
            checks.add(AntimeridianSearch.run(boxes, others, own, found));
            if (!partition.isWithinOneList()) {
                checks.add(AntimeridianSearch.run(others, boxes, own, (b, a) -> found.add(a, b)));
            }
        }

        /** A helper is not told when the search ends, so it keeps nothing back. */
        private PairSink helper(Partition partition, Budget thread) {
            var worker = new Worker(consumer, thread);
            return (batch, size) -> {
                worker.queue(partition, batch, size);
                worker.finish();
            };
        }

        /** Turns candidates back into positions in the request. */
        private void queue(Partition partition, long[] batch, int size) {
            int[] firsts = partition.first();
            int[] partners = partition.partners();
            for (int k = 0; k < size; k++) {
                queue(partition, firsts[Pair.first(batch[k])], partners[Pair.second(batch[k])]);
            }
        }

        private void queue(Partition partition, int a, int b) {
            if (!partition.mixesLayers()
                    || query.layerPairs()
                            .allows(query.shapes().layer(a), query.second().layer(b))) {
                queue(a, b);
            }
        }

        void queue(int a, int b) {
            pending.add(query.against() == null ? Pair.of(Math.min(a, b), Math.max(a, b)) : Pair.of(a, b));
            if (pending.size() == BATCH) {
                flush();
            }
        }

        /** Decides what is queued, and gives the lists' memory back. */
        void finish() {
            flush();
            pending.close();
            accepted.close();
        }

        private void flush() {
            own.stopwatch().enter(Phase.NARROW);
            own.spend(4L * pending.size());
            candidates.add(pending.size());
            if (rasterFilter != null) {
                rasterFilter.sift(pending, accepted);
            }
            boxFilter.sift(pending, accepted);
            testQuick();
            testCostly();
            consumer.accept(accepted, own);
            pending.clear();
            accepted.clear();
            own.stopwatch().enter(Phase.BROAD);
        }

        /** Removes and decides the pairs that are not worth giving to another core. */
        private void testQuick() {
            pending.removeIf((unused, pair) -> {
                measure.at(Pair.first(pair), Pair.second(pair));
                boolean isQuick = measure.isAnalytic()
                        || (measure.hasPoint() && query.criteria().clearance() == 0);
                if (isQuick && query.criteria().holdFor(measure)) {
                    accepted.add(pair, Double.NaN);
                }
                return isQuick;
            });
        }

        private void testCostly() {
            var holds = new boolean[pending.size()];
            var areas = new double[pending.size()];
            Parallel.forRanges(own, pending.size(), COSTLY_PAIRS_PER_TASK, thread -> {
                PairMeasure pair = query.newMeasure(thread);
                return (from, to) -> {
                    for (int k = from; k < to; k++) {
                        holds[k] = query.criteria()
                                .holdFor(pair.at(Pair.first(pending.get(k)), Pair.second(pending.get(k))));
                        areas[k] = pair.knownArea();
                    }
                };
            });
            for (int k = 0; k < holds.length; k++) {
                if (holds[k]) {
                    accepted.add(pending.get(k), areas[k]);
                }
            }
        }
    }
}
