package dev.hitbox.bench;

import java.util.List;
import java.util.function.Supplier;

/**
 * One table: the same contenders on several inputs.
 *
 * @param name one word, to filter by
 */
record Suite(String name, String description, List<Row> rows) {
    /** @param contenders makes the input, untimed, and those who work on it; the subject comes first */
    record Row(String name, Supplier<List<Contender>> contenders) {}
}
