package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import java.util.Arrays;

/** Linear constraints on the moves of a placement, in flat arrays: {@code normal · (move b − move a) ≥ offset}. */
final class HalfPlanes implements AutoCloseable {
    /** Two slots and four numbers, and the solvers' two numbers. */
    private static final int BYTES_EACH = 2 * Integer.BYTES + 6 * Double.BYTES;

    private final Budget budget;
    private int[] slots = {};
    private double[] numbers = {};
    private int size;

    HalfPlanes(Budget budget) {
        this.budget = budget;
    }

    /** The {@code margin} is what an iterative solver aims beyond the offset, so as to pass it in finite time. */
    void add(int a, int b, Vec normal, double offset, double margin) {
        if (2 * size == slots.length) {
            int capacity = 2 * size + 16;
            budget.reserve((long) BYTES_EACH * (capacity - size));
            slots = Arrays.copyOf(slots, 2 * capacity);
            numbers = Arrays.copyOf(numbers, 4 * capacity);
        }
        slots[2 * size] = 2 * a;
        slots[2 * size + 1] = 2 * b;
        numbers[4 * size] = normal.x();
        numbers[4 * size + 1] = normal.y();
        numbers[4 * size + 2] = offset;
        numbers[4 * size + 3] = margin;
        size++;
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    double margin(int k) {
        return numbers[4 * k + 3];
    }

    /** The left side of constraint k for a vector of moves. */
    double dot(int k, double[] moves) {
        int a = slots[2 * k];
        int b = slots[2 * k + 1];
        return numbers[4 * k] * (moves[b] - moves[a]) + numbers[4 * k + 1] * (moves[b + 1] - moves[a + 1]);
    }

    /** Positive if constraint k does not hold. */
    double violation(int k, double[] moves) {
        return numbers[4 * k + 2] - dot(k, moves);
    }

    /** Adds a multiple of constraint k's gradient to a vector of moves, whose last slot stays at zero. */
    void push(int k, double amount, double[] moves) {
        int a = slots[2 * k];
        int b = slots[2 * k + 1];
        double x = amount * numbers[4 * k];
        double y = amount * numbers[4 * k + 1];
        moves[a] -= x;
        moves[a + 1] -= y;
        if (b < moves.length - 2) {
            moves[b] += x;
            moves[b + 1] += y;
        }
    }

    /** The squared length of constraint k's gradient: 2, or 1 if b is the fixed slot. */
    int movableEnds(int k, double[] moves) {
        return slots[2 * k + 1] < moves.length - 2 ? 2 : 1;
    }

    @Override
    public void close() {
        budget.release((long) BYTES_EACH * slots.length / 2);
    }
}
