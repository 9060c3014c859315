package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.CGAlgorithmsDD;

/** Whether a polygon's rings meet themselves or each other, decided by exact orientation tests. */
final class SelfIntersection {
    private static final int BYTES_PER_VERTEX = 64;

    /** Edges in a leaf of the BVH. Testing a few against each other is quicker than a tree down to single edges. */
    private static final int RUN = 6;

    /** Testing this many pairs of runs for each edge takes about as long as a sweep. */
    private static final int PAIRS_BEFORE_SWEEP = 32;

    private final Polygon polygon;
    private final Effort effort;

    /** Where each edge starts. Edges of no length are left out. */
    private final double[] xy;

    /** The edge that follows each in its ring. */
    private final int[] next;

    /** Ring r has the edges from {@code ringStart[r]} up to the next ring's. Ring 0 is the outer one. */
    private final int[] ringStart;

    private final EdgeBvh runs;
    private int size;
    private long pairs;
    private boolean touches;
    private boolean simple;
    private @Nullable Vec crossing;

    private SelfIntersection(Polygon polygon, Budget budget) {
        this.polygon = polygon;
        effort = new Effort(budget);
        next = new int[polygon.vertexCount()];
        xy = new double[2 * next.length];
        ringStart = new int[polygon.holes().size() + 2];
        for (int ring = 0; ring <= polygon.holes().size(); ring++) {
            add(ring == 0 ? polygon.vertices() : polygon.holes().get(ring - 1));
            ringStart[ring + 1] = size;
        }
        runs = new EdgeBvh((size + RUN - 1) / RUN, this::boundsOf);
    }

    /** Every ring must have area. */
    static SelfIntersection of(Polygon polygon, Budget budget) {
        try (var held = budget.hold((long) BYTES_PER_VERTEX * polygon.vertexCount())) {
            var search = new SelfIntersection(polygon, budget);
            search.runs.anyPairWithin(
                    search.effort,
                    (first, second) -> search.isClearedBySweep(budget) || search.runsCross(first, second));
            search.simple = !search.touches && search.holesAreInside();
            return search;
        }
    }

    /** Whether no two edges meet but neighbours at their vertex, and each hole lies in the filled area. */
    boolean isSimple() {
        return simple;
    }

    /** A point where two edges cross by more than rounding, if there is one. */
    @Nullable
    Vec crossing() {
        return crossing;
    }

    private void add(Points ring) {
        int first = size;
        for (int i = 0; i < ring.size(); i++) {
            int after = i + 1 == ring.size() ? 0 : i + 1;
            if (ring.x(i) != ring.x(after) || ring.y(i) != ring.y(after)) {
                // Adding 0 turns −0 into 0, so that no difference of two coordinates is −0.
                xy[2 * size] = ring.x(i) + 0.0;
                xy[2 * size + 1] = ring.y(i) + 0.0;
                next[size] = size + 1;
                size++;
            }
        }
        next[size - 1] = first;
    }

    private Bounds boundsOf(int run) {
        Bounds bounds = boundsOfEdge(RUN * run);
        for (int edge = RUN * run + 1; edge < end(run); edge++) {
            bounds = bounds.union(boundsOfEdge(edge));
        }
        return bounds;
    }

    /** Once the BVH has been slow, as long slanting edges make it, tries to show by a sweep that no edges meet. */
    private boolean isClearedBySweep(Budget budget) {
        return ++pairs == (long) PAIRS_BEFORE_SWEEP * size && !EdgeSweep.anyMeet(xy, next, size, budget);
    }

