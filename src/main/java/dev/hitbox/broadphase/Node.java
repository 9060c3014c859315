package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.Parallel;
import java.util.function.IntConsumer;

/**
 * A cell of the quadtree, divided several levels deep by one counting sort that copies each box into every part it
 * touches. Where dividing does not pay, the node has a single part.
 */
final class Node {
    private static final int BOXES_PER_PART = 24;

    /** Beyond this the sort writes to more places than the cache holds, and two shallower sorts are quicker. */
    private static final int MOST_HALVINGS = 14;

    private static final int FIRST_OF_TWO_HALVINGS = 8;
    private static final int MOST_COPIES_PER_BOX = 3;
    private static final int BYTES_PER_COPY = Long.BYTES + Integer.BYTES;

    private final Search search;
    private final Budget budget;
    private final Cell whole;
    private final Axis x;
    private final Axis y;
    private final long[] wholeKeys;
    private final int slices;

    private Layout layout = Layout.UNDIVIDED;
    private int[] starts = {};
    private int[] entries = {};
    private long[] keys = {};

    Node(Search search, Cell whole, Budget budget) {
        this.search = search;
        this.budget = budget;
        this.whole = whole;
        Boxes boxes = search.boxes();
        x = Axis.spanning(
                new Sample(whole.size(), i -> begins(i, Entry.LATER_COLUMN) ? boxes.minX(box(i)) : Double.NaN));
        y = Axis.spanning(new Sample(whole.size(), i -> begins(i, Entry.LATER_ROW) ? boxes.minY(box(i)) : Double.NaN));
        slices = whole.size() > Quadtree.SHARED_ABOVE ? 4 : 1;
        budget.spend(16L * whole.size());
        budget.reserve((long) Long.BYTES * whole.size());
        wholeKeys = new long[whole.size()];
        forEachSlice(this::makeKeys);
        divide();
        budget.release((long) Long.BYTES * whole.size());
    }

    int parts() {
        return layout.cells();
    }

    Cell part(int part) {
        return Cell.of(search, entries, starts[part], starts[part + 1]);
    }

    long[] keys() {
        return keys;
    }

    /** The share of the node's region that a part covers. */
    Bounds region(int part, Bounds all) {
        int row = part >> layout.levelsX();
        int column = part - layout.cell(0, row);
        return new Bounds(
                x.border(column, layout.levelsX(), all.minX(), all.maxX()),
                y.border(row, layout.levelsY(), all.minY(), all.maxY()),
                x.border(column + 1, layout.levelsX(), all.minX(), all.maxX()),
                y.border(row + 1, layout.levelsY(), all.minY(), all.maxY()));
    }

    void release() {
        budget.release((long) BYTES_PER_COPY * entries.length);
    }

    private int box(int i) {
        return Entry.box(whole.entries()[whole.from() + i]);
    }

    private boolean begins(int i, int flag) {
        return (whole.entries()[whole.from() + i] & flag) == 0;
    }

    private void makeKeys(int slice) {
        Boxes boxes = search.boxes();
        for (int i = start(slice), end = start(slice + 1); i < end; i++) {
            int box = box(i);
            wholeKeys[i] = Key.of(
                    x.step(boxes.minX(box)), y.step(boxes.minY(box)), x.step(boxes.maxX(box)), y.step(boxes.maxY(box)));
        }
    }

    private void divide() {
        double width = 1;
        double height = 1;
        for (long key : wholeKeys) {
            width += Key.maxX(key) - Key.minX(key) + 1;
            height += Key.maxY(key) - Key.minY(key) + 1;
        }
        int halvings = 0;
        while (Quadtree.isCrowded(whole) && BOXES_PER_PART << halvings < whole.size()) {
            halvings += 2;
        }
        for (halvings = halvings > MOST_HALVINGS ? FIRST_OF_TWO_HALVINGS : halvings; halvings > 0; halvings -= 2) {
            if (sort(Layout.of(halvings, x.isFlat() ? 1e300 : width, y.isFlat() ? 1e300 : height))) {
                if (pays()) {
                    return;
                }
                release();
                break;
            }
        }
        sort(Layout.UNDIVIDED);
    }

    private boolean pays() {
        long pairs = 0;
        for (int part = 0; part < parts(); part++) {
            pairs += part(part).pairs();
        }
        return pairs < whole.pairs() * 3 / 4;
    }

    private boolean sort(Layout tried) {
        layout = tried;
        int[][] next = new int[slices][parts()];
        long[] copies = new long[slices];
        long most = (long) MOST_COPIES_PER_BOX * whole.size();
        forEachSlice(slice -> copies[slice] = count(slice, next[slice], most));
        long total = 0;
        for (long some : copies) {
            total += some;
        }
        budget.spend(total);
        if (total > most) {
            return false;
        }
        budget.reserve(BYTES_PER_COPY * total);
        entries = new int[(int) total];
        keys = new long[(int) total];
        starts = new int[parts() + 1];
        for (int part = 0, position = 0; part < parts(); starts[++part] = position) {
            for (int[] ofSlice : next) {
                int count = ofSlice[part];
                ofSlice[part] = position;
                position += count;
            }
        }
        forEachSlice(slice -> scatter(slice, next[slice]));
        return true;
    }

    private long count(int slice, int[] counts, long most) {
        long copies = 0;
        for (int i = start(slice), end = start(slice + 1); i < end && copies <= most; i++) {
            long key = wholeKeys[i];
            for (int row = layout.row(Key.minY(key)); row <= layout.row(Key.maxY(key)); row++) {
                for (int column = layout.column(Key.minX(key)); column <= layout.column(Key.maxX(key)); column++) {
                    counts[layout.cell(column, row)]++;
                    copies++;
                }
            }
        }
        return copies;
    }

    private void scatter(int slice, int[] next) {
        for (int i = start(slice), end = start(slice + 1); i < end; i++) {
            long key = wholeKeys[i];
            int inRow = whole.entries()[whole.from() + i];
            for (int row = layout.row(Key.minY(key)); row <= layout.row(Key.maxY(key)); row++) {
                int entry = inRow;
                for (int column = layout.column(Key.minX(key)); column <= layout.column(Key.maxX(key)); column++) {
                    int position = next[layout.cell(column, row)]++;
                    keys[position] = key;
                    entries[position] = entry;
                    entry |= Entry.LATER_COLUMN;
                }
                inRow |= Entry.LATER_ROW;
            }
        }
    }

    private int start(int slice) {
        return (int) ((long) whole.size() * slice / slices);
    }

    private void forEachSlice(IntConsumer task) {
        if (slices == 1) {
            task.accept(0);
        } else {
            Parallel.run(budget, slices, unused -> task);
        }
    }
}
