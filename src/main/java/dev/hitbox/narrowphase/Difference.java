package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;

/**
 * The Minkowski difference a − b of two convex shapes: the moves of b that make the two meet. Every question about
 * the pair is a question about one point or one line and this figure, and none needs iteration.
 *
 * <p>Its sides are the two shapes' own edges, merged by angle. A side keeps the vector of the edge that it came from
 * rather than the difference of its corners, so a short edge has a true normal however far away the other shape is.
 */
public final class Difference {
    private static final int STRIDE = 5;
    private static final Vec[] AXES = {Vec.X, new Vec(-1, 0), new Vec(0, 1), new Vec(0, -1)};

    /** For each side, counter-clockwise: the x and y of its first corner, its vector's x and y, and its length. */
    private final double[] table;

    private final int sides;
    private final double radius;

    private Difference(Convex a, Convex b) {
        int fromA = a.size() == 1 ? 0 : a.size();
        int fromB = b.size() == 1 ? 0 : b.size();
        sides = fromA + fromB;
        radius = a.radius() + b.radius();
        table = new double[STRIDE * Math.max(1, sides)];
        table[0] = a.vertices().x(0) - b.vertices().x(0);
        table[1] = a.vertices().y(0) - b.vertices().y(0);
        for (int i = 0, j = 0; i + j < sides; ) {
            Vec edgeA = edge(a.vertices(), i);
            Vec edgeB = edge(b.vertices(), b.greatest() + j).negated();
            boolean takeA = j == fromB || (i < fromA && comesFirst(edgeA, edgeB));
            Vec corner = a.vertices().get(i % a.size()).minus(b.vertices().get((b.greatest() + j) % b.size()));
            put(takeA ? i++ + j : i + j++, corner, takeA ? edgeA : edgeB);
        }
    }

    public static Difference of(Convex a, Convex b, Budget budget) {
        budget.spend(8L * (a.size() + b.size()));
        return new Difference(a, b);
    }

    /** The distance between the shapes once b has moved by {@code offset}; negative where they overlap. */
    public double distance(Vec offset) {
        double beyond = farthestPlane(offset).distance();
        return (beyond > 0 ? nearestFeature(offset).distance() : beyond) - radius;
    }

    /**
     * The distance and its direction once b has moved by {@code offset}.
     *
     * @param ties how much longer a push may be and still win for its {@linkplain Gap#precedes direction}
     */
    public Gap gap(Vec offset, double ties, double slack) {
        Gap core = farthestPlane(offset);
        if (core.distance() <= 0) {
            core = preferredPlane(offset, core, ties, slack);
        } else {
            Gap nearest = nearestFeature(offset);
            // Between cores that all but meet, the direction from one to the other is noise.
            Vec normal = nearest.distance() > slack
                    ? nearest.normal()
                    : preferredPlane(offset, core, ties, slack).normal();
            core = new Gap(nearest.distance(), normal);
        }
        return new Gap(core.distance() - radius, core.normal());
    }

    /** The moves along a line at which the shapes meet. */
    Chord chord(Vec offset, Vec direction) {
        var chord = new Chord(offset, direction);
        chord.addCorner(corner(0), radius, 0);
        for (int k = 0; k < sides; k++) {
            chord.addSide(corner(k), corner(next(k)), vector(k), radius);
            chord.addCorner(corner(k), radius, 0);
        }
        return chord;
    }

    /** The normals of the outline at a point on it: a single one, except within {@code tolerance} of a sharp corner. */
    Cone normalsAt(Vec offset, Gap gap, double tolerance) {
        Cone cone = Cone.of(gap.normal());
        for (int k = 0; radius == 0 && k < sides; k++) {
            if (beyond(k, offset) >= Math.min(gap.distance(), 0) - tolerance) {
                cone = cone.including(normal(k));
            }
        }
        return cone;
    }