    private boolean runsCross(int first, int second) {
        effort.add(RUN * RUN);
        for (int i = RUN * first; i < end(first); i++) {
            Bounds box = boundsOfEdge(i);
            for (int j = Math.max(RUN * second, i + 1), end = end(second); j < end; j++) {
                long apart = outside(x(j), x(next[j]), box.minX(), box.maxX())
                        | outside(y(j), y(next[j]), box.minY(), box.maxY());
                if (apart >= 0 && crosses(i, j)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Negative if both numbers are beyond one end of a range. Sign bits tell, in place of unpredictable branches. */
    private static long outside(double a, double b, double min, double max) {
        return (Double.doubleToRawLongBits(a - min) & Double.doubleToRawLongBits(b - min))
                | (Double.doubleToRawLongBits(max - a) & Double.doubleToRawLongBits(max - b));
    }

    private boolean crosses(int a, int b) {
        if (next[a] == b || next[b] == a) {
            touches |= doublesBack(next[a] == b ? a : b);
            return false;
        }
        if (side(a, b) * side(a, next[b]) > 0 || side(b, a) * side(b, next[a]) > 0) {
            return false;
        }
        touches = true;
        double startOfA = offset(b, a);
        double endOfA = offset(b, next[a]);
        double nearest = Math.min(
                Math.min(Math.abs(startOfA), Math.abs(endOfA)),
                Math.min(Math.abs(offset(a, b)), Math.abs(offset(a, next[b]))));
        if (nearest
                > Arrangement.SNAP.at(
                        Math.max(boundsOfEdge(a).magnitude(), boundsOfEdge(b).magnitude()))) {
            crossing = vertex(a).plus(direction(a), startOfA / (startOfA - endOfA));
        }
        return crossing != null;
    }

    private boolean doublesBack(int edge) {
        int after = next[edge];
        return direction(edge).dot(direction(after)) < 0 && side(edge, next[after]) == 0;
    }

    /** Whether each hole lies in the filled area. For rings that meet nowhere, the winding number of one vertex tells. */
    private boolean holesAreInside() {
        int holes = polygon.holes().size();
        if (holes == 0) {
            return true;
        }
        var signs = new int[holes + 1];
        Arrays.setAll(
                signs,
                ring -> (ring == 0
                                ? polygon.vertices().signedArea() > 0
                                : polygon.holes().get(ring - 1).signedArea() < 0)
                        ? 1
                        : -1);
        return IntStream.rangeClosed(1, holes).allMatch(hole -> windingNumber(hole, signs) == 1);
    }

    /** Of a ring's first vertex in all the other rings, where the outer one counts 1 and each hole −1. */
    private int windingNumber(int ring, int[] signs) {
        int vertex = ringStart[ring];
        double y = y(vertex);
        var winding = new int[1];
        runs.anyNear(new Bounds(x(vertex), y, Double.POSITIVE_INFINITY, y), effort, run -> {
            for (int edge = RUN * run; edge < end(run); edge++) {
                int rise = (y(next[edge]) > y ? 1 : 0) - (y(edge) > y ? 1 : 0);
                if (rise != 0 && side(edge, vertex) == rise && ringOf(edge) != ring) {
                    winding[0] += rise * signs[ringOf(edge)];
                }
            }
            return false;
        });
        return winding[0];
    }

    private int ringOf(int edge) {
        int found = Arrays.binarySearch(ringStart, edge);
        return found >= 0 ? found : -found - 2;
    }

    /** 1 if the vertex is left of the edge's line, −1 if right, 0 if on it. */
    private int side(int edge, int vertex) {
        int end = next[edge];
        return CGAlgorithmsDD.orientationIndex(x(edge), y(edge), x(end), y(end), x(vertex), y(vertex));
    }

    /** The signed distance of a vertex from an edge's line. */
    private double offset(int edge, int vertex) {
        return direction(edge).unit().cross(vertex(vertex).minus(vertex(edge)));
    }

    private Bounds boundsOfEdge(int edge) {
        return Bounds.between(x(edge), y(edge), x(next[edge]), y(next[edge]));
    }

    private int end(int run) {
        return Math.min(size, RUN * (run + 1));
    }

    private Vec direction(int edge) {
        return vertex(next[edge]).minus(vertex(edge));
    }

    private Vec vertex(int edge) {
        return new Vec(x(edge), y(edge));
    }

    private double x(int edge) {
        return xy[2 * edge];
    }

    private double y(int edge) {
        return xy[2 * edge + 1];
    }
}
