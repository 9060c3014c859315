package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.scene.Scene;
import java.util.List;

/** Finds where conflicts begin: the point of mover a that is nearest to b, or deepest in it. */
record ConflictPoints(List<PreparedMover> movers, Scene obstacles) {
    /** Shapes that have just met may overlap by rounding, which is not worth a search for the way out. */
    private static final Tolerance JUST_MET = new Tolerance(0, 16 * Tolerance.ROUNDING.relative());

    Conflict conflict(Span span, Budget budget) {
        return new Conflict(span.a(), span.kind(), span.b(), span.start(), span.end(), pointOf(span, budget));
    }

    private Vec pointOf(Span span, Budget budget) {
        PreparedMover mover = movers.get(span.a());
        Waypoint placeA = mover.path().at(span.start());
        if (span.kind() == Kind.OBSTACLE) {
            return nearest(mover.pieces().shape(), placeA, obstacles.prepared(span.b()), Waypoint.ORIGIN, budget);
        }
        PreparedMover other = movers.get(span.b());
        return nearest(
                mover.pieces().shape(),
                placeA,
                other.pieces().shape(),
                other.path().at(span.start()),
                budget);
    }

    /** Works in the frame of the shape with more vertices, whose index then serves all its conflicts. */
    private static Vec nearest(PreparedShape a, Waypoint placeA, PreparedShape b, Waypoint placeB, Budget budget) {
        double magnitude = Math.max(magnitude(a, placeA), magnitude(b, placeB));
        var narrowPhase = new NarrowPhase(Tolerance.of(JUST_MET.at(magnitude)), budget);
        var motion = new RelativeMotion(placeA, placeA, placeB, placeB);
        if (a.shape().vertexCount() <= b.shape().vertexCount()) {
            return placeB.transform()
                    .apply(narrowPhase
                            .closestPoints(placed(a, motion.at(0), budget), b)
                            .pointA());
        }
        return placeA.transform()
                .apply(narrowPhase
                        .closestPoints(a, placed(b, motion.inverse().at(0), budget))
                        .pointA());
    }

    private static double magnitude(PreparedShape shape, Waypoint place) {
        return shape.bounds().magnitude() + place.position().length();
    }

    private static PreparedShape placed(PreparedShape shape, Transform place, Budget budget) {
        budget.spend(32L * shape.shape().vertexCount());
        return shape.transformed(place);
    }
}
