package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rings of a shared scene's small polygons in one array, for locating many points by their crossing number. The
 * narrow phase makes the same test, but reaches a ring through several objects, and with points in no order each of
 * those is a cache miss.
 *
 * @param starts where each row's rings begin in {@code xy}, and where the last ends
 * @param xy each ring with its first vertex again, and then a vertex of NaN
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PackedRings(int[] starts, double[] xy) {
    /** With more vertices, a shape's own BVH of edges is quicker. */
    private static final int MAX_VERTICES = 256;

    static PackedRings of(Scene scene, Budget budget) {
        budget.reserve(Integer.BYTES * (scene.size() + 1L));
        var starts = new int[scene.size() + 1];
        for (int row = 0; row < scene.size(); row++) {
            int vertices = rings(scene, row, budget).stream()
                    .mapToInt(ring -> ring.size() + 2)
                    .sum();
            budget.reserve(2L * Double.BYTES * vertices);
            starts[row + 1] = Math.addExact(starts[row], 2 * vertices);
        }
        var xy = new double[starts[scene.size()]];
        for (int row = 0, at = 0; row < scene.size(); row++) {
            for (Points ring : rings(scene, row, budget)) {
                for (int i = 0; i <= ring.size(); i++) {
                    xy[at++] = ring.x(i % ring.size());
                    xy[at++] = ring.y(i % ring.size());
                }
                xy[at++] = Double.NaN;
                xy[at++] = Double.NaN;
            }
        }
        return new PackedRings(starts, xy);
    }

    /** None unless the shape is a polygon, or a compound whose seamless components all are. */
    private static List<Points> rings(Scene scene, int row, Budget budget) {
        boolean polygonal =
                scene.type(row) == ShapeType.POLYGON || (scene.type(row) == ShapeType.COMPOUND && !scene.isEmpty(row));
        if (!polygonal || scene.shape(row).vertexCount() > MAX_VERTICES) {
            return List.of();
        }
        var rings = new ArrayList<Points>();
        for (PreparedShape component : scene.prepared(row).components(budget).list()) {
            if (!(component.shape() instanceof Polygon polygon)) {
                return List.of();
            }
            rings.add(polygon.vertices());
            rings.addAll(polygon.holes());
        }
        return rings;
    }

    /** Null if the row has no rings here, or an edge may be within {@code reach}, which must be more than rounding. */
    @Nullable
    Relation locate(double x, double y, int row, double reach) {
        boolean inside = false;
        for (int at = starts[row], end = starts[row + 1] - 4; at < end; at += 2) {
            double fromY = xy[at + 1] - y;
            double toY = xy[at + 3] - y;
            if ((fromY > reach && toY > reach) || (fromY < -reach && toY < -reach) || Double.isNaN(fromY + toY)) {
                continue;
            }
            double fromX = xy[at] - x;
            double toX = xy[at + 2] - x;
            // The point's distance from the edge's line, times the edge's length, which is at most the sum of its
            // sides.
            double side = fromX * (toY - fromY) - fromY * (toX - fromX);
            boolean beside = (fromX > reach && toX > reach) || (fromX < -reach && toX < -reach);
            if (!beside && Math.abs(side) <= reach * (Math.abs(toX - fromX) + Math.abs(toY - fromY))) {
                return null;
            }
            inside ^= (toY > 0) != (fromY > 0) && (beside ? fromX > 0 : (toY > 0) == (side > 0));
        }
        return starts[row] == starts[row + 1] ? null : inside ? Relation.OVERLAPPING : Relation.SEPARATE;
    }
}
