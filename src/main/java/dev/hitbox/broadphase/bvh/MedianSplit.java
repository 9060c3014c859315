package dev.hitbox.broadphase.bvh;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.SortedSample;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Top-down {@link Bvh} construction: each range of boxes is split at its median, on the axis of greatest spread. */
final class MedianSplit {
    /** Boxes sampled to choose an axis. Few enough to be cheap, and to miss most outliers. */
    private static final int SAMPLE_SIZE = 12;

    private final double[][] axes;
    private final int[] order;
    private final Budget budget;
    private final Reservation held;
    private int samples;

    private MedianSplit(int dimensions, int size, Budget budget) {
        held = budget.hold((long) Double.BYTES * dimensions * size);
        this.axes = new double[dimensions][size];
        this.order = new int[size];
        this.budget = budget;
    }

    /** The numbers below {@code size}, ordered by their boxes' centres. The caller reserves the result. */
    static int[] of(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        return new MedianSplit(2, size, budget).sort(boxes, boxAt);
    }

    /** The same with width and height as two more axes. */
    static int[] byCentreAndSize(Boxes boxes, Budget budget) {
        var sorter = new MedianSplit(4, boxes.size(), budget);
        Arrays.setAll(sorter.axes[2], i -> boxes.maxX(i) - boxes.minX(i));
        Arrays.setAll(sorter.axes[3], i -> boxes.maxY(i) - boxes.minY(i));
        return sorter.sort(boxes, i -> i);
    }

    private int[] sort(Boxes boxes, IntUnaryOperator boxAt) {
        for (int i = 0; i < order.length; i++) {
            int box = boxAt.applyAsInt(i);
            axes[0][i] = boxes.minX(box) + boxes.maxX(box);
            axes[1][i] = boxes.minY(box) + boxes.maxY(box);
            order[i] = i;
        }
        split(0, order.length);
        held.close();
        return order;
    }

    private void split(int from, int to) {
        if (!Bvh.isLeaf(from, to)) {
            int middle = Bvh.middle(from, to);
            quickselect(widestAxis(from, to), from, to - 1, middle);
            split(from, middle);
            split(middle, to);
        }
    }

    private double[] widestAxis(int from, int to) {
        double[] widest = axes[0];
        double greatest = 0;
        for (double[] axis : axes) {
            double spread = spread(axis, from, to);
            if (spread > greatest) {
                widest = axis;
                greatest = spread;
            }
        }
        return widest;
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
        for (double[] axis : axes) {
            double value = axis[i];
            axis[i] = axis[j];
            axis[j] = value;
        }
        int index = order[i];
        order[i] = order[j];
        order[j] = index;
    }
}
