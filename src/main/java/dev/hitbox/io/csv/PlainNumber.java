package dev.hitbox.io.csv;

import tools.jackson.core.io.NumberInput;

/** Reads the usual number, such as -12.5 or 1e-3, without making an object. */
final class PlainNumber {
    /** Up to so many digits and their power of ten are exact doubles, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private PlainNumber() {}

    /** NaN for anything else. The range is not empty; {@code mark} is the decimal mark, or 0 to allow none. */
    static double parse(char[] chars, int from, int to, char mark) {
        return mark == '.' && to - from > EXACT_DIGITS + 1 ? parseLong(chars, from, to) : scan(chars, from, to, mark);
    }

    /** Jackson's parser is quick on many digits. It also takes Java's 1.5f and 0x1p3, which these checks rule out. */
    private static double parseLong(char[] chars, int from, int to) {
        int first = chars[from] == '-' ? from + 1 : from;
        if (!isDigit(chars[first]) || !isDigit(chars[to - 1]) || chars[first + 1] > '9') {
            return Double.NaN;
        }
        try {
            return NumberInput.parseDouble(chars, from, to - from, true);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static double scan(char[] chars, int from, int to, char mark) {
        int first = chars[from] == '-' ? from + 1 : from;
        int markAt = -1;
        long digits = 0;
        int at = first;
        for (; at < to; at++) {
            char c = chars[at];
            if (isDigit(c)) {
                digits = 10 * digits + (c - '0');
            } else if (c == mark && markAt < 0 && mark != 0) {
                markAt = at;
            } else {
                break;
            }
        }
        int count = at - first - (markAt < 0 ? 0 : 1);
        if (count == 0 || (at < to && !isExponent(chars, at, to))) {
            return Double.NaN;
        }
        if (at < to || count > EXACT_DIGITS) {
            return markAt >= 0 && mark != '.' ? Double.NaN : NumberInput.parseDouble(chars, from, to - from, true);
        }
        double size = digits / POWERS_OF_TEN[markAt < 0 ? 0 : to - markAt - 1];
        return first > from ? -size : size;
    }

    private static boolean isExponent(char[] chars, int from, int to) {
        int first = from + 1 < to && (chars[from + 1] == '-' || chars[from + 1] == '+') ? from + 2 : from + 1;
        int at = first;
        while (at < to && isDigit(chars[at])) {
            at++;
        }
        return (chars[from] == 'e' || chars[from] == 'E') && at > first && at == to;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
