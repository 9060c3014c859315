package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.SortedSample;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/**
 * A region quadtree that holds a box in every leaf it touches. It is searched depth first while it is built, so only
 * the {@link Node nodes} on one path exist at a time.
 *
 * @param isGrid whether the root is divided at once into a fine uniform grid
 */
record Quadtree(Search search, boolean isGrid) {
    /** A cell with more boxes shares its children between cores. Their narrow phase goes with them, so it pays early. */
    private static final int MIN_SHARED_BOXES = 5000;

    private static final int BOXES_PER_LEAF = 28;
    private static final int BOXES_PER_GRID_CELL = 4;

    /** The cost of subdividing a cell, in quantized tests per box. */
    private static final int SUBDIVISION_COST = 48;

    /** The cost of a search through a BVH, in quantized tests per box. */
    private static final int BVH_COST = 512;

    /** Nodes on a path, each several levels deep. The limit keeps memory in proportion to the boxes. */
    private static final int MAX_DEPTH = 6;

    /** 256 by 256 children. More would make the sort write to more places than the cache holds. */
    private static final int MAX_SPLITS = 16;

    void findPairs(PairTester tester) {
        try (var entries = tester.budget().hold((long) Integer.BYTES * search.size())) {
            descend(Cell.ofAll(search), 1, tester);
        }
    }

    private void descend(Cell cell, int depth, PairTester tester) {
        try (var node = new Node(search, cell, splits(cell, depth), tester.budget())) {
            tester.forEach(node.childCount(), cell.size() > MIN_SHARED_BOXES, (own, index) -> {
                Cell child = node.child(index);
                if (!isLeaf(node, child, depth)) {
                    descend(child, depth + 1, own);
                } else if (child.exceedsTestsPerBox(BVH_COST)) {
                    own.testByBvh(child);
                } else {
                    own.testAll(child, node.children.keys);
                }
            });
        }
    }

    private static boolean isLeaf(Node node, Cell child, int depth) {
        return !child.exceedsTestsPerBox(SUBDIVISION_COST) || node.childCount() == 1 || depth == MAX_DEPTH;
    }

    /** How many times to halve a cell, on both axes together. */
    private int splits(Cell cell, int depth) {
        boolean isGridRoot = isGrid && depth == 1;
        int splits = 0;
        while ((isGridRoot || cell.exceedsTestsPerBox(SUBDIVISION_COST))
                && splits < MAX_SPLITS
                && (isGridRoot ? BOXES_PER_GRID_CELL : BOXES_PER_LEAF) << splits < cell.size()) {
            splits += 2;
        }
        return splits;
    }

    /** Visits the leaves; of a grid, only those that hold a box. */
    void listCells(Budget budget, Consumer<Bounds> cells) {
        try (var entries = budget.hold((long) Integer.BYTES * search.size())) {
            listCells(Cell.ofAll(search), search.boxes().union(0, search.size()), 1, budget, cells);
        }
    }

    private void listCells(Cell cell, Bounds region, int depth, Budget budget, Consumer<Bounds> cells) {
        try (var node = new Node(search, cell, splits(cell, depth), budget)) {
            for (int index = 0; index < node.childCount(); index++) {
                Cell child = node.child(index);
                if (!isLeaf(node, child, depth)) {
                    listCells(child, node.region(index, region), depth + 1, budget, cells);
                } else if (!isGrid || child.size() > 0) {
                    cells.accept(node.region(index, region));
                }
            }
        }
    }

    /**
     * A quadtree node, subdivided several levels deep by one counting sort. Where subdividing does not pay, it has a
     * single child.
     */
    private static final class Node implements AutoCloseable {

        private static final int MAX_COPIES_PER_BOX = 3;

        /** A key, and at most as much again for the histogram. */
        private static final int SCRATCH_BYTES_PER_BOX = 2 * Long.BYTES;

        /** Boxes sampled to estimate their mean size. */
        private static final int SAMPLE_SIZE = 256;

        private final Search search;
        private final Budget budget;
        private final Reservation held;
        private final Cell parent;
        private final AxisQuantizer x;
        private final AxisQuantizer y;
        private final Children children;

