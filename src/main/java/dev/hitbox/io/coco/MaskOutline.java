package dev.hitbox.io.coco;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.coco.RunLengthMask.Span;
import dev.hitbox.query.DisjointSets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Traces the exact outline of a mask's pixels, as a polygon for each 4-connected component, without visiting the pixels.
 *
 * <p>The corners of a component's spans cancel wherever its outline does not turn. Those that are left pair off along
 * each column into its vertical edges, and along each row into its horizontal ones.
 * Where two of its pixels meet only at a corner, the outline passes twice, each time round one
 * of the clear pixels, so that no ring touches itself.
 */
final class MaskOutline {
    private static final int BYTES_PER_SPAN = 512;
    private static final int WORK_PER_SPAN = 1000;

    /** @param sign 1 at a span's top left and bottom right, and −1 at its other corners */
    private record Corner(int component, int x, int y, int sign) {}

    private static final Comparator<Corner> BY_COLUMN = (a, b) -> a.component != b.component
            ? Integer.compare(a.component, b.component)
            : a.x != b.x ? Integer.compare(a.x, b.x) : Integer.compare(a.y, b.y);

    private MaskOutline() {}

    /** The spans are in the order of the runs. Without any, this is the empty shape. */
    static Shape of(List<Span> spans, Budget budget) {
        budget.spend((long) WORK_PER_SPAN * spans.size());
        budget.reserve((long) BYTES_PER_SPAN * spans.size());
        List<Corner> corners = corners(spans, components(spans));
        budget.requireVerticesFit(corners.size());
        List<Shape> parts = polygons(corners, rowPartners(corners));
        budget.release((long) BYTES_PER_SPAN * spans.size());
        return parts.size() == 1 ? parts.get(0) : Compound.ofDisjoint(parts);
    }

    /** Joins each span to those of the column before that share a side with it. */
    private static DisjointSets components(List<Span> spans) {
        var components = new DisjointSets(spans.size());
        int behind = 0;
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            while (spans.get(behind).right() < span.left()
                    || (spans.get(behind).right() == span.left()
                            && spans.get(behind).bottom() <= span.top())) {
                behind++;
            }
            for (int k = behind;
                    spans.get(k).right() == span.left() && spans.get(k).top() < span.bottom();
                    k++) {
                components.union(k, i);
            }
        }
        return components;
    }

    /** The vertices, sorted so that 2k and 2k + 1 are the ends of a vertical edge. */
    private static List<Corner> corners(List<Span> spans, DisjointSets components) {
        var all = new ArrayList<Corner>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            int component = components.find(i);
            all.add(new Corner(component, span.left(), span.top(), 1));
            all.add(new Corner(component, span.left(), span.bottom(), -1));
            all.add(new Corner(component, span.right(), span.top(), -1));
            all.add(new Corner(component, span.right(), span.bottom(), 1));
        }
        all.sort(BY_COLUMN);
        var turns = new ArrayList<Corner>();
        for (Corner corner : all) {
            Corner last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
            if (last != null && last.sign != corner.sign && BY_COLUMN.compare(last, corner) == 0) {
                turns.remove(turns.size() - 1);
            } else {
                turns.add(corner);
            }
        }
        return turns;
    }

    /**
     * For each vertex, the other end of its horizontal edge. Of two vertices in one place, the first ends the edge from
     * above, and so turns toward the clear pixel that is above: to the right if the sign is 1.
     */
    private static int[] rowPartners(List<Corner> corners) {
        int[] byRow = IntStream.range(0, corners.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(i -> corners.get(i).component)
                        .thenComparingInt(i -> corners.get(i).y)
                        .thenComparingInt(i -> corners.get(i).x)
                        .thenComparingInt(i -> -corners.get(i).sign * i))
                .mapToInt(i -> i)
                .toArray();
        var partners = new int[byRow.length];
        for (int k = 0; k < byRow.length; k++) {
            partners[byRow[k]] = byRow[k ^ 1];
        }
        return partners;
    }

    /** A component's first vertex is its leftmost, so its first ring is the outer one. */
    private static List<Shape> polygons(List<Corner> corners, int[] rowPartners) {
        var polygons = new ArrayList<Shape>();
        var rings = new ArrayList<Points>();
        var visited = new boolean[corners.size()];
        for (int start = 0; start < corners.size(); start++) {
            var ring = new ArrayList<Vec>();
            for (int at = start; !visited[at]; at = ring.size() % 2 == 1 ? rowPartners[at] : at ^ 1) {
                visited[at] = true;
                ring.add(new Vec(corners.get(at).x, corners.get(at).y));
            }
            if (!ring.isEmpty()) {
                rings.add(Points.of(ring));
            }
            if (start + 1 == corners.size() || corners.get(start + 1).component != corners.get(start).component) {
                polygons.add(new Polygon(rings.get(0), List.copyOf(rings.subList(1, rings.size()))));
                rings.clear();
            }
        }
        return polygons;
    }
}
