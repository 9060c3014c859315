package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Locates most points in a scene's polygons by one lookup. Each polygon has a grid over its bounds, in which a cell is
 * inside, outside, or on the boundary: near some edge, so that it tells nothing. All the cells are in one array, since
 * fetching a polygon's edges from memory takes longer than testing them.
 *
 * <p>Edges are drawn by conservative rasterisation, and the interior by an edge fill: an edge inverts all the cells to
 * its left. Rounding can change the fill only in cells that the edge passes through, which are on the boundary anyway.
 */
public final class RasterApproximations {
    // The kinds of cell, as their two bits. The rest are outside.
    public static final int INSIDE = 1;
    public static final int BOUNDARY = 3;
    /** A cell of no grid, whose kind is {@link #BOUNDARY}. */
    public static final long NO_CELL = 0;

    private static final int SIDE = Long.SIZE;
    private static final int WORDS_PER_ROW = 2;
    private static final int BYTES_PER_GRID = 48 + SIDE * WORDS_PER_ROW * Long.BYTES;
    /** In cells: how near an edge must come to a cell to put it on the boundary. Half of it is left for rounding. */
    private static final double MARGIN = 1.0 / 32;

    private final @Nullable Grid[] grids;
    /** For each row, a bit for each cell on the boundary, then for each inside. The first row holds {@link #NO_CELL}. */
    private final long[] words;

    /** Of the shapes that the scene keeps prepared, and that are made of polygons and boxes. Their memory stays claimed. */
    RasterApproximations(Scene scene, Budget budget) {
        int[] shapes = IntStream.range(0, scene.size())
                .filter(i -> scene.keepsPrepared(i)
                        && !scene.prepared(i).rings(budget).isEmpty())
                .toArray();
        budget.reserve((long) Integer.BYTES * scene.size() + (long) BYTES_PER_GRID * shapes.length);
        grids = new Grid[scene.size()];
        words = new long[Math.multiplyExact(WORDS_PER_ROW, 1 + SIDE * shapes.length)];
        words[0] = 1;
        for (int k = 0; k < shapes.length; k++) {
            Grid grid = Grid.over(scene.bounds(shapes[k]), 1 + SIDE * k);
            grids[shapes[k]] = grid;
            scene.prepared(shapes[k]).rings(budget).forEach(ring -> draw(ring, grid, budget));
        }
    }

    /** Maps a place to coordinates in which a cell is a unit square. Over flat bounds, a scale is infinite. */
    private record Grid(double minX, double minY, double columnsPerUnit, double rowsPerUnit, int firstRow) {
        static Grid over(Bounds bounds, int firstRow) {
            return new Grid(bounds.minX(), bounds.minY(), SIDE / bounds.width(), SIDE / bounds.height(), firstRow);
        }

        Vec inCells(double x, double y) {
            return new Vec((x - minX) * columnsPerUnit, (y - minY) * rowsPerUnit);
        }
    }

    private void draw(Points ring, Grid grid, Budget budget) {
        budget.spend((long) SIDE * ring.size());
        for (int i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            draw(grid.inCells(ring.x(before), ring.y(before)), grid.inCells(ring.x(i), ring.y(i)), grid.firstRow);
        }
    }

    private void draw(Vec from, Vec to, int firstRow) {
        boolean level = from.y() == to.y();
        int lastRow = index(Math.max(from.y(), to.y()) + MARGIN);
        for (int row = index(Math.min(from.y(), to.y()) - MARGIN); row <= lastRow; row++) {
            int word = WORDS_PER_ROW * (firstRow + row);
            double below = level ? from.x() : xAt(from, to, row - MARGIN);
            double above = level ? to.x() : xAt(from, to, row + 1 + MARGIN);
            long first = 1L << index(Math.min(below, above) - MARGIN);
            long last = 1L << index(Math.max(below, above) + MARGIN);
            words[word] |= 2 * last - first;

            double centre = row + 0.5;
            if ((from.y() > centre) != (to.y() > centre)) {
                words[word + 1] ^= (1L << index(xAt(from, to, centre))) - 1;
            }
        }
    }

    /** Where an edge that is not level is at a height, or at its end that is nearer to that. */
    private static double xAt(Vec from, Vec to, double y) {
        return from.x() + (to.x() - from.x()) * Math.max(0, Math.min(1, (y - from.y()) / (to.y() - from.y())));
    }

    /** A row or column. What is beyond the grid belongs to the nearest cell, which lies on the bounds and so is not inside. */
    private static int index(double coordinate) {
        return Math.max(0, Math.min(SIDE - 1, (int) coordinate));
    }

    public boolean isEmpty() {
        return words.length == WORDS_PER_ROW;
    }

    /**
     * The cell of a shape's grid that holds a point. It is {@link #NO_CELL} if there is no grid, or if that is too fine to
     * rule out an edge within {@code reach}, which must be more than rounding.
     */
    public long cellAt(double x, double y, double reach, int shape) {
        Grid grid = grids[shape];
        if (grid == null || !(reach * (grid.columnsPerUnit + grid.rowsPerUnit) < MARGIN / 2)) {
            return NO_CELL;
        }
        Vec at = grid.inCells(x, y);
        return (long) SIDE * (grid.firstRow + index(at.y())) + index(at.x());
    }

    /** The kind of a cell. It has no branch, so a loop that does nothing else waits for many cache misses at once. */
    public int kindOf(long cell) {
        int word = WORDS_PER_ROW * (int) (cell / SIDE);
        // A shift takes only the low six bits of its count, which are the column.
        return (int) (BOUNDARY * (words[word] >>> cell & 1) | (words[word + 1] >>> cell & 1));
    }
}