        Node(Search search, Cell parent, int splits, Budget budget) {
            this.search = search;
            this.budget = budget;
            this.parent = parent;
            held = budget.hold(0);
            x = axis(Cell.Entry.LATER_COLUMN, search.boxes()::minX);
            y = axis(Cell.Entry.LATER_ROW, search.boxes()::minY);
            try (var scratch = budget.hold((long) SCRATCH_BYTES_PER_BOX * parent.size())) {
                children = subdivide(makeKeys(), splits);
            }
        }

        int childCount() {
            return children.subdivision.cells();
        }

        Cell child(int child) {
            return children.get(search, child);
        }

        /** The part of the node's region that a child covers. */
        Bounds region(int child, Bounds all) {
            Subdivision subdivision = children.subdivision;
            int row = child / subdivision.columns();
            int column = child % subdivision.columns();
            return new Bounds(
                    x.border(column, subdivision.levelsX(), all.minX(), all.maxX()),
                    y.border(row, subdivision.levelsY(), all.minY(), all.maxY()),
                    x.border(column + 1, subdivision.levelsX(), all.minX(), all.maxX()),
                    y.border(row + 1, subdivision.levelsY(), all.minY(), all.maxY()));
        }

        @Override
        public void close() {
            held.close();
        }

        /** Spans the boxes that begin in this cell, since every pair that it reports has its min corner among theirs. */
        private AxisQuantizer axis(int beganEarlier, IntToDoubleFunction min) {
            return AxisQuantizer.spanning(new SortedSample(parent.size(), i -> {
                int entry = parent.entry(i);
                return (entry & beganEarlier) == 0 ? min.applyAsDouble(Cell.Entry.box(entry)) : Double.NaN;
            }));
        }

