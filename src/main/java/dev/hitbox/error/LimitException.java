package dev.hitbox.error;

import java.util.Locale;

/** A request that is valid but asks for too much. The message names the limit and the remedy. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would make Error Prone a run-time dependency.
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What there is too much of. */
    public enum Kind {
        /** The body, or a count in it. */
        INPUT,
        /** The answer, or the work to reach it. */
        WORK,
        /** Heap, for the input or for the answer. */
        MEMORY,
        /** Other requests: this one may succeed later. */
        BUSY
    }

    private final Kind kind;

    private LimitException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static LimitException input(String format, Object... values) {
        return new LimitException(Kind.INPUT, String.format(Locale.ROOT, format, values));
    }

    public static LimitException work(String format, Object... values) {
        return new LimitException(Kind.WORK, String.format(Locale.ROOT, format, values));
    }

    public static LimitException memory(String format, Object... values) {
        return new LimitException(Kind.MEMORY, String.format(Locale.ROOT, format, values));
    }

    public static LimitException busy(String message) {
        return new LimitException(Kind.BUSY, message);
    }

    /** The same refusal, naming the place in the request at which the limit was passed. */
    public LimitException at(String place) {
        return new LimitException(kind, place + ": " + getMessage());
    }

    public Kind kind() {
        return kind;
    }
}
