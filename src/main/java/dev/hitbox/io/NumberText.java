package dev.hitbox.io;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberOutput;

/** Numbers as text, in and out, and the words for one that is out of range. Faults are placed by the caller. */
public final class NumberText {
    /** Narrower than Java's own syntax, which would take "NaN", "0x10" and "1f". */
    private static final Pattern DECIMAL = Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+");

    private static final int MAX_LENGTH = 1000;

    private NumberText() {}

    public static double parse(String text) {
        String bare = text.strip();
        if (bare.length() > MAX_LENGTH || !DECIMAL.matcher(bare).matches()) {
            throw InvalidInputException.of(Quote.of(text) + " is not a number. Write one such as 12 or -0.5.");
        }
        return Double.parseDouble(bare);
    }

    /** For an answer: the shortest form that reads back exactly, which JDK 17's own conversion can miss. */
    public static String text(double value) {
        return isWrittenWhole(value) ? Long.toString((long) value) : NumberOutput.toString(value, true);
    }

    /** Whether an answer gives this number without a fraction or an exponent. */
    public static boolean isWrittenWhole(double value) {
        return value == Math.rint(value) && Coordinates.inRange(value);
    }

    /** Both ends are allowed. */
    public static double within(double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw InvalidInputException.of(
                    "Must be from " + shown(least) + " to " + shown(most) + ", but is " + shown(value) + ".");
        }
        return value;
    }

    /** A count beyond the range of an int becomes the largest int, which is past every limit. */
    public static int whole(double value, int least) {
        if (!(value >= least) || value != Math.rint(value)) {
            throw InvalidInputException.of(
                    "Must be a whole number of " + least + " or more, but is " + shown(value) + ".");
        }
        return (int) value;
    }

    private static String shown(double value) {
        return Double.isInfinite(value) ? "too large" : Quote.number(value).replace(".0E", "e");
    }
}
