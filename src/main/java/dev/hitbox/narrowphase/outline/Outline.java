package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The indexed edges of a shape's core: rings with the region on their left, or one open chain.
 *
 * <p>Edge i starts at vertex i, and neighbouring vertices differ. The ends of a chain are their own neighbours, which
 * makes its last vertex an edge of no length, and a point a chain like any other.
 */
public final class Outline {
    private final Points vertices;
    private final int[] next;
    private final int[] previous;
    private final boolean filled;
    private final double radius;
    private final EdgeBvh tree;
    private @Nullable Vec interiorPoint;
    private @Nullable Boolean jagged;

    private Outline(List<Points> runs, boolean filled, double radius) {
        this.filled = filled;
        this.radius = radius;
        vertices = runs.size() == 1 ? runs.get(0) : Points.joined(runs);
        next = new int[vertices.size()];
        previous = new int[vertices.size()];
        int first = 0;
        for (Points run : runs) {
            link(first, first + run.size() - 1);
            first += run.size();
        }
        tree = new EdgeBvh(vertices.size(), i -> edge(i).bounds());
    }

    public static Outline of(Shape shape) {
        if (shape instanceof Compound) {
            throw new IllegalArgumentException("A compound has an outline for each component.");
        }
        Points outer = shape.isFilled()
                ? ring(shape.vertices(), true)
                : shape.vertices().withoutRepeats(false);
        var runs = new ArrayList<>(List.of(outer));
        shape.holes().forEach(hole -> runs.add(ring(hole, false)));
        return new Outline(runs, shape.isFilled() && outer.size() > 2, shape.radius());
    }

    private static Points ring(Points points, boolean counterClockwise) {
        Points ring = points.withoutRepeats(true);
        return (points.signedArea() > 0) == counterClockwise ? ring : ring.reversed();
    }

    private void link(int first, int last) {
        for (int i = first; i <= last; i++) {
            next[i] = i + 1;
            previous[i] = i - 1;
        }
        next[last] = filled ? first : last;
        previous[first] = filled ? last : first;
    }

    public int size() {
        return next.length;
    }

    public boolean isFilled() {
        return filled;
    }

    /** Whether more than one vertex in sixteen is a sharp notch, where the outline turns right by over 30°. */
    public boolean isJagged() {
        Boolean known = jagged;
        if (known == null) {
            long notches = IntStream.range(0, size())
                    .filter(i -> {
                        Vec in = edge(previous[i]).vector().unit();
                        Vec out = edge(i).vector().unit();
                        return in.cross(out) < 0 && in.dot(out) < Math.sqrt(3) / 2;
                    })
                    .count();
            jagged = known = filled && 16 * notches > size();
        }
        return known;
    }

    public double radius() {
        return radius;
    }

    /** That of the shape's bounds. */
    public double diagonal() {
        return tree.bounds().grown(radius).diagonal();
    }

    public EdgeBvh tree() {
        return tree;
    }

    public Vec vertex(int i) {
        return vertices.get(i);
    }

    public Edge edge(int i) {
        return new Edge(vertices.x(i), vertices.y(i), vertices.x(next[i]), vertices.y(next[i]));
    }

    public int next(int i) {
        return next[i];
    }

    public int previous(int i) {
        return previous[i];
    }

    /** An edge with the radius round it. */
    public Convex piece(int i) {
        return Convex.hull(edge(i).ends(), radius);
    }

    /** The vertices that lie level with vertex i, across a unit normal, and are joined to it by such vertices. */
    public Points collinearRun(int i, Vec normal, double slack, Effort effort) {
        var flat = new ArrayList<>(List.of(vertex(i)));
        for (int[] onward : List.of(previous, next)) {
            for (int at = i; onward[at] != at && onward[at] != i; at = onward[at]) {
                if (Math.abs(vertex(onward[at]).minus(vertex(i)).dot(normal)) > slack) {
                    break;
                }
                flat.add(vertex(onward[at]));
            }
        }
        effort.add((long) Effort.VISIT * flat.size());
        return Points.of(flat);
    }

    /** Visits the edges whose boxes meet a region. */
    public void forEachNear(Bounds region, Effort effort, Consumer<Edge> visitor) {
        tree.anyNear(region, effort, i -> {
            visitor.accept(edge(i));
            return false;
        });
    }

    /** The distance from the core's edges, if that is at most {@code limit}; else something greater. */
    public double distanceTo(Vec point, double limit, Effort effort) {
        return tree.search(
                TraversalMetric.from(Bounds.at(point)),
                Math.nextUp(limit),
                effort,
                (i, nearest) -> Math.min(nearest, edge(i).distanceTo(point)));
    }

    /** The distance from the shape, which is 0 inside it. */
    public double gapTo(Vec point, Effort effort) {
        return encloses(point, effort) ? 0 : Math.max(0, distanceTo(point, Double.POSITIVE_INFINITY, effort) - radius);
    }

    /** Point in polygon, by crossing number. Within rounding of an edge, either answer may come. */
    public boolean encloses(Vec point, Effort effort) {
        if (!filled || !tree.bounds().contains(Bounds.at(point))) {
            return false;
        }
        var crossings = new int[1];
        forEachNear(new Bounds(point.x(), point.y(), Double.POSITIVE_INFINITY, point.y()), effort, edge -> {
            boolean rises = edge.y2() > point.y();
            if (rises != (edge.y1() > point.y()) && rises == (edge.side(point.x(), point.y()) > 0)) {
                crossings[0]++;
            }
        });
        return crossings[0] % 2 == 1;
    }

