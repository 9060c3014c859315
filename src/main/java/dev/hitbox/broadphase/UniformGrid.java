package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.SortedSample;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/**
 * A uniform grid in a {@link SpatialHash}. Boxes that span too many cells are tested against the rest through a BVH.
 */
final class UniformGrid {
    /** The cost of a search through a BVH, in tests per box. */
    private static final int BVH_COST = 64;

    private UniformGrid() {}

    static void findPairs(Search search, PairTester tester) {
        try (var held = tester.budget().hold(0)) {
            var buckets = new HashBuckets(search, tester.budget(), held);
            boolean parallel = search.size() > BroadPhase.PARALLEL_THRESHOLD;
            tester.forEach(buckets.size(), parallel, (own, bucket) -> test(buckets.get(bucket), own));
            Cell oversized = buckets.oversized();
            test(oversized, tester);
            tester.testBetween(oversized.firsts(search), buckets.hashed().seconds(search));
            if (search.hasTwoLists()) {
                tester.testBetween(oversized.seconds(search), buckets.hashed().firsts(search));
            }
        }
    }

    static void listCells(Boxes boxes, Budget budget, Consumer<Bounds> cells) {
        SpatialHash hash = SpatialHash.sizedFor(boxes);
        for (int box = 0; box < boxes.size(); box++) {
            budget.spend(16);
            hash.visitCells(boxes, box, (column, row, entry) -> cells.accept(hash.cell(column, row)));
        }
    }

    private static void test(Cell cell, PairTester tester) {
        if (cell.exceedsTestsPerBox(BVH_COST)) {
            tester.testByBvh(cell);
        } else {
            tester.testAll(cell);
        }
    }

    /**
     * A spatial hash: an unbounded uniform grid wrapped onto a table of {@code side²} buckets, so that empty space
     * costs nothing. Cells less than {@code side - 1} apart on both axes never share a bucket.
     */
    private record SpatialHash(double cellWidth, double cellHeight, int side) {
        private static final int BOXES_PER_CELL_SIDE = 3;
        private static final int MAX_CELLS_PER_BOX = 64;

        /** Columns and rows are clamped to this, so that their differences cannot overflow. */
        private static final long MAX_CELL_INDEX = 1L << 61;

        interface CellVisitor {
            void visit(long column, long row, int entry);
        }

        static SpatialHash sizedFor(Boxes boxes) {
            int n = boxes.size();
            int side = Math.max(8, Integer.highestOneBit((int) Math.sqrt(2.0 * n)));
            return new SpatialHash(cellSize(n, boxes::minX, boxes::maxX), cellSize(n, boxes::minY, boxes::maxY), side);
        }

        /** A few median boxes; or, where those have no size, about the distance between neighbours. */
        private static double cellSize(int n, IntToDoubleFunction min, IntToDoubleFunction max) {
            double median = new SortedSample(n, i -> max.applyAsDouble(i) - min.applyAsDouble(i)).quantile(0.5);
            double size = median > 0
                    ? BOXES_PER_CELL_SIDE * median
                    : 2 * new SortedSample(n, min).interquartileRange() / Math.sqrt(n);
            return size > 0 ? size : 1;
        }

        int buckets() {
            return side * side;
        }

        /** Visits the cells that a box touches, or returns false if it is too large. */
        boolean visitCells(Boxes boxes, int box, CellVisitor visitor) {
            long left = column(boxes.minX(box));
            long top = row(boxes.minY(box));
            long columns = column(boxes.maxX(box)) - left + 1;
            long rows = row(boxes.maxY(box)) - top + 1;
            if (!holds(columns, rows)) {
                return false;
            }
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    visitor.visit(left + column, top + row, Cell.Entry.of(box) | Cell.Entry.flags(column, row));
                }
            }
            return true;
        }

        private long column(double x) {
            return index(x / cellWidth);
        }

        private long row(double y) {
            return index(y / cellHeight);
        }

        private static long index(double cells) {
            return Math.max(-MAX_CELL_INDEX, Math.min(MAX_CELL_INDEX, (long) Math.floor(cells)));
        }

        /** An odd stride lets a single column, like a single row, reach every bucket. */
        int bucket(long column, long row) {
            return (int) (row * (side + 1) + column) & (buckets() - 1);
        }

        /** Whether a box over so many cells is worth copying, and too small to meet a neighbour twice by wrapping. */
        private boolean holds(long columns, long rows) {
            return columns < side / 2 && rows < side / 2 && columns * rows <= MAX_CELLS_PER_BOX;
        }

        Bounds cell(long column, long row) {
            return new Bounds(column * cellWidth, row * cellHeight, (column + 1) * cellWidth, (row + 1) * cellHeight);
        }
    }

    /** A search's boxes, counting-sorted into the buckets of a {@link SpatialHash}, apart from those too large for it. */
    private static final class HashBuckets {
        private final Search search;
        private final SpatialHash hash;
        private final Budget budget;
        private final Reservation held;
        private final int[] starts;
        private final int[] entries;

        /** One entry for each box: first the hashed ones, then the oversized ones, both in ascending order. */
        private final int[] bySize;

        private int hashedCount;

        HashBuckets(Search search, Budget budget, Reservation held) {
            this.held = held;
            this.search = search;
            this.budget = budget;
            hash = SpatialHash.sizedFor(search.boxes());
            starts = reservedInts(hash.buckets() + 1);
            bySize = reservedInts(search.size());
            count();
            entries = reservedInts(starts[hash.buckets()]);
            fill();
        }

        int size() {
            return hash.buckets();
        }

        Cell get(int bucket) {
            return Cell.of(search, entries, starts[bucket], starts[bucket + 1]);
        }

        Cell hashed() {
            return Cell.of(search, bySize, 0, hashedCount);
        }

        Cell oversized() {
            return Cell.of(search, bySize, hashedCount, bySize.length);
        }

        /** Leaves each bucket's end in {@code starts}. */
        private void count() {
            for (int box = 0; box < search.size(); box++) {
                if (visitCells(box, (column, row, entry) -> starts[hash.bucket(column, row)]++)) {
                    bySize[hashedCount++] = Cell.Entry.of(box);
                }
            }
            for (int bucket = 1; bucket < starts.length; bucket++) {
                starts[bucket] += starts[bucket - 1];
            }
        }

        /** Fills from the back, which moves each bucket's end to its start. */
        private void fill() {
            int oversized = bySize.length;
            for (int box = search.size() - 1; box >= 0; box--) {
                if (!visitCells(box, (column, row, entry) -> entries[--starts[hash.bucket(column, row)]] = entry)) {
                    bySize[--oversized] = Cell.Entry.of(box);
                }
            }
        }

        private boolean visitCells(int box, SpatialHash.CellVisitor visitor) {
            budget.spend(16);
            return hash.visitCells(search.boxes(), box, visitor);
        }

        private int[] reservedInts(int count) {
            held.add((long) Integer.BYTES * count);
            return new int[count];
        }
    }
}
