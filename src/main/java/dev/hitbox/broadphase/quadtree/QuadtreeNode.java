package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.SortedSample;
import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.broadphase.search.QuantizedAabb;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.IntToDoubleFunction;

/**
 * A quadtree node, subdivided several levels deep by one counting sort. Where subdividing does not pay, it has a single
 * child.
 */
final class QuadtreeNode {
    private static final int BOXES_PER_CHILD = 28;

    /** 256 by 256 children. More would make the sort write to more places than the cache holds. */
    private static final int MAX_SPLITS = 16;

    private static final int MAX_COPIES_PER_BOX = 3;

    /** A key, and at most as much again for the histogram. */
    private static final int SCRATCH_BYTES_PER_BOX = 2 * Long.BYTES;

    /** Boxes sampled to estimate their mean size. */
    private static final int SAMPLE_SIZE = 256;

    private final SearchContext search;
    private final Budget budget;
    private final Cell parent;
    private final AxisQuantizer x;
    private final AxisQuantizer y;
    private final ChildCells children;

    QuadtreeNode(SearchContext search, Cell parent, Budget budget) {
        this.search = search;
        this.budget = budget;
        this.parent = parent;
        x = axis(CellEntry.LATER_COLUMN, search.boxes()::minX);
        y = axis(CellEntry.LATER_ROW, search.boxes()::minY);
        long bytes = (long) SCRATCH_BYTES_PER_BOX * parent.size();
        budget.reserve(bytes);
        children = subdivide(makeKeys());
        budget.release(bytes);
    }

    int childCount() {
        return children.subdivision().cells();
    }

    Cell child(int child) {
        return children.get(search, child);
    }

    /** The keys of the children's entries. */
    long[] keys() {
        return children.keys();
    }

    /** The share of the node's region that a child covers. */
    Bounds region(int child, Bounds all) {
        Subdivision subdivision = children.subdivision();
        int row = child / subdivision.columns();
        int column = child % subdivision.columns();
        return new Bounds(
                x.border(column, subdivision.levelsX(), all.minX(), all.maxX()),
                y.border(row, subdivision.levelsY(), all.minY(), all.maxY()),
                x.border(column + 1, subdivision.levelsX(), all.minX(), all.maxX()),
                y.border(row + 1, subdivision.levelsY(), all.minY(), all.maxY()));
    }

    void release() {
        children.release(budget);
    }

    /** Spans the boxes that begin in this cell, since every pair that it reports has its min corner among theirs. */
    private AxisQuantizer axis(int beganEarlier, IntToDoubleFunction min) {
        return AxisQuantizer.spanning(new SortedSample(parent.size(), i -> {
            int entry = parent.entry(i);
            return (entry & beganEarlier) == 0 ? min.applyAsDouble(CellEntry.box(entry)) : Double.NaN;
        }));
    }

    private long[] makeKeys() {
        Boxes boxes = search.boxes();
        long[] keys = new long[parent.size()];
        new IndexRanges(keys.length).forEach(budget, (range, from, to) -> {
            for (int i = from; i < to; i++) {
                int box = CellEntry.box(parent.entry(i));
                keys[i] = QuantizedAabb.of(
                        x.quantize(boxes.minX(box)),
                        y.quantize(boxes.minY(box)),
                        x.quantize(boxes.maxX(box)),
                        y.quantize(boxes.maxY(box)));
            }
        });
        return keys;
    }

    /** Takes the deepest subdivision that does not copy too much, provided that it saves a quarter of the tests. */
    private ChildCells subdivide(long[] keys) {
        for (int splits = splitsWanted(); splits > 0; splits -= 2) {
            Subdivision subdivision = subdivision(splits, keys);
            var histogram = new CellHistogram(subdivision, keys, budget);
            if (histogram.copies() <= (long) MAX_COPIES_PER_BOX * keys.length) {
                var divided = new ChildCells(parent, keys, subdivision, histogram, budget);
                if (divided.pairs(search) < parent.pairs() * 3 / 4) {
                    return divided;
                }
                divided.release(budget);
                break;
            }
        }
        return new ChildCells(
                parent, keys, Subdivision.UNDIVIDED, new CellHistogram(Subdivision.UNDIVIDED, keys, budget), budget);
    }

    private int splitsWanted() {
        int splits = 0;
        while (Quadtree.isOverfull(parent) && BOXES_PER_CHILD << splits < parent.size()) {
            splits += 2;
        }
        return Math.min(splits, MAX_SPLITS);
    }

    private Subdivision subdivision(int splits, long[] keys) {
        long width = 0;
        long height = 0;
        for (int sample = 0; sample < Math.min(SAMPLE_SIZE, keys.length); sample++) {
            long key = keys[SortedSample.position(sample, keys.length)];
            width += QuantizedAabb.maxX(key) - QuantizedAabb.minX(key) + 1;
            height += QuantizedAabb.maxY(key) - QuantizedAabb.minY(key) + 1;
        }
        return Subdivision.of(
                splits,
                x.isFlat() ? Double.MAX_VALUE : (double) width,
                y.isFlat() ? Double.MAX_VALUE : (double) height);
    }
}
