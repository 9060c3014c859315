package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.narrowphase.Containment;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.area.ArcTessellation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The region that two shapes share, as a polygon or a compound of polygons. Arcs become chords. */
public final class IntersectionRegion {
    /** How far a chord may fall short of its arc, as a share of the narrower side of the bounds' intersection. */
    private static final double SAGITTA = 1e-4;

    /** What an overlay holds for each vertex, and for each crossing of two edges. */
    private static final int BYTES_PER_VERTEX = 256;

    private static final int BYTES_PER_CROSSING = 1024;

    /** Linking this many into rings takes under a second, by which an overlay could overrun the deadline. */
    private static final int MAX_CROSSINGS = 50_000;

    private final Bounds window;
    private final Budget budget;
    private long reserved;
    private int crossings;

    private IntersectionRegion(Bounds window, Budget budget) {
        this.window = window;
        this.budget = budget;
    }

    /** For shapes that share some area. */
    public static Shape of(PreparedShape a, PreparedShape b, Budget budget) {
        var region = new IntersectionRegion(a.bounds().intersection(b.bounds()), budget);
        List<Shape> polygons = withoutSlivers(region.polygons(a, b));
        budget.release(region.reserved);
        return polygons.size() == 1 ? polygons.get(0) : Compound.of(polygons);
    }

    /** Edges that coincide only to rounding leave rings of no width, which a request may not hold. */
    private static List<Shape> withoutSlivers(List<Shape> polygons) {
        return polygons.stream()
                .filter(polygon -> PolygonValidity.hasArea(polygon.vertices()))
                .<Shape>map(polygon -> new Polygon(
                        polygon.vertices(),
                        polygon.holes().stream()
                                .filter(PolygonValidity::hasArea)
                                .toList()))
                .toList();
    }

    private List<Shape> polygons(PreparedShape a, PreparedShape b) {
        double rounding = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
        if (Containment.holds(a, b, rounding, budget)) {
            return PolygonOverlay.union(shapes(straightened(b)), budget);
        }
        if (Containment.holds(b, a, rounding, budget)) {
            return PolygonOverlay.union(shapes(straightened(a)), budget);
        }
        List<PreparedShape> first = straightened(a);
        List<PreparedShape> second = straightened(b);
        first.forEach(one -> second.forEach(other -> reserveCrossings(one, other)));
        return PolygonOverlay.intersection(shapes(first), shapes(second), budget);
    }

    /** The components with area that reach into the window. */
    private List<PreparedShape> straightened(PreparedShape shape) {
        var filled = new ArrayList<PreparedShape>();
        var round = new BitSet();
        for (PreparedShape component : shape.components(budget).list()) {
            budget.spend(4);
            if (component.shape().hasArea() && component.bounds().intersects(window)) {
                PreparedShape polygon = component.shape().radius() > 0 ? tessellated(component) : component;
                reserve((long) BYTES_PER_VERTEX * polygon.shape().vertexCount());
                filled.add(polygon);
                round.set(filled.size() - 1, component.shape().radius() > 0);
            }
        }
        // Only round components may overlap others.
        for (int i = round.nextSetBit(0); i >= 0; i = round.nextSetBit(i + 1)) {
            for (int j = 0; j < filled.size(); j++) {
                if (j < i || !round.get(j)) {
                    reserveCrossings(filled.get(i), filled.get(j));
                }
            }
        }
        return filled;
    }

    private PreparedShape tessellated(PreparedShape round) {
        double radius = round.shape().radius();
        double narrower = Math.min(2 * radius, Math.min(window.width(), window.height()));
        var edges = new ArrayList<Edge>();
        new ArcTessellation(radius, window, Math.max(SAGITTA * narrower, 1e-12 * radius), edges)
                .around(round.outline().edge(0));
        Points ring = Points.of(
                edges.stream().filter(edge -> !edge.isPoint()).map(Edge::from).toList());
        return PreparedShape.of(new Polygon(ring, List.of()));
    }

    /** Counts crossings first: two combs cross in the product of their teeth, and only noding can be stopped. */
    private void reserveCrossings(PreparedShape a, PreparedShape b) {
        budget.spend(4);
        if (!a.bounds().intersects(b.bounds())) {
            return;
        }
        var effort = new Effort(budget);
        a.outline()
                .forEachNear(
                        b.bounds(),
                        effort,
                        edge -> b.outline().forEachNear(edge.bounds(), effort, other -> {
                            if (!edge.clears(other, 0) && !other.clears(edge, 0)) {
                                countCrossing();
                            }
                        }));
    }

    private void countCrossing() {
        reserve(BYTES_PER_CROSSING);
        if (++crossings > MAX_CROSSINGS) {
            throw LimitException.work(
                    "The outlines of a pair meet in more than %s places, which is too many for region. Ask for area instead, or simplify the shapes.",
                    MAX_CROSSINGS);
        }
    }

    private void reserve(long bytes) {
        budget.reserve(bytes);
        budget.spend(bytes / 4);
        reserved += bytes;
    }

    private static List<Shape> shapes(List<PreparedShape> prepared) {
        return prepared.stream().map(PreparedShape::shape).toList();
    }
}
