package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Point;
import org.jspecify.annotations.Nullable;

/**
 * Locates a point that is clear of a polygon's outline, by the crossing number of a ray toward +x. The same pass finds
 * any edge that comes near, and such a point is left to the general methods, which know the tolerance.
 */
public final class PointInPolygon {
    /** Up to this many vertices, a pass over them all is quicker than the edges' BVH. */
    private static final int MAX_LINEAR_SCAN = 96;

    private final double x;
    private final double y;
    private final double reach;
    private boolean inside;

    private PointInPolygon(Point point, double reach) {
        this.x = point.x();
        this.y = point.y();
        this.reach = reach;
    }

    /** Null if the shape is no polygon, or some edge may be within {@code reach}, which must be more than rounding. */
    public static @Nullable Relation relation(Point point, PreparedShape polygon, double reach, Budget budget) {
        var ray = new PointInPolygon(point, reach);
        if (!polygon.shape().isFilled() || ray.passesNear(polygon, budget)) {
            return null;
        }
        return ray.inside ? Relation.OVERLAPPING : Relation.SEPARATE;
    }

    private boolean passesNear(PreparedShape polygon, Budget budget) {
        Points ring = polygon.shape().vertices();
        if (ring.size() > MAX_LINEAR_SCAN || !polygon.shape().holes().isEmpty()) {
            var strip = new Bounds(x - reach, y - reach, Double.POSITIVE_INFINITY, y + reach);
            return polygon.outline().anyNear(strip, new Effort(budget), this::isNear);
        }
        budget.spend(ring.size());
        for (int i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            double from = ring.y(before) - y;
            double to = ring.y(i) - y;
            boolean misses = (from > reach && to > reach) || (from < -reach && to < -reach);
            if (!misses && isNear(new Edge(ring.x(before), ring.y(before), ring.x(i), ring.y(i)))) {
                return true;
            }
        }
        return false;
    }

    /** Counts the edge if the ray crosses it. */
    private boolean isNear(Edge edge) {
        boolean rises = edge.y2() > y;
        double side = edge.side(x, y);
        inside ^= rises != (edge.y1() > y) && rises == (side > 0);
        // The side is the distance from the edge's line times its length, which is at most this sum.
        return Math.abs(side) <= reach * (Math.abs(edge.x2() - edge.x1()) + Math.abs(edge.y2() - edge.y1()))
                && x >= Math.min(edge.x1(), edge.x2()) - reach
                && x <= Math.max(edge.x1(), edge.x2()) + reach;
    }
}
