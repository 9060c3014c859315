package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Keys that shapes should not have. They are judged at the end, since {@link #IGNORE} may follow the shapes. */
final class UnknownKeys {
    static final Option<Boolean> IGNORE = new Option<>(
            "ignoreUnknown",
            new Flag(),
            false,
            "Drop unknown keys inside shapes, with a warning, rather than refuse them.");

    static final String HINT = " To drop such keys, set ignoreUnknown; to keep them, put them in data.";

    private static final int MAX_NAMES = 1000;

    private final Set<String> names = new LinkedHashSet<>();
    private final List<Violation> faults = new ArrayList<>();

    void add(String key, Supplier<InvalidInputException> fault) {
        if (names.size() < MAX_NAMES) {
            names.add(key);
        }
        if (faults.size() < Violations.MAX_COUNT) {
            faults.addAll(fault.get().violations());
        }
    }

    /** What to say of a key that is none of those known. */
    static String advice(String key, Names<?> known) {
        String folded = Names.fold(key);
        return folded.equals("velocity") || folded.equals("mass")
                ? "A shape has no " + folded + ". In a simulation, put it beside the body's shape; elsewhere, in data."
                : known.unknown(key, "key") + HINT;
    }

    /** Refuses them, or warns of them. */
    void settle(Options options, Warnings warnings) {
        if (!faults.isEmpty()) {
            if (!options.get(IGNORE)) {
                throw new InvalidInputException(faults);
            }
            warnings.add("Ignored these keys in shapes: " + Quote.all(names) + ".");
        }
    }
}
