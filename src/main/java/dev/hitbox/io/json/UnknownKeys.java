package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Keys that shapes should not have. They are judged at the end, since {@code ignoreUnknown} may follow the shapes. */
final class UnknownKeys {
    private static final int MAX_NAMES = 1000;

    private final Set<String> names = new LinkedHashSet<>();
    private final List<Violation> faults = new ArrayList<>();

    void add(String name, Supplier<Violation> fault) {
        if (names.size() < MAX_NAMES) {
            names.add(name);
        }
        if (faults.size() < Violations.MAX_COUNT) {
            faults.add(fault.get());
        }
    }

    void settle(boolean ignore, Warnings warnings) {
        if (faults.isEmpty()) {
            return;
        }
        if (!ignore) {
            throw new InvalidInputException(faults);
        }
        warnings.add("Ignored these keys in shapes: " + Quote.all(names) + ".");
    }
}
