package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.pairs.PairsAnswer.Stats;
import dev.hitbox.query.pairs.PairsAnswer.Unmatched;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a {@link PairsQuery}: search, match, tabulate. The pairs are kept only if a later step needs them. */
public record PairsRun(PairsQuery query, Budget budget) {
    public PairsAnswer answer(Warnings warnings) {
        warnOfFilters(warnings);
        PairsAnswer answer = query.match() == Match.ALL ? all() : matched(warnings);
        checkSharedGroups(answer.stats(), warnings);
        return answer;
    }

    /** The cells into which the broad phase divides the query's shapes. */
    public List<Bounds> cells() {
        return new PairSearch(query, budget).cells();
    }

    /** Each search has a scope of its own, so that only what it found stays claimed. */
    private PairsAnswer all() {
        Detail detail = query.output().detail();
        if (detail == Detail.PAIRS || detail == Detail.CONTACTS) {
            var found = new FoundPairs(budget);
            Stats stats = collect(found, "Ask for detail=count, or narrow it with layerPairs or groups.");
            return tabulated(found.sorted(), null, stats);
        }
        ShapeSummary summary = detail == Detail.SHAPES ? new ShapeSummary(query, budget) : null;
        var count = new LongAdder();
        Stats stats = budget.scoped(scope -> new PairSearch(query, scope).run((batch, own) -> {
            count.add(batch.size());
            if (summary != null) {
                summary.add(batch.pairs(), own);
            }
        }));
        Table table = summary == null ? countTable(count.sum()) : summary.table(null, budget);
        return new PairsAnswer(count.sum(), new PairList(budget), table, null, stats);
    }

    private Stats collect(FoundPairs found, String remedy) {
        return budget.scoped(own -> new PairSearch(query, own).collect(found, remedy));
    }

    private PairsAnswer matched(Warnings warnings) {
        if (query.match() == Match.GREEDY) {
            ScoreOrder.warnOfMissingScores(query.shapes(), warnings);
        }
        var candidates = new FoundPairs(budget);
        Stats stats = collect(candidates, "Raise minIou, or narrow it with layerPairs or groups.");
        var matching = new Matching(query, candidates.sorted(), budget);
        candidates.close();
        return tabulated(matching.matches(), matching.unmatched(), stats);
    }

    private PairsAnswer tabulated(FoundPairs found, @Nullable Unmatched unmatched, Stats stats) {
        budget.stopwatch().enter(Phase.NARROW);
        Table table = switch (query.output().detail()) {
            case COUNT -> countTable(found.size());
            case SHAPES ->
                new ShapeSummary(query, budget)
                        .add(found.pairs(), budget)
                        .table(unmatched == null ? null : unmatched.ignoredA(), budget);
            case PAIRS, CONTACTS -> new PairTable(query, found, budget).table();
        };
        return new PairsAnswer(found.size(), found.pairs(), table, unmatched, stats);
    }

    private static Table countTable(long count) {
        return new Table(1, List.of(new Column.Integers("count", row -> count)));
    }

    private void warnOfFilters(Warnings warnings) {
        if (!query.layerPairs().named().isEmpty()) {
            var layers = new LinkedHashSet<>(query.shapes().layerNames());
            layers.addAll(query.second().layerNames());
            query.layerPairs().warnOfUnused(layers, warnings);
        }
        Groups.warnIfMixed("shapes", query.shapes(), warnings);
        if (query.against() != null) {
            Groups.warnIfMixed("against", query.second(), warnings);
            query.layerPairs()
                    .checkShared(query.shapes().layerNames(), query.second().layerNames(), budget, warnings);
            Groups.requireSpeltAlike(query.shapes(), query.second(), budget);
        }
    }

    private void checkSharedGroups(Stats stats, Warnings warnings) {
        if (stats.possiblePairs() == 0
                && query.against() != null
                && query.shapes().size() > 0
                && query.second().size() > 0) {
            requireGroupsInBoth();
            warnings.add("No group is in both lists, so nothing was compared. The first of shapes is "
                    + firstGroup(query.shapes()) + ", and of against " + firstGroup(query.second()) + ".");
        }
    }

