package dev.hitbox.io;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The places where a request's files have two readings, each with the options that choose one. Reading goes on past
 * them, so that one refusal names all the options that are needed.
 */
public final class Ambiguities {
    private final Set<Violation> found = new LinkedHashSet<>();

    public void add(InputFile file, Violation ambiguity) {
        if (found.size() < Violations.MAX_COUNT) {
            found.add(file.name() == null ? ambiguity : ambiguity.inFile(file.name()));
        }
    }

    /** Adds one that has no place in its file. */
    public void add(InputFile file, String detail) {
        add(file, Violation.of(detail));
    }

    /** A name as it is typed in a query string. */
    public static String typed(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    void throwIfAny() {
        if (!found.isEmpty()) {
            throw new InvalidInputException(asOne());
        }
    }

    /** The faults after any ambiguities, since the wrong reading may be their cause. */
    InvalidInputException before(InvalidInputException faults) {
        return found.isEmpty()
                ? faults
                : new InvalidInputException(Stream.concat(Stream.of(asOne()), faults.violations().stream())
                        .limit(Violations.MAX_COUNT)
                        .toList());
    }

    private Violation asOne() {
        return found.size() == 1
                ? found.iterator().next()
                : Violation.of(found.stream()
                        .map(Violation::describe)
                        .collect(Collectors.joining(
                                " ", "", " Give each option once, with commas between its values.")));
    }
}
