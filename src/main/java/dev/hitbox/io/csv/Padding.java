package dev.hitbox.io.csv;

/** What may stand around a cell's content without being part of it. */
final class Padding {
    private Padding() {}

    /** With the no-break space, the end mark of DOS, and the byte order mark that joining two files leaves. */
    static boolean is(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x1A || c == '\uFEFF');
    }
}
