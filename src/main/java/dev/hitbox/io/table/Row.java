package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.feature.Cells;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.scene.Attributes;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of one record of a table. Columns count from 0. */
public interface Row extends Cells {
    int size();

    /** A coordinate or a size, from a cell that is not empty. Anything else there is a fault. */
    double number(int column);

    /** The number by which its {@link #locator} knows it. */
    long record();

    Locator locator();

    @Override
    default boolean isMissing(int column) {
        return Sample.isMissing(text(column));
    }

    /** The type of a cell that is not empty; null if it says that its value is missing. */
    default Attributes.@Nullable Type type(int column) {
        return AttributeColumns.inferredType(text(column));
    }

    /** Whether it might be a remark, and so is to be skipped if it gives no shape. */
    default boolean isComment() {
        return false;
    }

    default List<String> texts() {
        return IntStream.range(0, size()).mapToObj(i -> text(i).strip()).toList();
    }

    @Override
    default InvalidInputException fault(int column, String detail) {
        return new InvalidInputException(locator().violation(record(), column, detail));
    }

    @Override
    default String describe() {
        return locator().describe(record());
    }
}
