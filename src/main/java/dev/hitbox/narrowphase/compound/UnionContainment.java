package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Containment;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.area.Curve;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether a union covers a shape, which may lie across several of its components. */
public record UnionContainment(Components outer, boolean hasRound, double tolerance, double slack, Effort effort) {

    public static boolean holds(PreparedShape outer, PreparedShape inner, double tolerance, Budget budget) {
        double slack = Tolerance.ROUNDING.between(outer.bounds(), inner.bounds());
        var union =
                new UnionContainment(outer.components(budget), outer.hasRadius(), tolerance, slack, new Effort(budget));
        return inner.components(budget).list().stream().allMatch(union::covers);
    }

    private boolean covers(PreparedShape inner) {
        if (outer.anyNear(
                inner.bounds().grown(tolerance),
                effort,
                i -> Containment.holds(outer.get(i), inner, tolerance, effort.budget()))) {
            return true;
        }
        // Polygons meet only at points, so an area lies across components only if some of them are round.
        if (outer.list().size() == 1 || (inner.shape().hasArea() && !hasRound)) {
            return false;
        }
        Outline outline = inner.outline();
        return IntStream.range(0, outline.size()).allMatch(i -> isCovered(outline.vertex(i)))
                && (inner.shape().hasArea()
                        ? coversArea(inner)
                        : IntStream.range(0, outline.size()).allMatch(i -> coversEdge(outline.edge(i))));
    }

    /** Whether the union holds a point of the region, and its outline does not enter it. */
    private boolean coversArea(PreparedShape inner) {
        Outline outline = inner.outline();
        if (outline.isFilled() && !isCovered(outline.interiorPoint(effort))) {
            return false;
        }
        Components region = inner.components(effort.budget());
        CurveClipper.PieceTest enters = (piece, i) -> samples(piece).anyMatch(point -> isDeepIn(outline, point));
        boolean[] entered = {false};
        new UnionArea.Boundary(outer, slack, effort).forEachNear(inner.bounds(), curve -> {
            var clipper = new CurveClipper(curve, slack, effort);
            entered[0] = entered[0]
                    || !clipper.clip(region, 0, i -> true, enters).removed().isEmpty();
        });
        return !entered[0];
    }

    private boolean coversEdge(Edge edge) {
        CurveClipper.PieceTest covers = (piece, i) ->
                samples(piece).allMatch(point -> outer.get(i).outline().gapTo(point, effort) <= reach());
        var clipper = new CurveClipper(new Curve.Line(edge), slack, effort);
        return edge.isPoint()
                || clipper.clip(outer, reach(), i -> true, covers).remaining().isEmpty();
    }

    private static Stream<Vec> samples(Curve piece) {
        return Stream.of(piece.at(0.5), piece.at(0), piece.at(1));
    }

    private boolean isCovered(Vec point) {
        return outer.distanceTo(point, reach(), effort) <= reach();
    }

    private boolean isDeepIn(Outline outline, Vec point) {
        return outline.radius() > 0
                ? outline.edge(0).distanceTo(point) < outline.radius() - reach()
                : outline.distanceTo(point, reach(), effort) > reach() && outline.encloses(point, effort);
    }

    /** The tolerance, but no less than the rounding of points of intersection. */
    private double reach() {
        return Math.max(tolerance, slack);
    }
}
