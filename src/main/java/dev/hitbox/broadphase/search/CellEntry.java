package dev.hitbox.broadphase.search;

/**
 * A box's presence in a cell, as an int: its index, and two flags that say whether it began in an earlier column or row.
 *
 * <p>Two overlapping boxes may meet in many cells, but only in the one that holds the min corner of their overlap do
 * they share no flag. That cell reports them.
 */
public final class CellEntry {
    public static final int LATER_COLUMN = 1;
    public static final int LATER_ROW = 2;

    private CellEntry() {}

    public static int of(int box) {
        return box << 2;
    }

    /** The flags of a copy that lies so far past its box's first column and row. */
    public static int flags(int columns, int rows) {
        return (Integer.signum(columns) * LATER_COLUMN) | (Integer.signum(rows) * LATER_ROW);
    }

    public static int box(int entry) {
        return entry >>> 2;
    }

    static boolean meetFirstHere(int a, int b) {
        return (a & b & (LATER_COLUMN | LATER_ROW)) == 0;
    }
}
