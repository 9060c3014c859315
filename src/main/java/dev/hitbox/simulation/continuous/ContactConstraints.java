package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** One step's resting contacts in flat arrays. Each limits the speed at which two things close along a normal. */
final class ContactConstraints {
    /** Stands for a wall or an obstacle as the second party. */
    static final int GROUND = -1;

    /** Bodies that do not overlap have at most three contacts each on average; a tangle's are left out. */
    private static final int MAX_PER_BODY = 8;

    /** Covers the solver's arrays too. */
    private static final int BYTES_EACH = 96;

    private static final int STRIDE = 6;
    private static final int NX = 0;
    private static final int NY = 1;
    private static final int ALLOWED = 2;
    private static final int MASS = 3;
    private static final int YIELD_A = 4;
    private static final int YIELD_B = 5;

    private final Bodies bodies;
    private final Budget budget;
    private int[] parties = {};
    private double[] table = {};
    private int size;

    ContactConstraints(Bodies bodies, Budget budget) {
        this.bodies = bodies;
        this.budget = budget;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** The normal points from a to b, and {@code allowed} is the closing speed that just takes up the gap. */
    void add(int a, int b, double nx, double ny, double allowed) {
        if (b != GROUND && size >= MAX_PER_BODY * bodies.count) {
            return;
        }
        if (2 * size == parties.length) {
            grow(2 * size + 16);
        }
        parties[2 * size] = a;
        parties[2 * size + 1] = b;
        int at = STRIDE * size++;
        table[at + NX] = nx;
        table[at + NY] = ny;
        table[at + ALLOWED] = allowed;
        table[at + YIELD_A] = b == GROUND ? 1 : bodies.inverseMassShare(a, b);
        table[at + YIELD_B] = b == GROUND ? 0 : bodies.inverseMassShare(b, a);
        table[at + MASS] = bodies.mass[a] * table[at + YIELD_A];
    }

    void retain(IntPredicate wanted) {
        int kept = 0;
        for (int k = 0; k < size; k++) {
            if (wanted.test(k)) {
                System.arraycopy(parties, 2 * k, parties, 2 * kept, 2);
                System.arraycopy(table, STRIDE * k, table, STRIDE * kept++, STRIDE);
            }
        }
        size = kept;
    }

    private void grow(int capacity) {
        budget.reserve((long) BYTES_EACH * (capacity - size));
        parties = Arrays.copyOf(parties, 2 * capacity);
        table = Arrays.copyOf(table, STRIDE * capacity);
    }

    int a(int k) {
        return parties[2 * k];
    }

    int b(int k) {
        return parties[2 * k + 1];
    }

    double nx(int k) {
        return table[STRIDE * k + NX];
    }

    double ny(int k) {
        return table[STRIDE * k + NY];
    }

    /** The impulse that changes the closing speed by 1. */
    double mass(int k) {
        return table[STRIDE * k + MASS];
    }

    double closing(int k) {
        int a = a(k);
        return b(k) == GROUND
                ? bodies.vx[a] * nx(k) + bodies.vy[a] * ny(k)
                : bodies.closingSpeed(a, b(k), nx(k), ny(k));
    }

    /** How much faster than allowed the contact closes. */
    double excess(int k) {
        return closing(k) - table[STRIDE * k + ALLOWED];
    }

    /** Takes that much off the closing speed. */
    void relieve(int k, double speed) {
        bodies.addVelocity(a(k), nx(k), ny(k), -speed * table[STRIDE * k + YIELD_A]);
        if (b(k) != GROUND) {
            bodies.addVelocity(b(k), nx(k), ny(k), speed * table[STRIDE * k + YIELD_B]);
        }
    }
}
