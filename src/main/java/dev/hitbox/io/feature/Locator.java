package dev.hitbox.io.feature;

import dev.hitbox.error.Violation;
import java.util.function.BiFunction;
import java.util.function.LongFunction;

/**
 * Names a file's records, by their numbers.
 *
 * @param name for a warning, such as "line 12"
 * @param fault places a fault's detail at a record
 */
public record Locator(LongFunction<String> name, BiFunction<Long, String, Violation> fault) {
    /** For records in JSON, of which one may be the whole document. */
    public static Locator byPointer(LongFunction<String> pointer) {
        return new Locator(
                record -> pointer.apply(record).isEmpty() ? "the only one" : pointer.apply(record),
                (record, detail) -> Violation.at(pointer.apply(record), detail));
    }
}
