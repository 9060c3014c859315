package dev.hitbox.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;
import tools.jackson.core.io.NumberInput;

/** Reads numbers of JSON's grammar from bytes, in one pass. Like the parsers, it gives the nearest double. */
final class Decimal {
    static final int NONE = -1;

    /** So many digits fit a long. */
    private static final int MAX_DIGITS = 18;

    /** So many digits are an exact double, which one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final int MAX_LENGTH = 100;

    /** Each is also an exact double. */
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(MAX_DIGITS + 1).toArray();

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final char mark;
    private long digits;
    private double value;

    /** @param mark the decimal mark, or 0 to allow none */
    Decimal(char mark) {
        this.mark = mark;
    }

    /** Of the number last read. */
    double value() {
        return value;
    }

    /** Returns where the number ends, or {@link #NONE} if none starts here or if it comes within 8 bytes of {@code to}. */
    int read(byte[] text, int from, int to) {
        int first = from < to && text[from] == '-' ? from + 1 : from;
        digits = 0;
        int wholeEnd = addDigits(text, first, to);
        if (wholeEnd == NONE || (text[first] == '0' && wholeEnd > first + 1)) {
            return NONE;
        }
        int end = text[wholeEnd] == mark && mark != 0 ? addDigits(text, wholeEnd + 1, to) : wholeEnd;
        if (end == NONE) {
            return NONE;
        }
        if (text[end] == 'e' || text[end] == 'E') {
            boolean signed = end + 1 < to && (text[end + 1] == '-' || text[end + 1] == '+');
            return readSlowly(text, from, addDigits(text, signed ? end + 2 : end + 1, to));
        }
        int places = Math.max(0, end - wholeEnd - 1);
        double size = size(wholeEnd - first + places, places);
        value = first > from ? -size : size;
        return Double.isNaN(size) ? readSlowly(text, from, end) : end;
    }

    /** Takes one digit or more, up to eight at a time, and returns where they end. */
    private int addDigits(byte[] text, int from, int to) {
        for (int at = from; at <= to - Long.BYTES; at += Long.BYTES) {
            // A digit's byte now holds its value, and any other is above 9, so that adding 0x76 sets its top bit.
            long word = (long) WORDS.get(text, at) ^ 0x3030303030303030L;
            int count = Long.numberOfTrailingZeros((word | (word + 0x7676767676767676L)) & 0x8080808080808080L) / 8;
            if (count > 0) {
                digits = digits * POWERS_OF_TEN[count] + joined(word << (Long.SIZE - 8 * count));
            }
            if (count < Long.BYTES) {
                return at + count > from ? at + count : NONE;
            }
        }
        return NONE;
    }

    /** The number whose eight digits are these bytes, the lowest first. Neighbours merge into twos, fours and one. */
    private static long joined(long bytes) {
        long twos = (bytes * 10 + (bytes >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    private double size(int count, int places) {
        if (count > MAX_DIGITS) {
            return Double.NaN;
        }
        double power = (double) POWERS_OF_TEN[places];
        return count <= EXACT_DIGITS ? digits / power : quotient(power);
    }

    /**
     * The digits over a power of ten, correctly rounded; or NaN if that lies too near halfway between two doubles to
     * tell. The remainder of a division is an exact double, so the correction is off by less than 2^-51 of itself.
     */
    private double quotient(double power) {
        double rounded = (double) digits;
        double estimate = rounded / power;
        double correction = (Math.fma(-estimate, power, rounded) + (double) (digits - (long) rounded)) / power;
        double low = estimate + correction * (1 - 0x1p-48);
        return low == estimate + correction * (1 + 0x1p-48) ? low : Double.NaN;
    }

    private int readSlowly(byte[] text, int from, int end) {
        if (end == NONE || end - from > MAX_LENGTH) {
            return NONE;
        }
        String number = new String(text, from, end - from, StandardCharsets.ISO_8859_1);
        value = NumberInput.parseDouble(number.replace(mark, '.'), true);
        return end;
    }
}
