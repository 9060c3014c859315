package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.query.paths.search.LegWindows.Window;
import dev.hitbox.scene.SceneIndex;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;

/** Finds what a leg comes near: obstacles, and the earlier legs of its window. Threads may share it. */
final class Encounters {
    private final PathsQuery query;
    private final SceneIndex obstacles;

    /** Those of the obstacles that have several pieces, once a mover has come near. */
    private final AtomicReferenceArray<ConvexPieces> obstaclePieces;

    Encounters(PathsQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        budget.reserve(8L * query.obstacles().size());
        obstaclePieces = new AtomicReferenceArray<>(query.obstacles().size());
    }

    void forEach(Window window, int inBatch, Budget budget, Consumer<Encounter> visitor) {
        withObstacles(window.leg(inBatch), budget, visitor);
        withMovers(window, inBatch, budget, visitor);
    }

    private void withObstacles(Leg leg, Budget budget, Consumer<Encounter> visitor) {
        Bounds start = leg.envelope().translated(leg.from().position()).grown(query.clearance());
        obstacles.view(Set.of(), leg.mover().tags().group(), budget).along(start, leg.displacement(), () -> 1, i -> {
            if (meets(leg, query.obstacles().layer(i))) {
                ConvexPieces pieces = piecesOf(i, budget);
                Bounds bounds = pieces.shape().bounds();
                var window = new Span(leg.mover().index(), Kind.OBSTACLE, i, leg.start(), leg.end());
                var accuracy = Accuracy.of(
                        tolerance(Math.max(leg.magnitude(), bounds.magnitude())),
                        leg.mover().precision());
                visitor.accept(new Encounter(
                        window, leg, pieces, bounds, time -> Waypoint.ORIGIN, query.clearance(), accuracy));
            }
        });
    }

    private ConvexPieces piecesOf(int obstacle, Budget budget) {
        ConvexPieces pieces = obstaclePieces.get(obstacle);
        if (pieces == null) {
            pieces = new ConvexPieces(query.obstacles().prepared(obstacle), budget);
            if (!pieces.isSingle()) {
                obstaclePieces.set(obstacle, pieces);
            }
        }
        return pieces;
    }

    void withMovers(Window window, int inBatch, Budget budget, Consumer<Encounter> visitor) {
        Leg leg = window.leg(inBatch);
        window.forEachEarlier(inBatch, query.clearance(), budget, other -> {
            budget.spend(8);
            if (leg.mover().index() < other.mover().index()) {
                between(leg, other, visitor);
            } else if (other.mover().index() < leg.mover().index()) {
                between(other, leg, visitor);
            }
        });
    }

    private void between(Leg a, Leg b, Consumer<Encounter> visitor) {
        double start = Math.max(a.start(), b.start());
        double end = Math.min(a.end(), b.end());
        // An instant counts only if it is all that the movers share; any other is part of a longer window.
        boolean coexist = start < end
                || (start == end && shareOneInstant(a.mover().path(), b.mover().path()));
        if (coexist && meets(a, b.mover().tags().layerOrDefault()) && envelopesMeet(a, b, start, end)) {
            double precision = Math.min(a.mover().precision(), b.mover().precision());
            double timing = Double.isFinite(precision) ? Math.min(a.timingError() + b.timingError(), precision / 8) : 0;
            var accuracy = Accuracy.of(tolerance(Math.max(a.magnitude(), b.magnitude())) + timing, precision);
            var window = new Span(a.mover().index(), Kind.MOVER, b.mover().index(), start, end);
            visitor.accept(
                    new Encounter(window, a, b.mover().pieces(), b.envelope(), b::at, query.clearance(), accuracy));
        }
    }

    private boolean meets(Leg leg, String layer) {
        return query.layerPairs().allows(leg.mover().tags().layerOrDefault(), layer);
    }

    private static boolean shareOneInstant(TimedPath a, TimedPath b) {
        return Math.max(a.start(), b.start()) == Math.min(a.end(), b.end());
    }

    private boolean envelopesMeet(Leg a, Leg b, double start, double end) {
        Vec first = a.at(start).position().minus(b.at(start).position());
        Vec last = a.at(end).position().minus(b.at(end).position());
        return Encounter.entry(a.envelope(), first, last, b.envelope().grown(query.clearance())) <= 1;
    }

    private double tolerance(double magnitude) {
        return Tolerance.ROUNDING.at(Math.max(magnitude, query.clearance()));
    }
}
