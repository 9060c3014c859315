package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.broadphase.PairSink;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a {@link PairsQuery}. Candidates are tested in batches as they are found, so only the answer is kept. */
final class PairSearch {
    private final PairsQuery query;
    private final Budget budget;
    private final FilterPartitions partitions;
    private final PairList pairs;
    private long count;
    private long candidates;
    private long checks;

    PairSearch(PairsQuery query, Budget budget) {
        this.query = query;
        this.budget = budget;
        this.partitions = new FilterPartitions(query, budget);
        // Any thread may add to it, under this search's lock, so it cannot share a budget with one of them.
        this.pairs = new PairList(budget.forAnotherThread());
    }

    PairsAnswer run(Warnings warnings) {
        budget.stopwatch().enter(Phase.BROAD);
        query.layerPairs().warnOfUnused(partitions.layersInUse(), warnings);
        long possible = partitions.forEach(this::search);
        warnOfNoSharedGroup(possible, warnings);
        pairs.sort();
        int shapes = query.shapes().size()
                + (query.against() == null ? 0 : query.second().size());
        var stats = new PairsAnswer.Stats(query.broadPhase(), shapes, possible, checks, candidates);
        return new PairsAnswer(count, pairs, query.detail() == Detail.CONTACTS ? contacts() : List.of(), stats);
    }

    List<Bounds> cells() {
        var cells = new ArrayList<Bounds>();
        partitions.forEach((first, second) -> {
            Boxes one = boxes(query.shapes(), first);
            Boxes both = second == null ? one : one.followedBy(boxes(query.second(), second));
            cells.addAll(query.broadPhase().cells(both, budget));
        });
        return cells;
    }

    private void warnOfNoSharedGroup(long possible, Warnings warnings) {
        if (possible == 0
                && query.against() != null
                && query.shapes().size() > 0
                && query.second().size() > 0) {
            warnings.add("No group is in both lists, so nothing was compared. The first of shapes is "
                    + firstGroup(query.shapes()) + ", and of against " + firstGroup(query.second()) + ".");
        }
    }

    private static String firstGroup(Scene scene) {
        String name = scene.groups().name(0);
        return name == null ? "unnamed" : Quote.of(name);
    }

    private void search(int[] first, int @Nullable [] second) {
        long bytes = (long) Boxes.BYTES_EACH * (first.length + (second == null ? 0 : second.length));
        budget.reserve(bytes);
        Function<Budget, PairSink> sinks = own -> new NarrowPhaseSink(first, second == null ? first : second, own);
        Boxes boxes = boxes(query.shapes(), first);
        checks += second == null
                ? query.broadPhase().within(boxes, budget, sinks)
                : query.broadPhase().between(boxes, boxes(query.second(), second), budget, sinks);
        budget.release(bytes);
    }

    private Boxes boxes(Scene scene, int[] rows) {
        return scene.boxes(rows, query.clearance() + query.tolerance().absolute());
    }

    private synchronized void keep(long[] kept, int keptCount, int tested) {
        candidates += tested;
        count += keptCount;
        if (query.detail() != Detail.COUNT) {
            budget.requireAnswerFits(count, "pairs", "Ask for detail=count, or narrow it with layerPairs or groups.");
            pairs.addAll(kept, keptCount);
        }
    }

    private List<Contact> contacts() {
        budget.stopwatch().enter(Phase.NARROW);
        budget.reserve((long) Contact.BYTES * pairs.size());
        return ParallelQueries.to(
                pairs.size(),
                budget,
                (i, own) -> new NarrowPhase(query.tolerance(), own)
                        .contact(
                                query.shapes().prepared(Pair.first(pairs.get(i))),
                                query.second().prepared(Pair.second(pairs.get(i))),
                                query.touching()));
    }

    /** Turns one thread's candidates back into positions in the request, and keeps those that the filter accepts. */
    private final class NarrowPhaseSink implements PairSink {
        private final int[] firstRows;
        private final int[] secondRows;
        private final Budget own;
        private final PairFilter filter;

        NarrowPhaseSink(int[] firstRows, int[] secondRows, Budget own) {
            this.firstRows = firstRows;
            this.secondRows = secondRows;
            this.own = own;
            this.filter = new PairFilter(query, own);
        }

        @Override
        public void accept(long[] batch, int size) {
            own.stopwatch().enter(Phase.NARROW);
            own.spend(4L * size);
            boolean oneList = query.against() == null;
            boolean checkLayers = partitions.mixesLayers();
            int kept = 0;
            for (int k = 0; k < size; k++) {
                int first = firstRows[Pair.first(batch[k])];
                int second = secondRows[Pair.second(batch[k])];
                int a = oneList ? Math.min(first, second) : first;
                int b = oneList ? Math.max(first, second) : second;
                if ((!checkLayers || layersMeet(a, b)) && filter.keeps(a, b)) {
                    batch[kept++] = Pair.of(a, b);
                }
            }
            keep(batch, kept, size);
            own.stopwatch().enter(Phase.BROAD);
        }

        private boolean layersMeet(int a, int b) {
            return query.layerPairs()
                    .allows(query.shapes().layer(a), query.second().layer(b));
        }
    }
}
