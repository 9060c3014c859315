package dev.hitbox.error;

import java.util.List;
import java.util.function.UnaryOperator;

/** Input that is malformed or breaks a rule, with at least one {@link Violation}. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Violation> faults;

    public InvalidInputException(Violation fault) {
        this(List.of(fault));
    }

    public InvalidInputException(List<Violation> faults) {
        super(summary(faults), null, false, false);
        this.faults = List.copyOf(faults);
    }

    /** A fault at a pointer, which may be relative to a place that only a caller further up knows. */
    public static InvalidInputException at(String pointer, String detail) {
        return new InvalidInputException(Violation.at(pointer, detail));
    }

    public static InvalidInputException of(String detail) {
        return new InvalidInputException(Violation.of(detail));
    }

    public List<Violation> faults() {
        return faults;
    }

    /** The same faults, each placed anew. */
    public InvalidInputException placed(UnaryOperator<Violation> place) {
        return new InvalidInputException(faults.stream().map(place).toList());
    }

    public InvalidInputException under(String parent) {
        return placed(fault -> fault.under(parent));
    }

    private static String summary(List<Violation> faults) {
        String first = faults.get(0).describe();
        return faults.size() == 1 ? first : first + " (" + (faults.size() - 1) + " more in errors)";
    }
}
