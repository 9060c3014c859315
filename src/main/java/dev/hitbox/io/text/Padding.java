package dev.hitbox.io.text;

import java.nio.charset.StandardCharsets;

/** What may stand around a cell's content without being part of it. */
public final class Padding {
    private Padding() {}

    /** With the no-break space, the end mark of DOS, and the byte order mark that joining two files leaves. */
    public static boolean is(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x1A || c == '\uFEFF');
    }

    /** Whether there is any at either end of some UTF-8, which is not empty. */
    public static boolean surrounds(byte[] utf8, int from, int to) {
        boolean asciiEnds = utf8[from] >= 0 && utf8[to - 1] >= 0;
        if (asciiEnds) {
            return is((char) utf8[from]) || is((char) utf8[to - 1]);
        }
        String text = new String(utf8, from, to - from, StandardCharsets.UTF_8);
        return is(text.charAt(0)) || is(text.charAt(text.length() - 1));
    }
}
