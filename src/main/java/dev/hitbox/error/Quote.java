package dev.hitbox.error;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Callers' text as it appears in a message: in quotes, short, and on one line. */
public final class Quote {
    private static final int MAX_LENGTH = 60;

    /** The longest list that a message spells out. */
    public static final int MAX_ITEMS = 20;

    private Quote() {}

    public static String of(String text) {
        var quoted = new StringBuilder("'");
        text.codePoints().limit(MAX_LENGTH).forEach(c -> quoted.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        boolean cut = quoted.length() - 1 < text.length();
        return quoted.append(cut ? "…'" : "'").toString();
    }

    public static String all(Collection<String> texts) {
        String first = texts.stream().limit(MAX_ITEMS).map(Quote::of).collect(Collectors.joining(", "));
        return texts.size() > MAX_ITEMS ? first + " and " + (texts.size() - MAX_ITEMS) + " more" : first;
    }

    /** Text that is safe in a header: cut to about that length, and percent-encoded beyond printable ASCII. */
    public static String ascii(String text, int longest) {
        var safe = new StringBuilder();
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < utf8.length && safe.length() < longest; i++) {
            boolean plain = utf8[i] >= ' ' && utf8[i] <= '~' && utf8[i] != '%';
            safe.append(
                    plain ? Character.toString(utf8[i]) : "%" + HexFormat.of().toHexDigits(utf8[i]));
        }
        return safe.toString();
    }

    /** A number in a message, as a caller would write it: 2, not 2.0. */
    public static String number(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value);
    }
}
