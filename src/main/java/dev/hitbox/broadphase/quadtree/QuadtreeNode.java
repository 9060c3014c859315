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
 * A cell of the quadtree, divided several levels deep by one counting sort. Where dividing does not pay, the node has a
 * single part.
 */
final class QuadtreeNode {
    private static final int BOXES_PER_PART = 28;

    /** 256 by 256 parts. More would make the sort write to more places than the cache holds. */
    private static final int MAX_HALVINGS = 16;

    private static final int MAX_COPIES_PER_BOX = 3;

    /** A key, and at most as much again for the tally. */
    private static final int SCRATCH_BYTES_PER_BOX = 2 * Long.BYTES;

    /** Boxes looked at to learn their mean size. */
    private static final int GLANCES = 256;

    private final SearchContext search;
    private final Budget budget;
    private final Cell whole;
    private final AxisQuantizer x;
    private final AxisQuantizer y;
    private final ChildCells parts;

    QuadtreeNode(SearchContext search, Cell whole, Budget budget) {
        this.search = search;
        this.budget = budget;
        this.whole = whole;
        x = axis(CellEntry.LATER_COLUMN, search.boxes()::minX);
        y = axis(CellEntry.LATER_ROW, search.boxes()::minY);
        long bytes = (long) SCRATCH_BYTES_PER_BOX * whole.size();
        budget.reserve(bytes);
        parts = divide(makeKeys());
        budget.release(bytes);
    }

    int parts() {
        return parts.layout().cells();
    }

    Cell part(int part) {
        return parts.get(search, part);
    }

    /** The keys of the parts' entries. */
    long[] keys() {
        return parts.keys();
    }

    /** The share of the node's region that a part covers. */
    Bounds region(int part, Bounds all) {
        Subdivision layout = parts.layout();
        int row = part / layout.columns();
        int column = part % layout.columns();
        return new Bounds(
                x.border(column, layout.levelsX(), all.minX(), all.maxX()),
                y.border(row, layout.levelsY(), all.minY(), all.maxY()),
                x.border(column + 1, layout.levelsX(), all.minX(), all.maxX()),
                y.border(row + 1, layout.levelsY(), all.minY(), all.maxY()));
    }

    void release() {
        parts.release(budget);
    }

    /** Spans the boxes that begin in this cell, since every pair that it reports has its min corner among theirs. */
    private AxisQuantizer axis(int beganEarlier, IntToDoubleFunction min) {
        return AxisQuantizer.spanning(new SortedSample(whole.size(), i -> {
            int entry = whole.entry(i);
            return (entry & beganEarlier) == 0 ? min.applyAsDouble(CellEntry.box(entry)) : Double.NaN;
        }));
    }

    private long[] makeKeys() {
        Boxes boxes = search.boxes();
        long[] keys = new long[whole.size()];
        new IndexRanges(keys.length).forEach(budget, (slice, from, to) -> {
            for (int i = from; i < to; i++) {
                int box = CellEntry.box(whole.entry(i));
                keys[i] = QuantizedAabb.of(
                        x.step(boxes.minX(box)),
                        y.step(boxes.minY(box)),
                        x.step(boxes.maxX(box)),
                        y.step(boxes.maxY(box)));
            }
        });
        return keys;
    }

    /** Takes the deepest layout that does not copy too much, provided that it saves a quarter of the tests. */
    private ChildCells divide(long[] keys) {
        for (int halvings = halvingsWanted(); halvings > 0; halvings -= 2) {
            Subdivision layout = layout(halvings, keys);
            var tally = new CellHistogram(layout, keys, budget);
            if (tally.copies() <= (long) MAX_COPIES_PER_BOX * keys.length) {
                var divided = new ChildCells(whole, keys, layout, tally, budget);
                if (divided.pairs(search) < whole.pairs() * 3 / 4) {
                    return divided;
                }
                divided.release(budget);
                break;
            }
        }
        return new ChildCells(
                whole, keys, Subdivision.UNDIVIDED, new CellHistogram(Subdivision.UNDIVIDED, keys, budget), budget);
    }

    private int halvingsWanted() {
        int halvings = 0;
        while (Quadtree.isCrowded(whole) && BOXES_PER_PART << halvings < whole.size()) {
            halvings += 2;
        }
        return Math.min(halvings, MAX_HALVINGS);
    }

    private Subdivision layout(int halvings, long[] keys) {
        long width = 0;
        long height = 0;
        for (int draw = 0; draw < Math.min(GLANCES, keys.length); draw++) {
            long key = keys[SortedSample.position(draw, keys.length)];
            width += QuantizedAabb.maxX(key) - QuantizedAabb.minX(key) + 1;
            height += QuantizedAabb.maxY(key) - QuantizedAabb.minY(key) + 1;
        }
        return Subdivision.of(
                halvings,
                x.isFlat() ? Double.MAX_VALUE : (double) width,
                y.isFlat() ? Double.MAX_VALUE : (double) height);
    }
}
