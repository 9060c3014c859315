package dev.hitbox.narrowphase.convex;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.SignedDistance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A convex core with a radius round it. The vertices are distinct and run counter-clockwise from the least in (x, y)
 * order; one vertex is a point and two are a segment.
 */
public final class Convex {
    public static final Convex ORIGIN = new Convex(Points.of(0, 0), 0, 0);

    /** By the operators, under which −0 and 0 are equal. */
    private static final Comparator<Vec> BY_X_THEN_Y = (a, b) -> {
        double lead = a.x() != b.x() ? a.x() - b.x() : a.y() - b.y();
        return lead < 0 ? -1 : lead > 0 ? 1 : 0;
    };

    private final Points vertices;
    private final int greatest;
    private final double radius;

    private Convex(Points vertices, int greatest, double radius) {
        this.vertices = vertices;
        this.greatest = greatest;
        this.radius = radius;
    }

    /** The shape's convex hull. */
    public static Convex of(Shape shape) {
        return hull(shape.vertices(), shape.radius());
    }

    public static Convex hull(Points points, double radius) {
        Convex asGiven = ofRing(points, radius);
        return asGiven != null ? asGiven : byMonotoneChain(points, radius);
    }

    /** The points themselves, which need no sorting, or null if they are not a hull as they stand. */
    public static @Nullable Convex ofRing(Points ring, double radius) {
        int n = ring.size();
        if (n == 2 ? ring.get(0).minus(ring.get(1)).isZero() : n > 2 && !ring.isStrictlyConvexRing()) {
            return null;
        }
        int least = 0;
        for (int i = 1; i < n; i++) {
            least = ring.get(least).minus(ring.get(i)).headsRight() ? i : least;
        }
        int step = ring.signedArea() < 0 ? n - 1 : 1;
        var xy = new double[2 * n];
        int greatest = 0;
        for (int k = 0, i = least; k < n; k++, i = (i + step) % n) {
            xy[2 * k] = ring.x(i);
            xy[2 * k + 1] = ring.y(i);
            greatest =
                    new Vec(ring.x(i) - xy[2 * greatest], ring.y(i) - xy[2 * greatest + 1]).headsRight() ? k : greatest;
        }
        return new Convex(Points.of(xy), greatest, radius);
    }

    /** Andrew's monotone chain. */
    public static Convex byMonotoneChain(Points points, double radius) {
        var sorted = new ArrayList<>(points.toList());
        sorted.sort(BY_X_THEN_Y);
        int last = sorted.size() - 1;
        if (BY_X_THEN_Y.compare(sorted.get(0), sorted.get(last)) == 0) {
            return new Convex(Points.of(points.x(0), points.y(0)), 0, radius);
        }
        var hull = new ArrayList<Vec>();
        for (int i = 0; i <= last; i++) {
            extend(hull, 0, sorted.get(i));
        }
        int greatest = hull.size() - 1;
        for (int i = last - 1; i >= 0; i--) {
            extend(hull, greatest, sorted.get(i));
        }
        return new Convex(Points.of(hull.subList(0, hull.size() - 1)), greatest, radius);
    }

    private static void extend(List<Vec> chain, int start, Vec next) {
        int last = chain.size() - 1;
        while (last > start
                && Edge.between(chain.get(last - 1), chain.get(last)).side(next.x(), next.y()) <= 0) {
            chain.remove(last--);
        }
        chain.add(next);
    }

    public Points vertices() {
        return vertices;
    }

    public double radius() {
        return radius;
    }

    public int size() {
        return vertices.size();
    }

    /** With the radius. */
    public Bounds bounds() {
        return vertices.bounds().grown(radius);
    }

    /** The index of the greatest vertex in (x, y) order. */
    int greatest() {
        return greatest;
    }

    /** The points at which this and another shape, moved by {@code offset}, face each other across a gap. */
    public ClosestPoints closestPoints(Convex other, Vec offset, SignedDistance gap, double slack) {
        Vec normal = gap.normal();
        Edge cores = SupportFeature.across(vertices, other.vertices.translated(offset), normal, slack);
        return new ClosestPoints(
                gap.distance(),
                normal,
                cores.from().plus(normal, radius),
                cores.to().plus(normal, -other.radius));
    }

    /** The support function: how far it reaches from the origin along a unit direction. */
    public double support(Vec direction) {
        double farthest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < size(); i++) {
            farthest = Math.max(farthest, vertices.get(i).dot(direction));
        }
        return farthest + radius;
    }

    /** The greatest distance between two of its points, by rotating calipers. */
    public double diameter() {
        double longest = 0;
        int far = 1;
        for (int i = 0; i < size(); i++) {
            Vec edge = vertex(i + 1).minus(vertex(i));
            far = Math.max(far, i + 1);
            while (far < i + size() && edge.cross(vertex(far + 1).minus(vertex(far))) > 0) {
                far++;
            }
            longest = Math.max(longest, vertex(far).minus(vertex(i)).length());
            longest = Math.max(longest, vertex(far).minus(vertex(i + 1)).length());
        }
        return longest + 2 * radius;
    }

    /** How far inside this hull the deepest vertex lies of the ring that it was made from. */
    public double concavity(Points ring) {
        int n = ring.size();
        int step = ring.signedArea() < 0 ? n - 1 : 1;
        int at = 0;
        while (!ring.get(at).minus(vertex(0)).isZero()) {
            at++;
        }
        double deepest = 0;
        int side = 0;
        for (int visited = 0; visited < n; visited++) {
            at = (at + step) % n;
            Vec point = ring.get(at);
            deepest = Math.max(
                    deepest, Edge.between(vertex(side), vertex(side + 1)).distanceTo(point));
            side += point.minus(vertex(side + 1)).isZero() ? 1 : 0;
        }
        return deepest;
    }

    private Vec vertex(int i) {
        return vertices.get(i % size());
    }

    /**
     * The support feature of a core in some direction: one vertex, or an edge from {@code low} to {@code high}.
     */
    public record SupportFeature(Vec low, Vec high) {
        /** The points of two convex cores that face each other along {@code normal}, mid-way along any shared span. */
        public static Edge across(Points a, Points b, Vec normal, double slack) {
            Vec tangent = normal.left();
            SupportFeature onA = of(a, normal, tangent, slack);
            SupportFeature onB = of(b, normal.negated(), tangent, slack);
            double lowB = onB.low.minus(onA.low).dot(tangent);
            double middle = (Math.max(0, lowB) + Math.min(onA.span(tangent), lowB + onB.span(tangent))) / 2;
            return Edge.between(onA.at(middle, tangent), onB.at(middle - lowB, tangent));
        }

        private static SupportFeature of(Points core, Vec direction, Vec tangent, double slack) {
            Vec farthest = core.get(0);
            for (int i = 1; i < core.size(); i++) {
                farthest = core.get(i).minus(farthest).dot(direction) > 0 ? core.get(i) : farthest;
            }
            Vec low = farthest;
            Vec high = farthest;
            for (int i = 0; i < core.size(); i++) {
                Vec vertex = core.get(i);
                if (farthest.minus(vertex).dot(direction) <= slack) {
                    low = vertex.minus(low).dot(tangent) < 0 ? vertex : low;
                    high = vertex.minus(high).dot(tangent) > 0 ? vertex : high;
                }
            }
            return new SupportFeature(low, high);
        }

        private double span(Vec tangent) {
            return high.minus(low).dot(tangent);
        }

        private Vec at(double along, Vec tangent) {
            return along >= span(tangent) ? high : low.plus(high.minus(low).unit(), Math.max(0, along));
        }
    }
}
