package dev.hitbox.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import tools.jackson.core.io.NumberOutput;

/** Numbers as text, in and out, and the words for one that is out of range. Faults are placed by the caller. */
public final class NumberText {
    private static final int MAX_LENGTH = 1000;

    private NumberText() {}

    public static double parse(String text) {
        char[] bare = text.strip().toCharArray();
        double value = bare.length > MAX_LENGTH ? Double.NaN : parseOrNaN(bare, 0, bare.length, '.');
        if (Double.isNaN(value)) {
            throw InvalidInputException.of(Quote.of(text) + " is not a number. Write one such as 12 or -0.5.");
        }
        return value;
    }

    /**
     * The nearest double to a plain decimal such as -12.5 or 1e-3, or NaN for any other text. That is narrower than
     * Java's syntax, which would take "Infinity", "0x1p3" and "1f".
     *
     * @param mark the decimal mark, or 0 to allow none
     */
    public static double parseOrNaN(char[] chars, int from, int to, char mark) {
        for (int i = from; i < to; i++) {
            char c = chars[i];
            if ((c < '0' || c > '9') && (c != mark || c == 0) && c != '-' && c != '+' && c != 'e' && c != 'E') {
                return Double.NaN;
            }
        }
        try {
            return mark == ','
                    ? JavaDoubleParser.parseDouble(new String(chars, from, to - from).replace(',', '.'))
                    : JavaDoubleParser.parseDouble(chars, from, to - from);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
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