        private long[] makeKeys() {
            Boxes boxes = search.boxes();
            long[] keys = new long[parent.size()];
            new IndexRanges(keys.length).forEach(budget, (range, from, to) -> {
                for (int i = from; i < to; i++) {
                    int box = Cell.Entry.box(parent.entry(i));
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
        private Children subdivide(long[] keys, int maxSplits) {
            for (int splits = maxSplits; splits > 0; splits -= 2) {
                var divided = new Children(subdivision(splits, keys), keys, budget);
                if (divided.copies() <= (long) MAX_COPIES_PER_BOX * keys.length) {
                    if (divided.filled(parent, keys, held).pairs(search) < parent.pairs() * 3 / 4) {
                        return divided;
                    }
                    break;
                }
            }
            return new Children(Subdivision.UNDIVIDED, keys, budget).filled(parent, keys, held);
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

    /**
     * Maps coordinates on one axis to the 15-bit steps of a {@link QuantizedAabb}. Those out of range are clamped, so
     * the map is monotonic for any origin and scale, even an infinite one: a poor choice costs time but never a pair.
     */
    private record AxisQuantizer(double origin, double stepsPerUnit) {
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

    /** How a node of the quadtree is divided: how many times it is halved on each axis. Cells are numbered by rows. */
    private record Subdivision(int levelsX, int levelsY) {
        static final Subdivision UNDIVIDED = new Subdivision(0, 0);

        /**
         * Assigns each binary split to the axis whose borders cut fewer boxes. Square boxes give
         * quadrants; long boxes, and boxes on a line, give strips.
         *
         * @param width that of the mean box, in steps; likewise {@code height}
         */
        static Subdivision of(int splits, double width, double height) {
            int levelsX = 0;
            int levelsY = 0;
            while (levelsX + levelsY < splits) {
                boolean alongX = width * (1 << levelsX) <= height * (1 << levelsY);
                if (levelsY == QuantizedAabb.BITS || (alongX && levelsX < QuantizedAabb.BITS)) {
                    levelsX++;
                } else {
                    levelsY++;
                }
            }
            return new Subdivision(levelsX, levelsY);
        }

        int cells() {
            return 1 << (levelsX + levelsY);
        }

        int columns() {
            return 1 << levelsX;
        }

        int column(int step) {
            return step >> (QuantizedAabb.BITS - levelsX);
        }

        /** The first cell of the row that holds a step. */
        int rowStart(int step) {
            return (step >> (QuantizedAabb.BITS - levelsY)) << levelsX;
        }

        int firstCell(long key) {
            return rowStart(QuantizedAabb.minY(key)) + column(QuantizedAabb.minX(key));
        }

        int lastCell(long key) {
            return rowStart(QuantizedAabb.maxY(key)) + column(QuantizedAabb.maxX(key));
        }
    }

    /** A node's children, made by a counting sort that copies each entry and key, in order, into all that it touches. */
    private static final class Children {
        private static final int BYTES_PER_COPY = Long.BYTES + Integer.BYTES;

        private final Subdivision subdivision;
        private final Budget budget;
        private final IndexRanges ranges;

        /** For each range of the parent's entries and each child: how many touch it, and later where the next goes. */
        private final int[][] counts;

        private final AtomicLong copies = new AtomicLong();
        private int[] starts = {};
        private int[] entries = {};
        private long[] keys = {};

        /** The counting pass. */
        Children(Subdivision subdivision, long[] parentKeys, Budget budget) {
            this.subdivision = subdivision;
            this.budget = budget;
            ranges = new IndexRanges(parentKeys.length);
            counts = new int[ranges.count()][];
            ranges.forEach(budget, (range, from, to) -> {
                counts[range] = differenceArray(parentKeys, from, to);
                copies.addAndGet(integrate(counts[range]));
            });
        }

        long copies() {
            return copies.get();
        }

        /**
         * A 2D difference array: only the corners of each box's block of cells are marked, so a box of any size costs
         * four writes and no branch. A mark past the end of a row lands on the start of the next, where it still
         * cancels the mark on its left, because the running sum carries over from row to row.
         */
        private int[] differenceArray(long[] keys, int from, int to) {
            int[] marks = new int[subdivision.cells() + subdivision.columns() + 1];
            for (int i = from; i < to; i++) {
                long key = keys[i];
                int left = subdivision.column(QuantizedAabb.minX(key));
                int right = subdivision.column(QuantizedAabb.maxX(key)) + 1;
                int top = subdivision.rowStart(QuantizedAabb.minY(key));
                int bottom = subdivision.rowStart(QuantizedAabb.maxY(key)) + subdivision.columns();
                marks[top + left]++;
                marks[top + right]--;
                marks[bottom + left]--;
                marks[bottom + right]++;
            }
            return marks;
        }

        /** Turns the difference array into counts by a 2D prefix sum, and returns their total. */
        private long integrate(int[] marks) {
            int columns = subdivision.columns();
            long total = 0;
            int running = 0;
            for (int cell = 0, cells = subdivision.cells(); cell < cells; cell++) {
                running += marks[cell];
                marks[cell] = running + (cell < columns ? 0 : marks[cell - columns]);
                total += marks[cell];
            }
            return total;
        }

        /** The scatter pass. */
        Children filled(Cell parent, long[] parentKeys, Reservation held) {
            held.resize(BYTES_PER_COPY * copies() + (long) Integer.BYTES * subdivision.cells());
            starts = IndexRanges.prefixSums(counts, subdivision.cells());
            entries = new int[starts[subdivision.cells()]];
            keys = new long[entries.length];
            ranges.forEach(budget, (range, from, to) -> scatter(parent, parentKeys, from, to, counts[range]));
            Arrays.fill(counts, null);
            return this;
        }

        Cell get(Search search, int child) {
            return Cell.of(search, entries, starts[child], starts[child + 1]);
        }

        /** The number of pairs that brute force would test in all children. */
        long pairs(Search search) {
            long pairs = 0;
            for (int child = 0; child < subdivision.cells(); child++) {
                pairs += get(search, child).pairs();
            }
            return pairs;
        }

        private void scatter(Cell parent, long[] parentKeys, int from, int to, int[] next) {
            for (int i = from; i < to; i++) {
                long key = parentKeys[i];
                int first = subdivision.firstCell(key);
                int last = subdivision.lastCell(key);
                put(next[first]++, key, parent.entry(i));
                if (first != last) {
                    copy(key, parent.entry(i), first, last, next);
                }
            }
        }

        /** Puts a box in the rest of the block of cells from {@code first} to {@code last}. */
        private void copy(long key, int entry, int first, int last, int[] next) {
            int width = (last - first) & (subdivision.columns() - 1);
            int column = 0;
            int rowStart = first;
            do {
                boolean wraps = column == width;
                column = wraps ? 0 : column + 1;
                rowStart += wraps ? subdivision.columns() : 0;
                put(next[rowStart + column]++, key, entry | Cell.Entry.flags(column, rowStart - first));
            } while (rowStart + column != last);
        }

        private void put(int position, long key, int entry) {
            keys[position] = key;
            entries[position] = entry;
        }
    }
}
