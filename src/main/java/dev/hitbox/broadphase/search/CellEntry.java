package dev.hitbox.broadphase.search;

/**
 * A reference to a box from a cell, packed in an int: its index, and two flags that say whether the box starts in an
 * earlier column or row.
 *
 * <p>The flags remove duplicates by the reference-point method. Two boxes may share many cells, but the pair's owner is
 * the cell that holds the min corner of their intersection, and only there do they have no flag in common.
 */
public final class CellEntry {
    public static final int LATER_COLUMN = 1;
    public static final int LATER_ROW = 2;

    private CellEntry() {}

    public static int of(int box) {
        return box << 2;
    }

    /** The flags of a copy that is this many cells past its box's first column and row. */
    public static int flags(int columns, int rows) {
        return (Integer.signum(columns) * LATER_COLUMN) | (Integer.signum(rows) * LATER_ROW);
    }

    public static int box(int entry) {
        return entry >>> 2;
    }

    static boolean isOwnerCell(int a, int b) {
        return (a & b & (LATER_COLUMN | LATER_ROW)) == 0;
    }
}
