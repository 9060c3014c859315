package dev.hitbox.narrowphase.convex;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.SignedDistance;

/**
 * The Minkowski difference a − b of two convex shapes: the moves of b that make the two meet. Every question about
 * the pair is a question about one point or one line and this figure, and none needs iteration.
 */
public final class MinkowskiDifference {
    private static final Vec[] AXES = {Vec.X, new Vec(-1, 0), new Vec(0, 1), new Vec(0, -1)};

    private final Sides sides;
    private final double radius;

    private MinkowskiDifference(Convex a, Convex b) {
        sides = new Sides(a, b);
        radius = a.radius() + b.radius();
    }

    public static MinkowskiDifference of(Convex a, Convex b, Budget budget) {
        budget.spend(8L * (a.size() + b.size()));
        return new MinkowskiDifference(a, b);
    }

    public static MinkowskiDifference of(Convex a, Convex b, Effort effort) {
        effort.add((long) Effort.MINKOWSKI_EDGE * (a.size() + b.size()));
        return new MinkowskiDifference(a, b);
    }

    /** The distance between the shapes once b has moved by {@code offset}; negative where they overlap. */
    public double distance(Vec offset) {
        double beyond = maxSeparation(offset).distance();
        return (beyond > 0 ? nearestFeature(offset).distance() : beyond) - radius;
    }

    /**
     * The distance and its direction once b has moved by {@code offset}.
     *
     * @param ties how much longer a push may be and still win for its {@linkplain SignedDistance#precedes direction}
     */
    public SignedDistance signedDistance(Vec offset, double ties, double slack) {
        SignedDistance core = maxSeparation(offset);
        if (core.distance() <= 0) {
            core = breakTies(offset, core, ties, slack);
        } else {
            SignedDistance nearest = nearestFeature(offset);
            // Between cores that all but meet, the direction from one to the other is noise.
            Vec normal = nearest.distance() > slack
                    ? nearest.normal()
                    : breakTies(offset, core, ties, slack).normal();
            core = new SignedDistance(nearest.distance(), normal);
        }
        return new SignedDistance(core.distance() - radius, core.normal());
    }

    /** The moves along a line at which the shapes meet. */
    public LineClip clip(Vec offset, Vec direction) {
        var clip = new LineClip(offset, direction);
        clip.addCorner(sides.corner(0), radius, 0);
        for (int k = 0; k < sides.count(); k++) {
            clip.addSide(sides.corner(k), sides.corner(sides.next(k)), sides.vector(k), radius);
            clip.addCorner(sides.corner(k), radius, 0);
        }
        return clip;
    }

    /** The normals of the outline at a point on it: a single one, except within {@code tolerance} of a sharp corner. */
    public NormalCone normalsAt(Vec offset, SignedDistance gap, double tolerance) {
        NormalCone cone = NormalCone.of(gap.normal());
        for (int k = 0; radius == 0 && k < sides.count(); k++) {
            if (sides.beyond(k, offset) >= Math.min(gap.distance(), 0) - tolerance) {
                cone = cone.including(sides.normal(k));
            }
        }
        return cone;
    }

    /**
     * Like {@link #signedDistance} at a point on the outline, but only over the sides that face a motion. Those of two
     * parallel edges coincide with the sides that face away, so the position alone could not tell them apart.
     */
    public SignedDistance frontSeparation(Vec offset, Vec direction) {
        var best = new SignedDistance(Double.NEGATIVE_INFINITY, direction.negated());
        for (int k = 0; k < sides.count(); k++) {
            if (sides.normal(k).dot(direction) < 0 && sides.beyond(k, offset) > best.distance()) {
                best = new SignedDistance(sides.beyond(k, offset), sides.normal(k));
            }
        }
        return best;
    }

    /** The {@link #normalsAt} a point, of the sides that face a motion. */
    public NormalCone frontNormalsAt(Vec offset, Vec direction, SignedDistance gap, double tolerance) {
        NormalCone cone = NormalCone.of(gap.normal());
        for (int k = 0; k < sides.count(); k++) {
            if (sides.normal(k).dot(direction) < 0 && sides.beyond(k, offset) >= gap.distance() - tolerance) {
                cone = cone.including(sides.normal(k));
            }
        }
        return cone;
    }

