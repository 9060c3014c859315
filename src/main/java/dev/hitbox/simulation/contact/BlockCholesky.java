package dev.hitbox.simulation.contact;

import java.util.Arrays;

/**
 * A left-looking sparse Cholesky factorisation, in place, of a symmetric positive definite matrix of 2×2 blocks. Rows
 * and columns are numbered by their rank in the elimination order. A vector holds x and y for each in turn.
 */
final class BlockCholesky {
    private static final int NONE = -1;

    private final int size;
    private final long work;
    private final int[] columnStart;
    private final int[] rows;

    /** The lower triangle, as xx, xy, yx, yy for each entry. A factored diagonal holds the reciprocals of xx and yy. */
    private final double[] blocks;

    /** Where each row is in the column being factored. */
    private final int[] entryOfRow;

    /** Each finished column's next entry to be used, and linked lists of the columns by that entry's row. */
    private final int[] cursor;

    private final int[] firstColumn;
    private final int[] nextColumn;

    BlockCholesky(EliminationOrder order) {
        size = order.rank().length;
        columnStart = order.columnStart();
        rows = order.rows();
        work = 2 * order.work() + 8L * rows.length;
        blocks = new double[4 * rows.length];
        entryOfRow = new int[size];
        cursor = new int[size];
        firstColumn = new int[size];
        nextColumn = new int[size];
    }

    /** The work of one {@link #factor} and two {@link #solve}s, in a budget's units. */
    long work() {
        return work;
    }

    /** The index of the block that two nodes share, or of a node's own. */
    int entry(int a, int b) {
        int column = Math.min(a, b);
        return Arrays.binarySearch(rows, columnStart[column], columnStart[column + 1], Math.max(a, b));
    }

    int diagonal(int node) {
        return columnStart[node];
    }

    void clear() {
        Arrays.fill(blocks, 0);
    }

    /** Adds a symmetric block. */
    void add(int entry, double xx, double xy, double yy) {
        blocks[4 * entry] += xx;
        blocks[4 * entry + 1] += xy;
        blocks[4 * entry + 2] += xy;
        blocks[4 * entry + 3] += yy;
    }

    /** No pivot of a node falls below its {@code minPivot}, which it could do only by rounding. */
    void factor(double[] minPivot) {
        Arrays.fill(firstColumn, NONE);
        for (int column = 0; column < size; column++) {
            for (int entry = columnStart[column]; entry < columnStart[column + 1]; entry++) {
                entryOfRow[rows[entry]] = entry;
            }
            for (int earlier = firstColumn[column]; earlier != NONE; ) {
                int next = nextColumn[earlier];
                subtractProducts(cursor[earlier], columnStart[earlier + 1]);
                link(earlier, cursor[earlier] + 1);
                earlier = next;
            }
            divideByPivot(column, minPivot[column]);
            link(column, columnStart[column] + 1);
        }
    }

    private void link(int column, int entry) {
        if (entry < columnStart[column + 1]) {
            cursor[column] = entry;
            nextColumn[column] = firstColumn[rows[entry]];
            firstColumn[rows[entry]] = column;
        }
    }

    /** Takes from the current column each of these blocks times the transpose of the first. */
    private void subtractProducts(int first, int end) {
        double[] m = blocks;
        double xx = m[4 * first];
        double xy = m[4 * first + 1];
        double yx = m[4 * first + 2];
        double yy = m[4 * first + 3];
        for (int entry = first; entry < end; entry++) {
            int to = 4 * entryOfRow[rows[entry]];
            double a = m[4 * entry];
            double b = m[4 * entry + 1];
            double c = m[4 * entry + 2];
            double d = m[4 * entry + 3];
            m[to] -= a * xx + b * xy;
            m[to + 1] -= a * yx + b * yy;
            m[to + 2] -= c * xx + d * xy;
            m[to + 3] -= c * yx + d * yy;
        }
    }

    private void divideByPivot(int column, double minPivot) {
        double[] m = blocks;
        int pivot = 4 * columnStart[column];
        double overXx = 1 / Math.sqrt(Math.max(m[pivot], minPivot));
        double yx = m[pivot + 2] * overXx;
        double overYy = 1 / Math.sqrt(Math.max(m[pivot + 3] - yx * yx, minPivot));
        m[pivot] = overXx;
        m[pivot + 2] = yx;
        m[pivot + 3] = overYy;
        for (int at = pivot + 4; at < 4 * columnStart[column + 1]; at += 2) {
            m[at] *= overXx;
            m[at + 1] = (m[at + 1] - m[at] * yx) * overYy;
        }
    }

    /** Replaces a right-hand side by the solution. */
    void solve(double[] vector) {
        substituteForward(vector);
        substituteBack(vector);
    }

    private void substituteForward(double[] vector) {
        double[] m = blocks;
        for (int column = 0; column < size; column++) {
            int pivot = 4 * columnStart[column];
            double x = vector[2 * column] * m[pivot];
            double y = (vector[2 * column + 1] - m[pivot + 2] * x) * m[pivot + 3];
            vector[2 * column] = x;
            vector[2 * column + 1] = y;
            for (int entry = columnStart[column] + 1; entry < columnStart[column + 1]; entry++) {
                vector[2 * rows[entry]] -= m[4 * entry] * x + m[4 * entry + 1] * y;
                vector[2 * rows[entry] + 1] -= m[4 * entry + 2] * x + m[4 * entry + 3] * y;
            }
        }
    }

    private void substituteBack(double[] vector) {
        double[] m = blocks;
        for (int column = size - 1; column >= 0; column--) {
            double x = vector[2 * column];
            double y = vector[2 * column + 1];
            for (int entry = columnStart[column] + 1; entry < columnStart[column + 1]; entry++) {
                double rowX = vector[2 * rows[entry]];
                double rowY = vector[2 * rows[entry] + 1];
                x -= m[4 * entry] * rowX + m[4 * entry + 2] * rowY;
                y -= m[4 * entry + 1] * rowX + m[4 * entry + 3] * rowY;
            }
            int pivot = 4 * columnStart[column];
            y *= m[pivot + 3];
            vector[2 * column] = (x - m[pivot + 2] * y) * m[pivot];
            vector[2 * column + 1] = y;
        }
    }
}
