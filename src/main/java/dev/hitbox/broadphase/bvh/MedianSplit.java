package dev.hitbox.broadphase.bvh;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.SortedSample;
import dev.hitbox.budget.Budget;
import java.util.function.IntUnaryOperator;

/** Top-down {@link Bvh} construction: each range of boxes is split at its median centre, along its longer axis. */
final class MedianSplit {
    /** Centres sampled to choose an axis. Few enough to be cheap, and to miss most outliers. */
    private static final int SAMPLE_SIZE = 12;

    private final double[] xs;
    private final double[] ys;
    private final int[] order;
    private final Budget budget;
    private int samples;

    private MedianSplit(int size, Budget budget) {
        this.xs = new double[size];
        this.ys = new double[size];
        this.order = new int[size];
        this.budget = budget;
    }

    /** The numbers below {@code size}, ordered by the boxes that they stand for. The caller reserves the result. */
    static int[] of(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        long bytes = 2L * Double.BYTES * size;
        budget.reserve(bytes);
        var sorter = new MedianSplit(size, budget);
        for (int i = 0; i < size; i++) {
            int box = boxAt.applyAsInt(i);
            sorter.xs[i] = boxes.minX(box) + boxes.maxX(box);
            sorter.ys[i] = boxes.minY(box) + boxes.maxY(box);
            sorter.order[i] = i;
        }
        sorter.split(0, size);
        budget.release(bytes);
        return sorter.order;
    }

    private void split(int from, int to) {
        if (!Bvh.isLeaf(from, to)) {
            int middle = Bvh.middle(from, to);
            quickselect(spread(xs, from, to) >= spread(ys, from, to) ? xs : ys, from, to - 1, middle);
            split(from, middle);
            split(middle, to);
        }
    }

    private static double spread(double[] values, int from, int to) {
        double min = values[from];
        double max = min;
        for (int i = to - 1, stride = (to - from) / SAMPLE_SIZE + 1; i > from; i -= stride) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        return max - min;
    }

    /** Quickselect with Hoare's partition, which stays linear when many values are equal. Both ends are inclusive. */
    private void quickselect(double[] values, int low, int high, int rank) {
        while (low < high) {
            budget.spend(high - low);
            double pivot = values[low + SortedSample.position(samples++, high - low + 1)];
            int i = low;
            int j = high;
            while (i <= j) {
                while (values[i] < pivot) {
                    i++;
                }
                while (values[j] > pivot) {
                    j--;
                }
                if (i <= j) {
                    swap(i++, j--);
                }
            }
            low = j < rank ? i : low;
            high = rank < i ? j : high;
        }
    }

    private void swap(int i, int j) {
        double x = xs[i];
        xs[i] = xs[j];
        xs[j] = x;
        double y = ys[i];
        ys[i] = ys[j];
        ys[j] = y;
        int index = order[i];
        order[i] = order[j];
        order[j] = index;
    }
}