    /**
     * Like {@link #encloses}, but quick for a point near the outline, from which a ray might cross thousands of edges:
     * a point that is nearest to the middle of an edge is on the side that it seems to be on.
     */
    public boolean enclosesNearby(Vec point, Effort effort) {
        return enclosesBeside(point, nearestEdge(point, effort), effort);
    }

    /** {@link #enclosesNearby} for a caller that has the point's {@link #nearestEdge}. */
    public boolean enclosesBeside(Vec point, Edge edge, Effort effort) {
        double along =
                point.minus(edge.from()).dot(edge.vector()) / edge.vector().dot(edge.vector());
        // Near a vertex, or along a needle thinner than rounding, two edges are equally near and may disagree.
        Vec foot = edge.nearestTo(point);
        double slack = Tolerance.ROUNDING.between(tree.bounds(), Bounds.at(point));
        boolean clear = along > 1e-6
                && along < 1 - 1e-6
                && !anyNear(
                        Bounds.at(foot).grown(slack),
                        effort.uncounted(),
                        other -> !other.equals(edge) && other.distanceTo(foot) <= slack);
        return clear ? filled && edge.side(point.x(), point.y()) > 0 : encloses(point, effort);
    }

    public Edge nearestEdge(Vec point, Effort effort) {
        var nearest = new int[1];
        tree.search(TraversalMetric.from(Bounds.at(point)), Double.POSITIVE_INFINITY, effort, (i, least) -> {
            double distance = edge(i).distanceTo(point);
            nearest[0] = distance < least ? i : nearest[0];
            return Math.min(least, distance);
        });
        return edge(nearest[0]);
    }

    /** A point deep inside the filled region. */
    public Vec interiorPoint(Effort effort) {
        Vec point = interiorPoint;
        if (point == null) {
            interiorPoint = point = InteriorPoint.of(this, effort.uncounted());
        }
        return point;
    }

    /** Whether a hole or another stretch of the outline touches edge i just where another edge crosses it. */
    boolean isPinchedAt(int i, Edge crossing, double slack, Effort effort) {
        if (size() <= 4) {
            return false;
        }
        Edge edge = edge(i);
        double sine = edge.vector().unit().cross(crossing.vector().unit());
        double along =
                crossing.from().minus(edge.from()).cross(crossing.vector().unit()) / sine;
        Vec at = edge.from().plus(edge.vector().unit(), along);
        return anyNear(
                Bounds.at(at).grown(4 * slack / Math.abs(sine)),
                effort.uncounted(),
                other -> !other.from().equals(edge.from())
                        && !other.from().equals(edge.to())
                        && edge.distanceTo(other.from()) <= slack
                        && crossing.distanceTo(other.from()) <= slack);
    }

    /** Whether some edge whose box meets a region passes a test. */
    public boolean anyNear(Bounds region, Effort effort, Predicate<Edge> test) {
        return tree.anyNear(region, effort, i -> test.test(edge(i)));
    }

    /**
     * Finds a point deep inside a region: the centre of the largest inscribed circle that touches the middle of an
     * edge, by the shrinking-ball method. Its clearance is measured, so no coincidence of vertices can put it on the
     * outline.
     */
    private record InteriorPoint(Vec center, double clearance) {
        private static final int MAX_EDGES_TRIED = 16;
        private static final int MAX_SHRINKS = 32;

        /** A circle is inscribed well enough if the outline keeps this fraction of the radius away from its centre. */
        private static final double INSCRIBED = 0.999;

        static Vec of(Outline outline, Effort effort) {
            int longest = 0;
            double perimeter = 0;
            double twiceArea = 0;
            for (int i = 0; i < outline.size(); i++) {
                Edge edge = outline.edge(i);
                longest = edge.length() > outline.edge(longest).length() ? i : longest;
                perimeter += edge.length();
                twiceArea += edge.from().minus(outline.vertex(0)).cross(edge.vector());
            }
            // The longest edge may belong to a needle. Area over perimeter tells how deep the rest of the region is.
            InteriorPoint deepest = beside(outline, longest, effort);
            int stride = 1 + outline.size() / MAX_EDGES_TRIED;
            for (int i = 0; i < outline.size() && deepest.clearance < twiceArea / 2 / perimeter; i += stride) {
                InteriorPoint other = beside(outline, i, effort);
                deepest = other.clearance > deepest.clearance ? other : deepest;
            }
            return deepest.center;
        }

        private static InteriorPoint beside(Outline outline, int edge, Effort effort) {
            Vec touch = outline.edge(edge).bounds().center();
            Vec inward = outline.edge(edge).outward().negated();
            double radius = outline.diagonal() / 2;
            for (int i = 0; i < MAX_SHRINKS && radius > 0; i++) {
                Vec center = touch.plus(inward, radius);
                Edge nearest = outline.nearestEdge(center, effort);
                double clearance = nearest.distanceTo(center);
                if (clearance >= INSCRIBED * radius) {
                    return new InteriorPoint(center, outline.encloses(center, effort) ? clearance : 0);
                }
                Vec chord = nearest.nearestTo(center).minus(touch);
                radius = chord.dot(chord) / (2 * chord.dot(inward));
            }
            return new InteriorPoint(touch, 0);
        }
    }
}
