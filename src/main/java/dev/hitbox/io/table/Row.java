package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one record. Columns count from 0, and any may be asked for, {@link Header#ABSENT} too. */
public interface Row {
    int size();

    /** Whether the cell holds anything. */
    boolean has(int column);

    /** Empty for an empty cell. */
    String text(int column);

    /** A coordinate or a size, from a cell that is not empty. Anything else there is a fault. */
    double number(int column);

    /** The cell's number, or NaN. It has no bearing on how other cells are read. */
    double numberOrNaN(int column);

    /** The number by which its {@link #locator} knows it. */
    long record();

    RowLocator locator();

    default boolean holds(int column, String text) {
        return has(column) && text(column).equals(text);
    }

    /** Whether it might be a remark, and so is to be skipped if it gives no shape. */
    default boolean isComment() {
        return false;
    }

    default List<String> texts() {
        return IntStream.range(0, size()).mapToObj(i -> text(i).strip()).toList();
    }

    default InvalidInputException fault(int column, String detail) {
        return new InvalidInputException(locator().violation(record(), column, detail));
    }

    default String describe() {
        return locator().describe(record());
    }
}
