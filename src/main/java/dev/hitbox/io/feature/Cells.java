package dev.hitbox.io.feature;

import dev.hitbox.error.InvalidInputException;

/** The values of one record, by the numbers of their columns or properties. Any number may be asked for. */
public interface Cells {
    /** In place of a column's number. */
    int ABSENT = -1;

    /** In place of the number of the column that every file has, which holds its name. */
    int FILE = -2;

    /** Whether the cell holds anything. */
    boolean has(int column);

    /** Empty for an empty cell. */
    String text(int column);

    /** The number in a cell that is not empty, or NaN. It has no bearing on how other cells are read. */
    double numberOrNaN(int column);

    /** The record's place, such as "line 12". */
    String describe();

    InvalidInputException fault(int column, String detail);

    default boolean holds(int column, String text) {
        return has(column) ? text(column).equals(text) : text.isEmpty();
    }

    /** Whether the cell is empty, or says in its format's way that it has no value. */
    default boolean isMissing(int column) {
        return !has(column);
    }
}
