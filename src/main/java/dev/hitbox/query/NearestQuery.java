package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import dev.hitbox.scene.SceneOptions;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** The shapes nearest to each of some others. */
public record NearestQuery(Scene shapes, List<Probe> queries, Tolerance tolerance) {
    public static final List<Option<?>> OPTIONS = List.of(SceneOptions.TOLERANCE);

    public static NearestQuery of(Scene shapes, List<Probe> queries, Options options) {
        return new NearestQuery(shapes, queries, SceneOptions.tolerance(options));
    }

    private static final Comparator<Candidate> ORDER =
            Comparator.comparingDouble(Candidate::distance).thenComparingInt(Candidate::index);

    /**
     * Asks for the {@code k} shapes nearest to one.
     *
     * @param layers those that it sees; empty for all
     */
    public record Probe(TaggedShape shape, int k, double maxDistance, Set<String> layers) {
        public Probe with(TaggedShape other) {
            return new Probe(other, k, maxDistance, layers);
        }
    }

    /** A shape of the scene; {@code pointA} is on the probe, and {@code pointB} on that shape. */
    public record Hit(int index, double distance, Vec pointA, Vec pointB) {}

    private record Candidate(int index, double distance) {}

    public List<List<Hit>> answer(Budget budget, Warnings warnings) {
        int copies = queries.stream().mapToInt(Probe::k).max().orElse(1);
        var index = new SceneIndex(shapes, queries.stream().map(Probe::layers), copies, tolerance, budget, warnings);
        var count = new ParallelQueries.HitCount("Ask fewer queries, or lower k or maxDistance.");
        return ParallelQueries.answerAll(queries.size(), budget, (i, own) -> {
            Probe probe = queries.get(i);
            if (probe.shape.shape().isEmpty()) {
                return List.of();
            }
            long prepared = PreparedShape.bytes(probe.shape.shape());
            own.reserve(prepared);
            var narrowPhase = new NarrowPhase(tolerance, own);
            PreparedShape from = PreparedShape.of(probe.shape.shape());
            var nearest = new TopK<>(probe.k, ORDER, count, own);
            SceneIndex.View view = index.view(probe.layers, probe.shape.tags().group(), own);
            rank(from, probe.maxDistance, view, nearest, narrowPhase);
            List<Hit> hits = nearest.inOrder().stream()
                    .map(found -> hit(from, found, narrowPhase))
                    .toList();
            own.release(prepared);
            return hits;
        });
    }

    private void rank(
            PreparedShape from,
            double maxDistance,
            SceneIndex.View view,
            TopK<Candidate> nearest,
            NarrowPhase narrowPhase) {
        DoubleSupplier limit = () -> nearest.isFull() ? nearest.last().distance : maxDistance;
        view.near(from.bounds(), limit, i -> {
            double within = tolerance.between(from.bounds(), shapes.bounds(i));
            double distance = narrowPhase.distance(from, shapes.prepared(i), limit.getAsDouble() + within);
            if (distance <= maxDistance + within) {
                nearest.offer(new Candidate(i, distance));
            }
        });
    }

    private Hit hit(PreparedShape from, Candidate found, NarrowPhase narrowPhase) {
        ClosestPoints points = narrowPhase.closestPoints(from, shapes.prepared(found.index));
        return new Hit(found.index, found.distance, points.pointA(), points.pointB());
    }
}
