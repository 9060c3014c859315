package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pairs, summed up by shape: how many it is in, whether it lies wholly in a partner, and its connected component.
 * The pairs are not kept, so there may be any number, and any thread may add them.
 */
final class ShapeSummary {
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

    /** @param ignored the shapes that are no fault for having no partner, where there are crowds */
    Table table(@Nullable BitSet ignored) {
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
        return new Table(counts.length, columns);
    }

    private boolean mayHold(Bounds outer, Bounds inner) {
        return outer.grown(query.criteria().tolerance().between(outer, inner)).contains(inner);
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
