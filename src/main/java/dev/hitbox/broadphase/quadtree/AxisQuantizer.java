package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.SortedSample;
import dev.hitbox.broadphase.search.QuantizedAabb;

/**
 * Maps coordinates on one axis to the 15-bit steps of a {@link QuantizedAabb}. Those out of range are clamped, so the
 * map is monotonic for any origin and scale, even an infinite one: a poor choice costs time but never a pair.
 */
record AxisQuantizer(double origin, double stepsPerUnit) {
    static AxisQuantizer spanning(SortedSample sample) {
        double low = sample.low();
        return new AxisQuantizer(low, (QuantizedAabb.MAX + 1) / Math.abs(sample.high() - low));
    }

    int quantize(double coordinate) {
        int step = (int) ((coordinate - origin) * stepsPerUnit);
        if ((step & ~QuantizedAabb.MAX) == 0) { // Nearly always, and so cheaper than clamping.
            return step;
        }
        return step < 0 ? 0 : QuantizedAabb.MAX;
    }

    /** Whether the range has no length, so that there is nothing to divide. */
    boolean isFlat() {
        return Double.isInfinite(stepsPerUnit);
    }

    /** Where a cell begins if the range is halved {@code levels} times. The outer cells reach min and max. */
    double border(int cell, int levels, double min, double max) {
        if (cell == 0 || cell == 1 << levels) {
            return cell == 0 ? min : max;
        }
        return Math.max(min, Math.min(max, origin + (cell << (QuantizedAabb.BITS - levels)) / stepsPerUnit));
    }
}
