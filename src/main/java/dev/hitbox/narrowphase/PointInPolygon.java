package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Locates points that are clear of a region's outline, by the crossing number of a ray toward +x. The edges are sorted
 * into horizontal slabs, so a point is tested against a few, however many there are. The same pass finds any edge that
 * comes near, and such a point is left to the general methods.
 */
final class PointInPolygon {
    /** Past this many edges in a slab, the outline's BVH is quicker. */
    private static final int MAX_EDGES_TESTED = 256;

    /** In place of a count of crossings, for an edge that may be within reach of the point. */
    private static final int NEAR = -1;

    /** Each ring's vertices, and its first again. */
    private final double[] xy;

    private final double minY;
    private final double slabsPerUnit;
    private final int lastSlab;

    /** Where each slab's edges begin in {@link #edges}, and where the last end. */
    private final int[] starts;

    /** For each slab, the edges that reach into it, as positions in {@link #xy}. */
    private final int[] edges;

    /** For rings that cross nowhere, within these bounds. Without any, it locates nothing. */
    PointInPolygon(List<Points> rings, Bounds bounds, Budget budget) {
        int count = rings.stream().mapToInt(Points::size).sum();
        budget.spend(16L * count);
        xy = new double[2 * (count + rings.size())];
        var all = new int[count];
        double climbed = 0;
        for (int r = 0, at = 0, edge = 0; r < rings.size(); r++) {
            Points ring = rings.get(r);
            for (int i = 0; i <= ring.size(); i++, at += 2) {
                xy[at] = ring.x(i % ring.size());
                xy[at + 1] = ring.y(i % ring.size());
                if (i > 0) {
                    all[edge++] = at - 2;
                    climbed += Math.abs(xy[at + 1] - xy[at - 1]);
                }
            }
        }
        // So many slabs that the edges cross their borders once each, on average.
        lastSlab = (int) (count * bounds.height() / Math.max(climbed, bounds.height()));
        slabsPerUnit = lastSlab / bounds.height();
        minY = bounds.minY();
        starts = new int[lastSlab + 2];
        forEachSlab(all, (edge, slab) -> starts[slab]++);
        Arrays.setAll(starts, slab -> starts[slab] + (slab == 0 ? 0 : starts[slab - 1]));
        edges = new int[starts[lastSlab]];
        forEachSlab(all, (edge, slab) -> edges[--starts[slab]] = edge);
    }

    private interface SlabVisitor {
        void visit(int edge, int slab);
    }

    private void forEachSlab(int[] all, SlabVisitor visitor) {
        for (int at : all) {
            int last = slab(Math.max(xy[at + 1], xy[at + 3]));
            for (int slab = slab(Math.min(xy[at + 1], xy[at + 3])); slab <= last; slab++) {
                visitor.visit(at, slab);
            }
        }
    }

    private int slab(double y) {
        return Math.max(0, Math.min(lastSlab, (int) ((y - minY) * slabsPerUnit)));
    }

    /** Null if it cannot tell, as when some edge may be within {@code reach}, which must be more than rounding. */
    @Nullable
    Relation locate(double x, double y, double reach, Budget budget) {
        int first = starts[slab(y - reach)];
        int end = starts[slab(y + reach) + 1];
        if (edges.length == 0 || end - first > MAX_EDGES_TESTED) {
            return null;
        }
        budget.spend(8 + end - first);
        int own = slab(y);
        int crossings = 0;
        for (int k = first; k < end; k++) {
            int at = edges[k];
            int count = crossings(xy[at] - x, xy[at + 1] - y, xy[at + 2] - x, xy[at + 3] - y, reach);
            if (count == NEAR) {
                return null;
            }
            crossings += k >= starts[own] && k < starts[own + 1] ? count : 0;
        }
        return relation(crossings);
    }

    /** The same by a pass over a ring, which for a few vertices is quicker than making slabs. */
    static @Nullable Relation locate(double x, double y, double reach, Points ring) {
        int crossings = 0;
        for (int i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            int count = crossings(ring.x(before) - x, ring.y(before) - y, ring.x(i) - x, ring.y(i) - y, reach);
            if (count == NEAR) {
                return null;
            }
            crossings += count;
        }
        return relation(crossings);
    }

    private static Relation relation(int crossings) {
        return crossings % 2 == 1 ? Relation.OVERLAPPING : Relation.SEPARATE;
    }

    /** How often the ray from the origin crosses an edge, or {@link #NEAR}. Sign bits replace unpredictable branches. */
    private static int crossings(double fromX, double fromY, double toX, double toY, double reach) {
        // The distance from the edge's line, times the edge's length, which is at most the sum of its sides.
        double side = fromX * (toY - fromY) - fromY * (toX - fromX);
        long ahead = ~(positive(toY) ^ positive(side));
        if (Math.abs(side) <= reach * (Math.abs(toX - fromX) + Math.abs(toY - fromY))) {
            if (!isBeyond(fromX, toX, reach) && !isBeyond(fromY, toY, reach)) {
                return NEAR;
            }
            ahead = positive(fromX);
        }
        return (int) ((ahead & (positive(fromY) ^ positive(toY))) >>> 63);
    }

    /** Has its sign bit set if the value is above zero. */
    private static long positive(double value) {
        return Double.doubleToRawLongBits(0 - value);
    }

    private static boolean isBeyond(double from, double to, double reach) {
        return Math.min(from, to) > reach || Math.max(from, to) < -reach;
    }
}
