package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A convex piece of a mover or an obstacle: a whole hull, or edge {@code edge} of an outline.
 *
 * @param region the filled outline that the edge belongs to; null for a hull or an edge of a line, which have no back
 */
record CastPiece(Convex convex, @Nullable Outline region, int edge) {
    /** Returns the limit for the rest of a search. */
    @FunctionalInterface
    interface Visitor {
        double visit(CastPiece piece);
    }

    static CastPiece of(Convex hull) {
        return new CastPiece(hull, null, 0);
    }

    /** Visits the pieces of a shape that are within the limit, and returns the last limit. */
    static double search(
            PreparedShape shape,
            int otherVertices,
            TraversalMetric metric,
            double limit,
            Budget budget,
            Visitor visitor) {
        if (shape.isCompound()) {
            Components components = shape.components(budget);
            return components.search(
                    metric,
                    limit,
                    new Effort(budget),
                    (i, rest) -> search(components.get(i), otherVertices, metric, rest, budget, visitor));
        }
        if (shape.prefersHull(otherVertices)) {
            return visitor.visit(of(shape.hull()));
        }
        Outline outline = shape.outline();
        return outline.tree()
                .search(
                        metric,
                        limit,
                        new Effort(budget),
                        (i, rest) ->
                                visitor.visit(new CastPiece(outline.piece(i), outline.isFilled() ? outline : null, i)));
    }

    boolean hasArea() {
        return convex.size() > 2 || convex.radius() > 0;
    }

    Bounds bounds() {
        return convex.bounds();
    }

    /** Back-face culling: only an edge that faces the way in which its shape travels can meet anything first. */
    boolean faces(Vec travel) {
        return region == null || faces(region, edge, travel);
    }

    private static boolean faces(Outline outline, int edge, Vec travel) {
        return outline.edge(edge).outward().dot(travel) > ShapeCast.PARALLEL;
    }

    /**
     * How far the piece reaches along {@code side}, a unit vector across the travel. An edge is taken together with the
     * front edges that follow it, up to {@code extra} farther, so that nothing slips through the vertex between them.
     * Nothing passes a reflex vertex at their end either, as the region lies behind it.
     */
    double reach(Vec side, Vec travel, double extra, Budget budget) {
        double own = convex.support(side);
        double reach = own;
        if (region != null) {
            boolean forward = region.edge(edge).vector().dot(side) > 0;
            for (int i = edge; reach - own <= extra; budget.spend(16)) {
                Vec last = region.edge(i).vector();
                i = forward ? region.next(i) : region.previous(i);
                if (i == edge || !faces(region, i, travel)) {
                    boolean reflex = last.cross(region.edge(i).vector()) * (forward ? 1 : -1) < 0;
                    return reflex && !isPinch(region, forward ? i : region.next(i), budget)
                            ? Double.POSITIVE_INFINITY
                            : reach;
                }
                reach = region.vertex(forward ? region.next(i) : i).dot(side);
            }
        }
        return reach;
    }

    /** Whether another ring, or another stretch of this one, passes through a vertex. */
    private static boolean isPinch(Outline region, int vertex, Budget budget) {
        Vec at = region.vertex(vertex);
        double slack = Tolerance.ROUNDING.at(region.tree().bounds().magnitude());
        List<Edge> own = List.of(region.edge(vertex), region.edge(region.previous(vertex)));
        return region.anyNear(
                Bounds.at(at).grown(slack),
                new Effort(budget),
                edge -> edge.distanceTo(at) <= slack && !own.contains(edge));
    }
}
