package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import java.util.OptionalDouble;

/**
 * A mover with what the search needs of its shape.
 *
 * @param arm how far its cores reach from its origin; 0 for a circle about it, which turning does not change
 * @param precision the depth of the deepest intrusion that may be missed while it turns
 */
record PreparedMover(int index, Tags tags, TimedPath path, ConvexPieces pieces, double arm, double precision) {
    private static final double DEFAULT_PRECISION_PER_SIZE = 1e-4;

    static PreparedMover of(int index, Mover mover, OptionalDouble precision, Budget budget) {
        budget.reserve(PreparedShape.bytes(mover.shape().shape()));
        var pieces = new ConvexPieces(PreparedShape.of(mover.shape().shape()), budget);
        double arm = pieces.all().stream().mapToDouble(PreparedMover::arm).max().orElse(0);
        return new PreparedMover(
                index,
                mover.shape().tags(),
                mover.path(),
                pieces,
                arm,
                precision.orElseGet(() -> defaultPrecision(pieces.shape().bounds(), arm)));
    }

    /** A point has no size, so it goes by its arm or else leaves the precision to its partner. */
    private static double defaultPrecision(Bounds bounds, double arm) {
        double size = bounds.diagonal() > 0 ? Math.max(bounds.width(), bounds.height()) : arm;
        return size > 0 ? DEFAULT_PRECISION_PER_SIZE * size : Double.POSITIVE_INFINITY;
    }

    /** How far a piece's core reaches from the origin. */
    static double arm(Convex piece) {
        double arm = 0;
        for (int i = 0; i < piece.size(); i++) {
            arm = Math.max(
                    arm, Vec.length(piece.vertices().x(i), piece.vertices().y(i)));
        }
        return arm;
    }

    PreparedMover on(TimedPath other) {
        return new PreparedMover(index, tags, other, pieces, arm, precision);
    }

    /** A path of one waypoint has one leg, which takes no time. */
    int legs() {
        return Math.max(1, path.size() - 1);
    }

    /** How far it turns on a leg, whichever way. */
    double degrees(int leg) {
        return Math.abs(waypoint(leg + 1).angleDegrees() - waypoint(leg).angleDegrees());
    }

    /** A waypoint, without an angle that makes no difference. */
    Waypoint waypoint(int i) {
        Waypoint waypoint = path.get(Math.min(i, path.size() - 1));
        return arm > 0 ? waypoint : waypoint.withAngle(0);
    }
}
