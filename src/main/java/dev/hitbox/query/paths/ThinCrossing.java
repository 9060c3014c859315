package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.query.paths.Encounter.Accuracy;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds where points and segments pass through each other, which they do without ever overlapping: the roots of a
 * point's offset from a segment's line, by interval subdivision and bisection.
 *
 * <p>A crossing is given as two touches, an arrival and a departure, because they may fall in different legs.
 */
final class ThinCrossing {
    private final Vec point;
    private final Edge edge;
    private final RelativeMotion motion;
    private final double acceleration;
    private final Accuracy accuracy;
    private final Budget budget;

    /** How far past the edge's ends the point still touches it. Two segments that meet only by their ends do not. */
    private final double overhang;

    private final List<Touch> touches = new ArrayList<>(0);

    /**
     * At {@code s}, one shape comes onto the other or leaves it.
     *
     * @param way the direction across the line in which the moving shape goes, in the fixed one's frame
     */
    record Touch(double s, Vec way, boolean leaves) {
        /** For a touch that was found with the roles exchanged. */
        private Touch inverted(RelativeMotion motion) {
            return new Touch(s, Transform.of(0, 0, motion.at(s).angleDegrees()).apply(way.negated()), leaves);
        }
    }

    private ThinCrossing(
            Vec point, Convex moving, Convex fixed, RelativeMotion motion, Accuracy accuracy, Budget budget) {
        this.point = point;
        this.edge = edgeOf(fixed);
        this.motion = motion;
        this.accuracy = accuracy;
        this.budget = budget;
        acceleration = motion.maxAcceleration(moving);
        overhang = moving.size() == 1 ? accuracy.tolerance() : -accuracy.tolerance();
    }

    /** The touches of two pieces without area. A segment stands in by its middle or, failing that, by an end. */
    static List<Touch> touches(Convex moving, Convex fixed, RelativeMotion motion, Accuracy accuracy, Budget budget) {
        Edge probe = edgeOf(moving);
        if (probe.length() > edgeOf(fixed).length()) {
            return touches(fixed, moving, motion.inverse(), accuracy, budget).stream()
                    .map(touch -> touch.inverted(motion))
                    .toList();
        }
        for (Vec point :
                probe.isPoint() ? List.of(probe.from()) : List.of(probe.bounds().center(), probe.from(), probe.to())) {
            var crossing = new ThinCrossing(point, moving, fixed, motion, accuracy, budget);
            crossing.search(0, 1);
            if (!crossing.touches.isEmpty()) {
                return crossing.touches;
            }
        }
        return List.of();
    }

    private static Edge edgeOf(Convex piece) {
        return Edge.between(piece.vertices().get(0), piece.vertices().get(piece.size() - 1));
    }

    private void search(double from, double to) {
        Vec first = at(from);
        Vec last = at(to);
        double sagitta = acceleration * (to - from) * (to - from) / 8;
        double reach = sagitta + accuracy.tolerance();
        Vec normal = edge.isPoint() ? last.minus(first).unit() : edge.outward();
        double before = offset(first, normal);
        double after = offset(last, normal);
        if (Math.min(before, after) > reach
                || Math.max(before, after) < -reach
                || !Bounds.between(first, last).grown(reach).intersects(edge.bounds())) {
            return;
        }
        double middle = (from + to) / 2;
        if (sagitta > accuracy.precision() && from < middle && middle < to) {
            search(from, middle);
            search(middle, to);
        } else if (side(before) != side(after)) {
            double s = side(before) == 0 ? from : side(after) == 0 ? to : root(from, to, before, after, normal);
            if (isOnEdge(at(s), normal)) {
                Vec way = before < after ? normal : normal.negated();
                if (side(before) != 0) {
                    touches.add(new Touch(s, way, false));
                }
                if (side(after) != 0) {
                    touches.add(new Touch(s, way, true));
                }
            }
        }
    }

    private double root(double from, double to, double before, double after, Vec normal) {
        if (motion.isTranslation()) {
            return before / (before - after);
        }
        double low = from;
        double high = to;
        while (high - low > Math.ulp(1.0)) {
            double middle = (low + high) / 2;
            if ((offset(at(middle), normal) < 0) == (before < 0)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private boolean isOnEdge(Vec place, Vec normal) {
        double along = place.minus(edge.from()).dot(normal.left());
        return -overhang <= along && along <= edge.length() + overhang;
    }

    private double offset(Vec place, Vec normal) {
        return place.minus(edge.from()).dot(normal);
    }

    private int side(double offset) {
        return Math.abs(offset) <= accuracy.tolerance() ? 0 : (int) Math.signum(offset);
    }

    private Vec at(double s) {
        budget.spend(32);
        return motion.at(s).apply(point);
    }
}
