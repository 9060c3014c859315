package dev.hitbox.query.nearest;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.ParallelQueries.HitCount;
import dev.hitbox.query.TopK;
import dev.hitbox.query.nearest.NearestQuery.Probe;
import dev.hitbox.query.pairs.Field;
import dev.hitbox.query.pairs.PairField;
import dev.hitbox.query.pairs.PairTable;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shapes nearest to each query, by a branch-and-bound search of the scene's BVH, on idle cores. The search
 * needs only distances; the other fields are measured afterwards, for the hits alone.
 */
public record NearestSearch(NearestQuery query, SceneIndex index) {
    private record Candidate(int index, double distance) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return distance != other.distance ? Double.compare(distance, other.distance) : index - other.index;
        }
    }

    public NearestAnswer answer(Budget budget) {
        var pairs = new PairList(budget);
        double[] distances = budget.scoped(scope -> search(pairs, scope));
        budget.reserve((long) Double.BYTES * distances.length);
        // The answer keeps the distances that ordered the hits: another method's last digits might not be in order.
        List<Field> fields = query.fields();
        List<Field> others =
                fields.stream().filter(field -> field != PairField.DISTANCE).toList();
        var columns = new ArrayList<>(
                PairTable.of(query.asPairs(others), pairs, budget).columns());
        if (fields.contains(PairField.DISTANCE)) {
            columns.add(
                    columns.size() - others.size() + fields.indexOf(PairField.DISTANCE),
                    new Column.Numbers(PairField.DISTANCE.label(), row -> distances[row]));
        }
        return new NearestAnswer(pairs, new Table(pairs.size(), columns));
    }

    /** Adds the hits to a list, and returns their distances. */
    private double[] search(PairList pairs, Budget budget) {
        var count = new HitCount("Ask fewer queries, or lower k or maxDistance.");
        List<List<Candidate>> hits = ParallelQueries.answerAll(
                query.queries().size(), budget, (i, own) -> new Neighbours(this, i, count, own).find());
        var distances = new double[hits.stream().mapToInt(List::size).sum()];
        for (int i = 0; i < hits.size(); i++) {
            for (Candidate hit : hits.get(i)) {
                distances[pairs.size()] = hit.distance;
                pairs.add(Pair.of(i, hit.index));
            }
        }
        return distances;
    }

    /** The search for one query. */
    private static final class Neighbours {
        private final NearestQuery query;
        private final SceneIndex index;
        private final int asking;
        private final Probe probe;
        private final Bounds bounds;
        private final TopK<Candidate> nearest;
        private final Budget budget;
        private @Nullable PreparedShape prepared;
        private double limit;

        Neighbours(NearestSearch search, int asking, HitCount count, Budget budget) {
            this.query = search.query;
            this.index = search.index;
            this.asking = asking;
            this.budget = budget;
            probe = query.probes().get(asking);
            bounds = query.queries().bounds(asking);
            nearest = new TopK<>(probe.k(), Candidate::compareTo, count, budget);
            limit = probe.maxDistance();
        }

        List<Candidate> find() {
            if (!query.queries().isEmpty(asking)) {
                index.view(probe.layers(), query.queries().group(asking), budget)
                        .near(bounds, () -> limit, this::offer);
            }
            return nearest.inOrder();
        }

        private void offer(int shape) {
            double within = query.tolerance().between(bounds, query.shapes().bounds(shape));
            double distance = distance(shape, within);
            if (distance <= limit + within && distance <= probe.maxDistance() + within) {
                nearest.offer(new Candidate(shape, distance));
                limit = nearest.isFull() ? nearest.last().distance : limit;
            }
        }

        /** The gap, or 0 if the two meet; any value beyond the limit may stand for another. */
        private double distance(int shape, double within) {
            Scene queries = query.queries();
            double analytic = queries.analyticDistance(asking, query.shapes(), shape);
            if (!Double.isNaN(analytic)) {
                return analytic > within ? analytic : 0;
            }
            if (prepared == null) {
                prepared = queries.prepared(asking);
            }
            return queries.measure(query.tolerance(), budget)
                    .distance(prepared, query.shapes().prepared(shape), limit + within);
        }
    }
}
