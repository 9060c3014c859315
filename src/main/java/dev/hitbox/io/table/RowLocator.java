package dev.hitbox.io.table;

import dev.hitbox.error.Violation;
import dev.hitbox.io.feature.Locator;

/** Names a table's rows and cells in warnings and faults. */
public interface RowLocator {
    /** For a warning, such as "line 12". */
    String describe(long record);

    /** The column may be {@link Header#ABSENT}. */
    Violation violation(long record, int column, String detail);

    /** For the cells of one column. */
    default Locator inColumn(int column) {
        return new Locator(this::describe, (record, detail) -> violation(record, column, detail));
    }
}
