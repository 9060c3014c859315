package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.request.WarmStart;
import java.util.Arrays;

/** The forces of the loaded contacts between two ticks, in flat arrays, in the order of their pieces' ids. */
final class ForceCache {
    private static final int BYTES_EACH = Long.BYTES + 3 * Double.BYTES;

    private final Budget budget;
    private long[] keys = new long[0];
    private double[] forces = new double[0];
    private int size;
    private int cursor;

    ForceCache(Budget budget) {
        this.budget = budget;
    }

    void clear() {
        size = 0;
        cursor = 0;
    }

    void rewind() {
        cursor = 0;
    }

    /** Keys must be added in ascending order. */
    void add(long key, double first, double second, double friction) {
        if (size == keys.length) {
            int more = size / 2 + 8;
            budget.reserve((long) BYTES_EACH * more);
            keys = Arrays.copyOf(keys, size + more);
            forces = Arrays.copyOf(forces, 3 * (size + more));
        }
        keys[size] = key;
        forces[3 * size] = first + 0.0;
        forces[3 * size + 1] = second + 0.0;
        forces[3 * size + 2] = friction + 0.0;
        size++;
    }

    /** Whether there is an entry for a key, which must not be below the last one asked for. */
    boolean seek(long key) {
        while (cursor < size && keys[cursor] < key) {
            cursor++;
        }
        return cursor < size && keys[cursor] == key;
    }

    /** Gives a contact the impulses of the entry that was just found. */
    void resume(ContactConstraint contact, double substep) {
        contact.resume(
                forces[3 * cursor] * substep, forces[3 * cursor + 1] * substep, forces[3 * cursor + 2] * substep);
    }

    void copyFoundTo(ForceCache other) {
        other.add(keys[cursor], forces[3 * cursor], forces[3 * cursor + 1], forces[3 * cursor + 2]);
    }

    int size() {
        return size;
    }

    WarmStart.ContactForces get(int i) {
        return new WarmStart.ContactForces(
                Pair.first(keys[i]), Pair.second(keys[i]), forces[3 * i], forces[3 * i + 1], forces[3 * i + 2]);
    }
}
