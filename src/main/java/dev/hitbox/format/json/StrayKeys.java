package dev.hitbox.format.json;

import dev.hitbox.guard.Fault;
import dev.hitbox.guard.Faults;
import dev.hitbox.guard.InvalidInputException;
import dev.hitbox.guard.Quote;
import dev.hitbox.guard.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Keys that shapes should not have. They are judged at the end, since {@code ignoreUnknown} may follow the shapes. */
final class StrayKeys {
    private static final int MOST_NAMES = 1000;

    private final Set<String> names = new LinkedHashSet<>();
    private final List<Fault> faults = new ArrayList<>();

    void add(String name, Supplier<Fault> fault) {
        if (names.size() < MOST_NAMES) {
            names.add(name);
        }
        if (faults.size() < Faults.MOST) {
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