    /** Whether this is the normal of a flat side, rather than of a rounded corner. */
    public boolean hasSideFacing(Vec normal) {
        for (int k = 0; k < sides.count(); k++) {
            if (NormalCone.of(sides.normal(k)).contains(normal)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The separating axis test: the supporting line that the point lies farthest beyond. Those of the bounding box
     * count too: they give a core that is a point its normals, and cut off the tip of one that is thinner than
     * rounding.
     */
    private SignedDistance maxSeparation(Vec point) {
        int best = -1;
        double farthest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < sides.count(); k++) {
            double beyond = sides.beyond(k, point);
            if (beyond > farthest) {
                farthest = beyond;
                best = k;
            }
        }
        Vec normal = best < 0 ? Vec.X : sides.normal(best);
        for (Vec axis : AXES) {
            double beyond = point.minus(sides.extreme(axis)).dot(axis);
            if (beyond > farthest) {
                farthest = beyond;
                normal = axis;
            }
        }
        return new SignedDistance(farthest, normal);
    }

    /** Of the tied planes, the one whose normal comes first. One counts only if the point's foot on it is on the core, so that the push ends in contact. */
    private SignedDistance breakTies(Vec point, SignedDistance farthest, double ties, double slack) {
        SignedDistance best = farthest;
        double least = farthest.distance() - ties;
        for (int k = 0; k < sides.count(); k++) {
            if (sides.beyond(k, point) >= least && SignedDistance.precedes(sides.normal(k), best.normal())) {
                double along = point.minus(sides.corner(k)).dot(sides.vector(k)) / sides.length(k);
                best = along >= -slack && along <= sides.length(k) + slack
                        ? new SignedDistance(sides.beyond(k, point), sides.normal(k))
                        : best;
            }
        }
        for (Vec axis : AXES) {
            Vec from = point.minus(sides.extreme(axis));
            if (from.dot(axis) >= least
                    && Math.abs(from.cross(axis)) <= slack
                    && SignedDistance.precedes(axis, best.normal())) {
                best = new SignedDistance(from.dot(axis), axis);
            }
        }
        return best;
    }

    /**
     * For a point outside the core. A feature competes only if the point is in its Voronoi region: by distance alone, a
     * corner could beat the side next to it through rounding, and tilt the normal by the square root of that error.
     */
    private SignedDistance nearestFeature(Vec point) {
        SignedDistance best = null;
        for (int k = 0; k < sides.count(); k++) {
            Vec fromStart = point.minus(sides.corner(k));
            Vec fromEnd = point.minus(sides.corner(sides.next(k)));
            SignedDistance candidate = null;
            if (fromEnd.dot(sides.vector(k)) >= 0) {
                candidate = fromEnd.dot(sides.vector(sides.next(k))) <= 0 ? toward(fromEnd) : null;
            } else if (fromStart.dot(sides.vector(k)) > 0) {
                double beyond = sides.beyond(k, point);
                candidate = new SignedDistance(
                        Math.abs(beyond), beyond < 0 ? sides.normal(k).negated() : sides.normal(k));
            }
            if (candidate != null && (best == null || candidate.distance() < best.distance())) {
                best = candidate;
            }
        }
        return best != null ? best : toward(point.minus(sides.corner(0)));
    }

    private static SignedDistance toward(Vec vector) {
        return new SignedDistance(vector.length(), vector.unit());
    }

    /**
     * The sides of the Minkowski difference of two convex cores, counter-clockwise: their own edges, merged by angle.
     * Two points give no side, and one corner.
     *
     * <p>A side keeps the vector of the edge that it came from rather than the difference of its corners, so a short
     * edge has a true normal however far away the other shape is.
     */
    private static final class Sides {
        private static final int STRIDE = 5;

        /** For each side: the x and y of its first corner, its vector's x and y, and its length. */
        private final double[] table;

        private final int count;

        Sides(Convex a, Convex b) {
            int fromA = a.size() == 1 ? 0 : a.size();
            int fromB = b.size() == 1 ? 0 : b.size();
            count = fromA + fromB;
            table = new double[STRIDE * Math.max(1, count)];
            table[0] = a.vertices().x(0) - b.vertices().x(0);
            table[1] = a.vertices().y(0) - b.vertices().y(0);
            for (int i = 0, j = 0; i + j < count; ) {
                Vec edgeA = edge(a.vertices(), i);
                Vec edgeB = edge(b.vertices(), b.greatest() + j).negated();
                boolean takeA = j == fromB || (i < fromA && comesFirst(edgeA, edgeB));
                Vec corner = a.vertices().get(i % a.size()).minus(b.vertices().get((b.greatest() + j) % b.size()));
                put(takeA ? i++ + j : i + j++, corner, takeA ? edgeA : edgeB);
            }
        }

        int count() {
            return count;
        }

        /** The corner that lies farthest in a direction. */
        Vec extreme(Vec axis) {
            int best = 0;
            for (int k = 1; k < count; k++) {
                best = corner(k).dot(axis) > corner(best).dot(axis) ? k : best;
            }
            return corner(best);
        }

        /** How far a point lies outside the line of a side. */
        double beyond(int k, Vec point) {
            int at = STRIDE * k;
            return Edge.offset(
                    table[at + 2], table[at + 3], table[at + 4], point.x() - table[at], point.y() - table[at + 1]);
        }

        Vec corner(int k) {
            return new Vec(table[STRIDE * k], table[STRIDE * k + 1]);
        }

        Vec vector(int k) {
            return new Vec(table[STRIDE * k + 2], table[STRIDE * k + 3]);
        }

        double length(int k) {
            return table[STRIDE * k + 4];
        }

        Vec normal(int k) {
            return vector(k).unit().right();
        }

        int next(int k) {
            return k + 1 == count ? 0 : k + 1;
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
}
