package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import java.util.function.IntToDoubleFunction;

/**
 * A cell of the quadtree, divided several levels deep by one counting sort. Where dividing does not pay, the node has a
 * single part.
 */
final class Node {
    private static final int BOXES_PER_PART = 28;

    /** 256 by 256 parts. More would make the sort write to more places than the cache holds. */
    private static final int MOST_HALVINGS = 16;

    private static final int MOST_COPIES_PER_BOX = 3;

    /** A key, and at most as much again for the tally. */
    private static final int SCRATCH_BYTES_PER_BOX = 2 * Long.BYTES;

    /** Boxes looked at to learn their mean size. */
    private static final int GLANCES = 256;

    private final Search search;
    private final Budget budget;
    private final Cell whole;
    private final Axis x;
    private final Axis y;
    private final Parts parts;

    Node(Search search, Cell whole, Budget budget) {
        this.search = search;
        this.budget = budget;
        this.whole = whole;
        x = axis(Entry.LATER_COLUMN, search.boxes()::minX);
        y = axis(Entry.LATER_ROW, search.boxes()::minY);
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
        Layout layout = parts.layout();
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
    private Axis axis(int beganEarlier, IntToDoubleFunction min) {
        return Axis.spanning(new Sample(whole.size(), i -> {
            int entry = whole.entry(i);
            return (entry & beganEarlier) == 0 ? min.applyAsDouble(Entry.box(entry)) : Double.NaN;
        }));
    }

    private long[] makeKeys() {
        Boxes boxes = search.boxes();
        long[] keys = new long[whole.size()];
        new Slices(keys.length).forEach(budget, (slice, from, to) -> {
            for (int i = from; i < to; i++) {
                int box = Entry.box(whole.entry(i));
                keys[i] = Key.of(
                        x.step(boxes.minX(box)),
                        y.step(boxes.minY(box)),
                        x.step(boxes.maxX(box)),
                        y.step(boxes.maxY(box)));
            }
        });
        return keys;
    }

    /** Takes the deepest layout that does not copy too much, provided that it saves a quarter of the tests. */
    private Parts divide(long[] keys) {
        for (int halvings = halvingsWanted(); halvings > 0; halvings -= 2) {
            Layout layout = layout(halvings, keys);
            var tally = new Tally(layout, keys, budget);
            if (tally.copies() <= (long) MOST_COPIES_PER_BOX * keys.length) {
                var divided = new Parts(whole, keys, layout, tally, budget);
                if (divided.pairs(search) < whole.pairs() * 3 / 4) {
                    return divided;
                }
                divided.release(budget);
                break;
            }
        }
        return new Parts(whole, keys, Layout.UNDIVIDED, new Tally(Layout.UNDIVIDED, keys, budget), budget);
    }

    private int halvingsWanted() {
        int halvings = 0;
        while (Quadtree.isCrowded(whole) && BOXES_PER_PART << halvings < whole.size()) {
            halvings += 2;
        }
        return Math.min(halvings, MOST_HALVINGS);
    }

    private Layout layout(int halvings, long[] keys) {
        long width = 0;
        long height = 0;
        for (int draw = 0; draw < Math.min(GLANCES, keys.length); draw++) {
            long key = keys[Sample.position(draw, keys.length)];
            width += Key.maxX(key) - Key.minX(key) + 1;
            height += Key.maxY(key) - Key.minY(key) + 1;
        }
        return Layout.of(
                halvings,
                x.isFlat() ? Double.MAX_VALUE : (double) width,
                y.isFlat() ? Double.MAX_VALUE : (double) height);
    }
}
