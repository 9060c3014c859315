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
 */
final class Quadtree {
    /** Up to this many boxes, quantizing costs more than it saves. */
    private static final int BRUTE_FORCE_THRESHOLD = 48;

    /** The cost of subdividing a cell, in quantized tests per box. */
    private static final int SUBDIVISION_COST = 48;

    /** The cost of a search through a BVH, in quantized tests per box. */
    private static final int BVH_COST = 512;

    /** Nodes on a path, each several levels deep. The limit keeps memory in proportion to the boxes. */
    private static final int MAX_DEPTH = 6;

    private Quadtree() {}

    private static boolean isOverfull(Cell cell) {
        return cell.exceedsTestsPerBox(SUBDIVISION_COST);
    }

    static void findPairs(Search search, PairTester tester) {
        try (var entries = tester.budget().hold((long) Integer.BYTES * search.size())) {
            if (search.size() <= BRUTE_FORCE_THRESHOLD) {
                tester.testAll(Cell.ofAll(search));
            } else {
                descend(search, Cell.ofAll(search), 1, tester);
            }
        }
    }

    private static void descend(Search search, Cell cell, int depth, PairTester tester) {
        try (var node = new Node(search, cell, tester.budget())) {
            tester.forEach(node.childCount(), cell.size() > BroadPhase.PARALLEL_THRESHOLD, (own, index) -> {
                Cell child = node.child(index);
                if (!isLeaf(node, child, depth)) {
                    descend(search, child, depth + 1, own);
                } else if (child.exceedsTestsPerBox(BVH_COST)) {
                    own.testByBvh(child);
                } else {
                    own.testAll(child, node.children.keys);
                }
            });
        }
    }

    private static boolean isLeaf(Node node, Cell child, int depth) {
        return !isOverfull(child) || node.childCount() == 1 || depth == MAX_DEPTH;
    }

    static void listCells(Boxes boxes, Budget budget, Consumer<Bounds> cells) {
        var search = new Search(boxes, 0, unused -> (pairs, count) -> {}, new AtomicLong());
        try (var entries = budget.hold((long) Integer.BYTES * boxes.size())) {
            listCells(search, Cell.ofAll(search), boxes.union(0, boxes.size()), 1, budget, cells);
        }
    }

    private static void listCells(
            Search search, Cell cell, Bounds region, int depth, Budget budget, Consumer<Bounds> cells) {
        try (var node = new Node(search, cell, budget)) {
            for (int index = 0; index < node.childCount(); index++) {
                Cell child = node.child(index);
                if (isLeaf(node, child, depth)) {
                    cells.accept(node.region(index, region));
                } else {
                    listCells(search, child, node.region(index, region), depth + 1, budget, cells);
                }
            }
        }
    }

    /**
     * A quadtree node, subdivided several levels deep by one counting sort. Where subdividing does not pay, it has a
     * single child.
     */
    private static final class Node implements AutoCloseable {
        private static final int BOXES_PER_CHILD = 28;

        /** 256 by 256 children. More would make the sort write to more places than the cache holds. */
        private static final int MAX_SPLITS = 16;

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
        private final ChildCells children;

        Node(Search search, Cell parent, Budget budget) {
            this.search = search;
            this.budget = budget;
            this.parent = parent;
            held = budget.hold(0);
            x = axis(Cell.Entry.LATER_COLUMN, search.boxes()::minX);
            y = axis(Cell.Entry.LATER_ROW, search.boxes()::minY);
            try (var scratch = budget.hold((long) SCRATCH_BYTES_PER_BOX * parent.size())) {
                children = subdivide(makeKeys());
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
        private ChildCells subdivide(long[] keys) {
            for (int splits = splitsWanted(); splits > 0; splits -= 2) {
                Subdivision subdivision = subdivision(splits, keys);
                var histogram = new CellHistogram(subdivision, keys, budget);
                if (histogram.copies() <= (long) MAX_COPIES_PER_BOX * keys.length) {
                    var divided = new ChildCells(parent, keys, subdivision, histogram, budget, held);
                    if (divided.pairs(search) < parent.pairs() * 3 / 4) {
                        return divided;
                    }

                    break;
                }
            }
            return new ChildCells(
                    parent,
                    keys,
                    Subdivision.UNDIVIDED,
                    new CellHistogram(Subdivision.UNDIVIDED, keys, budget),
                    budget,
                    held);
        }

        private int splitsWanted() {
            int splits = 0;
            while (isOverfull(parent) && BOXES_PER_CHILD << splits < parent.size()) {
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

    /** The counting pass of a counting sort: how many boxes of each index range touch each cell of a subdivision. */
    private static final class CellHistogram {
        private final Subdivision subdivision;
        private final int[][] counts;
        private final long[] copies;

        CellHistogram(Subdivision subdivision, long[] keys, Budget budget) {
            var ranges = new IndexRanges(keys.length);
            this.subdivision = subdivision;
            counts = new int[ranges.count()][];
            copies = new long[ranges.count()];
            ranges.forEach(budget, (range, from, to) -> {
                counts[range] = differenceArray(keys, from, to);
                copies[range] = integrate(counts[range]);
            });
        }

        long copies() {
            return Arrays.stream(copies).sum();
        }

        /** Turns the counts into each range's first position in each cell, and returns where the cells start and end. */
        int[] prefixSums() {
            return IndexRanges.prefixSums(counts, subdivision.cells());
        }

        int[] positions(int range) {
            return counts[range];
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
    }

    /**
     * The scatter pass of a counting sort: a cell's entries and keys, copied in order into every child that they touch.
     */
    private static final class ChildCells {
        private static final int BYTES_PER_COPY = Long.BYTES + Integer.BYTES;

        private final Subdivision subdivision;

        private final int[] starts;
        private final int[] entries;
        private final long[] keys;

        ChildCells(
                Cell parent,
                long[] parentKeys,
                Subdivision subdivision,
                CellHistogram histogram,
                Budget budget,
                Reservation held) {
            this.subdivision = subdivision;
            held.resize(BYTES_PER_COPY * histogram.copies() + (long) Integer.BYTES * subdivision.cells());
            starts = histogram.prefixSums();
            entries = new int[starts[subdivision.cells()]];
            keys = new long[entries.length];
            new IndexRanges(parent.size())
                    .forEach(
                            budget,
                            (range, from, to) -> scatter(parent, parentKeys, from, to, histogram.positions(range)));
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