    /** Whether this is the normal of a flat side, rather than of a rounded corner. */
    boolean hasSideFacing(Vec normal) {
        for (int k = 0; k < sides; k++) {
            if (Cone.of(normal(k)).contains(normal)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The supporting line that the point lies farthest beyond. Those of the bounding box count too: they give a core
     * that is a point its normals, and cut off the tip of one that is thinner than rounding.
     */
    private Gap farthestPlane(Vec point) {
        int best = -1;
        double farthest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < sides; k++) {
            double beyond = beyond(k, point);
            if (beyond > farthest) {
                farthest = beyond;
                best = k;
            }
        }
        Vec normal = best < 0 ? Vec.X : normal(best);
        for (Vec axis : AXES) {
            double beyond = point.minus(extreme(axis)).dot(axis);
            if (beyond > farthest) {
                farthest = beyond;
                normal = axis;
            }
        }
        return new Gap(farthest, normal);
    }

    /** A tied plane counts only if the point's foot on it is on the core, so that the push ends in contact. */
    private Gap preferredPlane(Vec point, Gap farthest, double ties, double slack) {
        Gap best = farthest;
        double least = farthest.distance() - ties;
        for (int k = 0; k < sides; k++) {
            if (beyond(k, point) >= least && Gap.precedes(normal(k), best.normal())) {
                double along = point.minus(corner(k)).dot(vector(k)) / length(k);
                best = along >= -slack && along <= length(k) + slack ? new Gap(beyond(k, point), normal(k)) : best;
            }
        }
        for (Vec axis : AXES) {
            Vec from = point.minus(extreme(axis));
            if (from.dot(axis) >= least && Math.abs(from.cross(axis)) <= slack && Gap.precedes(axis, best.normal())) {
                best = new Gap(from.dot(axis), axis);
            }
        }
        return best;
    }

    /**
     * For a point outside the core. A feature competes only if the point is in its region: by distance alone, a corner
     * could beat the side next to it through rounding, and tilt the normal by the square root of that error.
     */
    private Gap nearestFeature(Vec point) {
        Gap best = null;
        for (int k = 0; k < sides; k++) {
            Vec fromStart = point.minus(corner(k));
            Vec fromEnd = point.minus(corner(next(k)));
            Gap candidate = null;
            if (fromEnd.dot(vector(k)) >= 0) {
                candidate = fromEnd.dot(vector(next(k))) <= 0 ? toward(fromEnd) : null;
            } else if (fromStart.dot(vector(k)) > 0) {
                double beyond = beyond(k, point);
                candidate = new Gap(Math.abs(beyond), beyond < 0 ? normal(k).negated() : normal(k));
            }
            if (candidate != null && (best == null || candidate.distance() < best.distance())) {
                best = candidate;
            }
        }
        return best != null ? best : toward(point.minus(corner(0)));
    }

    private static Gap toward(Vec vector) {
        return new Gap(vector.length(), vector.unit());
    }

    private Vec extreme(Vec axis) {
        int best = 0;
        for (int k = 1; k < sides; k++) {
            best = corner(k).dot(axis) > corner(best).dot(axis) ? k : best;
        }
        return corner(best);
    }

    private double beyond(int k, Vec point) {
        int at = STRIDE * k;
        return Edge.offset(
                table[at + 2], table[at + 3], table[at + 4], point.x() - table[at], point.y() - table[at + 1]);
    }

    private Vec corner(int k) {
        return new Vec(table[STRIDE * k], table[STRIDE * k + 1]);
    }

    private Vec vector(int k) {
        return new Vec(table[STRIDE * k + 2], table[STRIDE * k + 3]);
    }

    private double length(int k) {
        return table[STRIDE * k + 4];
    }

    private Vec normal(int k) {
        return vector(k).unit().right();
    }

    private int next(int k) {
        return k + 1 == sides ? 0 : k + 1;
    }

    private void put(int k, Vec corner, Vec vector) {
        table[STRIDE * k] = corner.x();
        table[STRIDE * k + 1] = corner.y();
        table[STRIDE * k + 2] = vector.x();
        table[STRIDE * k + 3] = vector.y();
        table[STRIDE * k + 4] = vector.length();
    }

    private static Vec edge(Points ring, int i) {
        return ring.get((i + 1) % ring.size()).minus(ring.get(i % ring.size()));
    }

    /** In the order of a ring that starts at its least vertex: first the edges that head right, then the rest. */
    private static boolean comesFirst(Vec edge, Vec other) {
        return edge.headsRight() == other.headsRight() ? edge.cross(other) >= 0 : edge.headsRight();
    }
}
