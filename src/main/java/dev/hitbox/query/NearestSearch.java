package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.NearestQuery.Hit;
import dev.hitbox.query.NearestQuery.Probe;
import dev.hitbox.query.ParallelQueries.HitCount;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Finds the shapes nearest to a probe, by a best-first search of the scene's BVH. Threads may share one. */
public record NearestSearch(Scene shapes, SceneIndex index, Tolerance tolerance, HitCount count) {
    private static final Comparator<Candidate> ORDER =
            Comparator.comparingDouble(Candidate::distance).thenComparingInt(Candidate::index);

    private record Candidate(int index, double distance) {}

    public List<Hit> hits(Probe probe, Budget budget) {
        Shape shape = probe.shape().shape();
        if (shape.isEmpty()) {
            return List.of();
        }
        try (var held = budget.hold(PreparedShape.bytes(shape))) {
            var narrowPhase = new NarrowPhase(tolerance, budget);
            PreparedShape from = PreparedShape.of(shape);
            var nearest = new TopK<>(probe.k(), ORDER, count, budget);
            DoubleSupplier limit = () -> nearest.isFull() ? nearest.last().distance : probe.maxDistance();
            index.view(probe.layers(), probe.shape().tags().group(), budget).near(from.bounds(), limit, i -> {
                double within = tolerance.between(from.bounds(), shapes.bounds(i));
                double distance = narrowPhase.distance(from, shapes.prepared(i), limit.getAsDouble() + within);
                if (distance <= probe.maxDistance() + within) {
                    nearest.offer(new Candidate(i, distance));
                }
            });
            return nearest.inOrder().stream()
                    .map(found -> hit(from, found, narrowPhase))
                    .toList();
        }
    }

    private Hit hit(PreparedShape from, Candidate found, NarrowPhase narrowPhase) {
        ClosestPoints points = narrowPhase.closestPoints(from, shapes.prepared(found.index));
        return new Hit(found.index, found.distance, points.pointA(), points.pointB());
    }
}
