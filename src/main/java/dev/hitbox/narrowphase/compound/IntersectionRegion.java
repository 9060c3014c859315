package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.narrowphase.Containment;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.area.Curve;
import java.util.ArrayList;
import java.util.List;

/** The region that two shapes share, as a polygon or a compound of polygons. Arcs become chords. */
public record IntersectionRegion(Bounds window, Budget budget, Reservation held) {
    /** How far a chord may fall short of its arc, as a fraction of the narrower side of the bounds' intersection. */
    private static final double SAGITTA = 1e-4;

    /** What a straightened shape takes for each vertex, as a shape and as a JTS polygon. */
    private static final int BYTES_PER_VERTEX = 128;

    /** Linking this many into rings takes under a second, by which an overlay could overrun the deadline. */
    private static final int MAX_CROSSINGS = 50_000;

    /** For shapes that share some area. */
    public static Shape of(PreparedShape a, PreparedShape b, Budget budget) {
        try (var held = budget.hold(0)) {
            var region = new IntersectionRegion(a.bounds().intersection(b.bounds()), budget, held);
            return PolygonValidity.withoutSlivers(region.polygons(a, b));
        }
    }

    private List<Shape> polygons(PreparedShape a, PreparedShape b) {
        double rounding = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
        var overlay = new PolygonOverlay(0, budget, IntersectionRegion::requireFit);
        if (Containment.holds(a, b, rounding, budget)) {
            return overlay.union(straightened(b));
        }
        if (Containment.holds(b, a, rounding, budget)) {
            return overlay.union(straightened(a));
        }
        return overlay.intersection(straightened(a), straightened(b));
    }

    /** The components with area that reach into the window. */
    private List<Shape> straightened(PreparedShape shape) {
        var filled = new ArrayList<Shape>();
        for (PreparedShape component : shape.components(budget).list()) {
            budget.spend(4);
            if (component.shape().hasArea() && component.bounds().intersects(window)) {
                Shape polygon = component.shape().radius() > 0 ? tessellated(component) : component.shape();
                budget.spend(64L * polygon.vertexCount());
                held.add((long) BYTES_PER_VERTEX * polygon.vertexCount());
                filled.add(polygon);
            }
        }
        return filled;
    }

    private Shape tessellated(PreparedShape round) {
        double radius = round.shape().radius();
        double narrower = Math.min(2 * radius, Math.min(window.width(), window.height()));
        double sagitta = Math.max(SAGITTA * narrower, 1e-12 * radius);
        var ring = new ArrayList<Vec>();
        Curve.forEachNear(
                round.outline(),
                round.bounds(),
                new Effort(budget),
                curve -> curve.forEachChord(window, sagitta, chord -> ring.add(chord.from())));
        return new Polygon(Points.of(ring).withoutRepeats(true), List.of());
    }

    private static void requireFit(int crossings) {
        if (crossings > MAX_CROSSINGS) {
            throw LimitException.work(
                    "The outlines of a pair meet in more than %s places, which is too many for region. Ask for area instead, or simplify the shapes.",
                    MAX_CROSSINGS);
        }
    }
}