    /** Shapes without a group would meet nothing here, though the caller may mean them for every group. */
    private void requireGroupsInBoth() {
        boolean grouped = hasGroups(query.shapes());
        if (grouped != hasGroups(query.second()) && hasShapes(query.shapes()) && hasShapes(query.second())) {
            throw InvalidInputException.at(
                    "/against",
                    "Only " + (grouped ? "shapes" : "against")
                            + " has groups, so no shape would meet the other list. Give "
                            + (grouped ? "against" : "shapes")
                            + " groups too, or drop them: an empty groupColumn= does that for a file.");
        }
    }

    private static boolean hasGroups(Scene scene) {
        return scene.groups().count() > 1 || scene.groups().name(0) != null;
    }

    private static boolean hasShapes(Scene scene) {
        return IntStream.range(0, scene.size()).anyMatch(row -> !scene.isEmpty(row));
    }

    private static String firstGroup(Scene scene) {
        String name = scene.groups().name(0);
        return name == null ? "unnamed" : Quote.of(name);
    }

    /**
     * The pairs, summed up by shape: how many it is in, whether it lies wholly in a partner, and its connected component.
     * The pairs are not kept, so there may be any number, and any thread may add them.
     */
    private static final class ShapeSummary {
        private final PairsQuery query;
        private final boolean oneList;
        private final int[] counts;
        private final DisjointSets clusters;

        /** Only ever set, so a thread that misses another's write merely repeats a test. */
        private final boolean[] inside;

        ShapeSummary(PairsQuery query, Budget budget) {
            this.query = query;
            int size = query.shapes().size();
            budget.reserve((Integer.BYTES + 1L) * size);
            oneList = query.against() == null;
            counts = new int[size];
            inside = new boolean[size];
            clusters = new DisjointSets(oneList ? size : 0, budget);
        }

        ShapeSummary add(PairList pairs, Budget budget) {
            PairMeasure pair = query.newMeasure(budget);
            for (int k = 0; k < pairs.size(); k++) {
                int a = Pair.first(pairs.get(k));
                int b = Pair.second(pairs.get(k));
                budget.spend(16);
                Bounds boundsA = query.shapes().bounds(a);
                Bounds boundsB = query.second().bounds(b);
                if (!inside[a] && mayHold(boundsB, boundsA) && pair.at(a, b).aInsideB()) {
                    inside[a] = true;
                }
                if (oneList
                        && !inside[b]
                        && mayHold(boundsA, boundsB)
                        && pair.at(a, b).bInsideA()) {
                    inside[b] = true;
                }
            }
            link(pairs);
            return this;
        }

        /** A row for each shape. Where there are crowds, {@code ignored} has those that need no partner. */
        Table table(@Nullable BitSet ignored, Budget budget) {
            var columns = new ArrayList<>(List.<Column>of(
                    new Column.Integers("index", row -> row),
                    new Column.Texts("id", query.shapes()::id),
                    new Column.Integers("count", row -> counts[row]),
                    new Column.Flags("inside", row -> inside[row])));
            if (oneList) {
                columns.add(new Column.Integers("cluster", clusters::find));
            }
            if (ignored != null) {
                columns.add(new Column.Flags("ignored", ignored::get));
            }
            if (query.output().fields().contains(new Field.Geometry())) {
                List<List<Shape>> shapes = ParallelQueries.answerAll(
                        counts.length,
                        budget,
                        (row, own) -> PairGeometry.kept(PairGeometry.straightened(query.shapes(), row, own), own));
                columns.add(new Column.Geometries("geometry", shapes::get));
            }
            return new Table(counts.length, columns);
        }

        private boolean mayHold(Bounds outer, Bounds inner) {
            return query.shapes().isLonLat()
                    || outer.grown(query.criteria().tolerance().between(outer, inner))
                            .contains(inner);
        }

        private synchronized void link(PairList pairs) {
            for (int k = 0; k < pairs.size(); k++) {
                int a = Pair.first(pairs.get(k));
                counts[a]++;
                if (oneList) {
                    int b = Pair.second(pairs.get(k));
                    counts[b]++;
                    clusters.union(a, b);
                }
            }
        }
    }
}
