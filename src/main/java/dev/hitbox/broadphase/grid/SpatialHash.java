package dev.hitbox.broadphase.grid;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.SortedSample;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.geometry.Bounds;
import java.util.function.IntToDoubleFunction;

/**
 * A spatial hash: an unbounded uniform grid wrapped onto a table of {@code side²} buckets, so that empty space costs
 * nothing. Cells less than {@code side - 1} apart on both axes never share a bucket.
 */
record SpatialHash(double cellWidth, double cellHeight, int side) {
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
                visitor.visit(left + column, top + row, CellEntry.of(box) | CellEntry.flags(column, row));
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
