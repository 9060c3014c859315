package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.CGAlgorithmsDD;

/**
 * Decides whether any two edges of some rings meet, other than neighbours at their vertex. It is the sweep of Shamos and
 * Hoey, in the order of x and then y, and takes O(n log n) even where the boxes of all the edges overlap.
 */
final class EdgeSweep {
    private static final int BYTES_PER_VERTEX = 96;

    private final double[] xy;
    private final int[] next;

    /** The edges that the sweep line crosses, from the lowest. The order is sound until two of them meet. */
    private final TreeSet<Integer> active = new TreeSet<>(this::compareEdges);

    private EdgeSweep(double[] xy, int[] next) {
        this.xy = xy;
        this.next = next;
    }

    /** Edge i goes from vertex i to vertex {@code next[i]}, and has a length. No coordinate is −0. */
    static boolean anyMeet(double[] xy, int[] next, int size, Budget budget) {
        try (var held = budget.hold((long) BYTES_PER_VERTEX * size)) {
            return new EdgeSweep(xy, next).sweep(size, budget);
        }
    }

    private boolean sweep(int size, Budget budget) {
        var previous = new int[size];
        IntStream.range(0, size).forEach(edge -> previous[next[edge]] = edge);
        Comparator<Integer> order = this::compareVertices;
        List<Integer> vertices = IntStream.range(0, size).boxed().sorted(order).toList();
        for (int k = 0; k < size; k++) {
            budget.spend(256);
            int vertex = vertices.get(k);
            if (k > 0 && compareVertices(vertices.get(k - 1), vertex) == 0) {
                return true;
            }
            int[] edges = {previous[vertex], vertex};
            for (int edge : edges) {
                if (last(edge) == vertex && active.remove(edge) && meet(active.lower(edge), active.higher(edge))) {
                    return true;
                }
            }
            for (int edge : edges) {
                if (first(edge) == vertex
                        && (!active.add(edge) || meet(edge, active.lower(edge)) || meet(edge, active.higher(edge)))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** For two active edges, which overlap if they are collinear. */
    private boolean meet(@Nullable Integer a, @Nullable Integer b) {
        if (a == null || b == null) {
            return false;
        }
        if (next[a] == b || next[b] == a) {
            return side(a, b) == 0 && side(a, next[b]) == 0;
        }
        return side(a, b) * side(a, next[b]) <= 0 && side(b, a) * side(b, next[a]) <= 0;
    }

    /** By where the edge that starts later begins or, if that is on the other, ends. */
    private int compareEdges(int a, int b) {
        if (compareVertices(first(a), first(b)) < 0) {
            return -compareEdges(b, a);
        }
        int start = side(b, first(a));
        return start != 0 ? start : side(b, last(a));
    }

    private int compareVertices(int a, int b) {
        int byX = Double.compare(xy[2 * a], xy[2 * b]);
        return byX != 0 ? byX : Double.compare(xy[2 * a + 1], xy[2 * b + 1]);
    }

    private int first(int edge) {
        return compareVertices(edge, next[edge]) < 0 ? edge : next[edge];
    }

    private int last(int edge) {
        return edge + next[edge] - first(edge);
    }

    /** 1 if the vertex is above the edge's line, −1 if below, 0 if on it. */
    private int side(int edge, int vertex) {
        int from = 2 * first(edge);
        int to = 2 * last(edge);
        return CGAlgorithmsDD.orientationIndex(
                xy[from], xy[from + 1], xy[to], xy[to + 1], xy[2 * vertex], xy[2 * vertex + 1]);
    }
}
