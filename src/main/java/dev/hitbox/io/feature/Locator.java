package dev.hitbox.io.feature;

import dev.hitbox.error.Violation;
import java.util.function.LongFunction;

/** Names a file's records, by their numbers, in warnings and faults. */
public interface Locator {
    /** For a warning, such as "line 12". */
    String describe(long record);

    /** The column may be {@link Cells#ABSENT}. */
    Violation violation(long record, int column, String detail);

    /** For records in JSON, of which one may be the whole document. */
    static Locator byPointer(LongFunction<String> pointer) {
        return new Locator() {
            @Override
            public String describe(long record) {
                return pointer.apply(record).isEmpty() ? "the only one" : pointer.apply(record);
            }

            @Override
            public Violation violation(long record, int column, String detail) {
                return Violation.at(pointer.apply(record), detail);
            }
        };
    }
}
