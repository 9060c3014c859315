package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.TraversalMetric;
import java.util.List;
import java.util.function.Function;

/** A fixed number of closed axis-aligned bounding boxes in one flat array. Coordinates are finite, with min ≤ max. */
public final class Boxes {
    public static final int BYTES_EACH = 4 * Double.BYTES;

    private final double[] coordinates;

    public Boxes(int size) {
        coordinates = new double[4 * size];
    }

    /** The bounds of each item, in order. */
    public static <T> Boxes of(List<T> items, Function<T, Bounds> bounds) {
        var boxes = new Boxes(items.size());
        for (int i = 0; i < items.size(); i++) {
            boxes.set(i, bounds.apply(items.get(i)));
        }
        return boxes;
    }

    public int size() {
        return coordinates.length / 4;
    }

    public void set(int i, double minX, double minY, double maxX, double maxY) {
        coordinates[4 * i] = minX;
        coordinates[4 * i + 1] = minY;
        // Adding 0 turns −0 into 0, so that no difference in overlapBit is −0.
        coordinates[4 * i + 2] = maxX + 0.0;
        coordinates[4 * i + 3] = maxY + 0.0;
    }

    public void set(int i, Bounds bounds) {
        set(i, bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY());
    }

    public double minX(int i) {
        return coordinates[4 * i];
    }

    public double minY(int i) {
        return coordinates[4 * i + 1];
    }

    public double maxX(int i) {
        return coordinates[4 * i + 2];
    }

    public double maxY(int i) {
        return coordinates[4 * i + 3];
    }

    public Bounds get(int i) {
        return new Bounds(minX(i), minY(i), maxX(i), maxY(i));
    }

    public boolean overlap(int i, Boxes others, int j) {
        return overlap(i, others.get(j));
    }

    /** 1 if two of the boxes overlap, else 0; the first is as {@link #get} gives it. It has no branch: the sign bits of four differences tell. */
    int overlapBit(Bounds one, int j) {
        long signs = Double.doubleToRawLongBits(maxX(j) - one.minX())
                | Double.doubleToRawLongBits(one.maxX() - minX(j))
                | Double.doubleToRawLongBits(maxY(j) - one.minY())
                | Double.doubleToRawLongBits(one.maxY() - minY(j));
        return (int) (~signs >>> 63);
    }

    /**
     * Moves to the front those of the first {@code count} indices whose boxes overlap one of {@code others}, and returns
     * their number. It is Lomuto's partition, without a branch.
     */
    public int partition(int[] indices, int count, Boxes others, int other) {
        Bounds region = others.get(other);
        int kept = 0;
        for (int k = 0; k < count; k++) {
            int index = indices[k];
            indices[k] = indices[kept];
            indices[kept] = index;
            kept += overlapBit(region, index);
        }
        return kept;
    }

    /** One branch in place of four, since each of the four is as likely taken as not. */
    @SuppressWarnings("ShortCircuitBoolean")
    public boolean overlap(int i, Bounds other) {
        return (minX(i) <= other.maxX())
                & (other.minX() <= maxX(i))
                & (minY(i) <= other.maxY())
                & (other.minY() <= maxY(i));
    }

    /** A lower bound on the distance or time at which a query meets box i. */
    public double lowerBound(int i, TraversalMetric metric) {
        return metric.to(minX(i), minY(i), maxX(i), maxY(i));
    }

    /** The bounds of a range that is not empty. */
    public Bounds union(int from, int to) {
        Bounds union = get(from);
        for (int i = from + 1; i < to; i++) {
            union = union.union(get(i));
        }
        return union;
    }

    public Boxes followedBy(Boxes more) {
        var both = new Boxes(size() + more.size());
        System.arraycopy(coordinates, 0, both.coordinates, 0, coordinates.length);
        System.arraycopy(more.coordinates, 0, both.coordinates, coordinates.length, more.coordinates.length);
        return both;
    }
}
