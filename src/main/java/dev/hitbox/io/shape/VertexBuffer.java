package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import java.util.Arrays;

/** Gathers the rings of one shape after another, within the limit on a shape's vertices. */
public final class VertexBuffer {
    /** In this buffer, and in the ring that is copied from it. */
    private static final int BYTES_PER_COORDINATE = 16;

    private final Budget budget;
    private double[] xy = new double[0];
    private int length;
    private int inShape;
    private boolean closed;

    public VertexBuffer(Budget budget) {
        this.budget = budget;
    }

    public void startShape() {
        length = 0;
        inShape = 0;
        closed = false;
    }

    /** Counts vertices that are not added here, such as those of a compound's other parts. */
    public void count(int vertices) {
        inShape += vertices;
        budget.requireVerticesFit(inShape);
    }

    public void add(double x, double y) {
        count(1);
        append(x, y);
    }

    /** For a format whose rings end with their first vertex again. That repeat does not count. */
    public void addToClosedRing(double x, double y) {
        boolean closes = !closed && length >= 6 && x == xy[0] && y == xy[1];
        closed |= closes;
        count(closes ? 0 : 1);
        append(x, y);
    }

    private void append(double x, double y) {
        if (length == xy.length) {
            int capacity = Math.max(64, 2 * length);
            budget.reserve((long) BYTES_PER_COORDINATE * (capacity - length));
            xy = Arrays.copyOf(xy, capacity);
        }
        xy[length++] = x;
        xy[length++] = y;
    }

    /** The vertices added since the last ring. An empty one counts as a vertex, so that rings are limited too. */
    public Points takeRing() {
        count(length == 0 ? 1 : 0);
        Points ring = Points.of(Arrays.copyOf(xy, length));
        length = 0;
        closed = false;
        return ring;
    }
}
