package dev.hitbox.error;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Input that is malformed or breaks a rule, with at least one {@link Violation}. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Violation> violations;

    public InvalidInputException(Violation violation) {
        this(List.of(violation));
    }

    public InvalidInputException(List<Violation> violations) {
        super(summary(violations), null, false, false);
        this.violations = List.copyOf(violations);
    }

    /** A violation at a pointer, which may be relative to a place that only a caller further up knows. */
    public static InvalidInputException at(String pointer, String detail) {
        return new InvalidInputException(Violation.at(pointer, detail));
    }

    public static InvalidInputException of(String detail) {
        return new InvalidInputException(Violation.of(detail));
    }

    public List<Violation> violations() {
        return violations;
    }

    /** The same violations, each placed anew. */
    public InvalidInputException placed(UnaryOperator<Violation> place) {
        return new InvalidInputException(violations.stream().map(place).toList());
    }

    public InvalidInputException under(String parent) {
        return placed(violation -> violation.under(parent));
    }

    /** Runs a check whose pointers are relative to {@code parent}. */
    public static <T> T under(String parent, Supplier<T> check) {
        try {
            return check.get();
        } catch (InvalidInputException e) {
            throw e.under(parent);
        }
    }

    private static String summary(List<Violation> violations) {
        String first = violations.get(0).describe();
        return violations.size() == 1 ? first : first + " (" + (violations.size() - 1) + " more in errors)";
    }
}
