package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.Arrays;

/** Thins out identical shapes. Ties go to the lowest index, so a query for k hits never returns copy k + 1. */
final class Duplicates {
    private static final long GOLDEN_RATIO_64 = 0x9E3779B97F4A7C15L;

    private Duplicates() {}

    /**
     * The rising rows, less most copies beyond the first few of each shape. A slot of the hash table holds one shape
     * and its count, and another shape takes it over only from one without copies: a collision costs time later, never
     * a shape.
     */
    static int[] keepFirst(int copies, Scene scene, int[] rows, Budget budget) {
        if (copies >= rows.length) {
            return rows;
        }
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(rows.length);
        long bytes = ((2L * Integer.BYTES) << bits) + (long) Integer.BYTES * rows.length;
        budget.reserve(bytes);
        var firsts = new int[1 << bits];
        var counts = new int[1 << bits];
        var kept = new int[rows.length];
        int size = 0;
        for (int row : rows) {
            budget.spend(8);
            int slot = (int) (hash(scene.bounds(row)) >>> (Long.SIZE - bits));
            boolean copy = counts[slot] > 0 && scene.shape(firsts[slot]).equals(scene.shape(row));
            if (copy) {
                counts[slot]++;
            } else if (counts[slot] <= 1) {
                firsts[slot] = row;
                counts[slot] = 1;
            }
            if (!copy || counts[slot] <= copies) {
                kept[size++] = row;
            }
        }
        budget.release(bytes);
        return Arrays.copyOf(kept, size);
    }

    private static long hash(Bounds bounds) {
        return mix(mix(mix(mix(0, bounds.minX()), bounds.minY()), bounds.maxX()), bounds.maxY());
    }

    private static long mix(long hash, double value) {
        return (Long.rotateLeft(hash, 32) ^ Double.hashCode(value)) * GOLDEN_RATIO_64;
    }
}
