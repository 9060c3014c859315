package dev.hitbox.error;

import java.util.Locale;
import java.util.stream.Stream;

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
        /** Heap, for the work or the answer unless it ran out {@link #whileReading}. */
        MEMORY,
        /** Other requests: this one may succeed later. */
        BUSY,
        /** Any more work at all, since the caller has hung up. */
        ABANDONED
    }

    private final Kind kind;
    private final String redacted;

    private LimitException(Kind kind, String message, String redacted) {
        super(message, null, false, false);
        this.kind = kind;
        this.redacted = redacted;
    }

    public static LimitException input(String format, Object... values) {
        return of(Kind.INPUT, format, values);
    }

    public static LimitException work(String format, Object... values) {
        return of(Kind.WORK, format, values);
    }

    public static LimitException memory(String format, Object... values) {
        return of(Kind.MEMORY, format, values);
    }

    public static LimitException busy(String message) {
        return new LimitException(Kind.BUSY, message, message);
    }

    public static LimitException abandoned() {
        return of(
                Kind.ABANDONED,
                "The caller closed the connection, so the work was stopped. Keep it open, both ways, until the answer has come.");
    }

    /** A caller's text belongs among the values, never in the format. */
    private static LimitException of(Kind kind, String format, Object... values) {
        Object[] numbers = Stream.of(values)
                .map(value -> value instanceof Number ? value : "...")
                .toArray();
        return new LimitException(
                kind, String.format(Locale.ROOT, format, values), String.format(Locale.ROOT, format, numbers));
    }

    /** The same refusal, naming the place in the request at which the limit was passed. */
    public LimitException at(String place) {
        return new LimitException(kind, place + ": " + getMessage(), redacted);
    }

    /** The same refusal, where memory that ran out was for the input. */
    public LimitException whileReading() {
        return kind == Kind.MEMORY ? new LimitException(Kind.INPUT, String.valueOf(getMessage()), redacted) : this;
    }

    /** The message without its place and its values other than numbers, which may be a caller's text. */
    public String redacted() {
        return redacted;
    }

    public Kind kind() {
        return kind;
    }
}
