package dev.hitbox.io.wkt;

import java.io.Reader;

/** A reader of a string. JTS reads a character at a time, for each of which a {@code StringReader} takes a lock. */
final class UnlockedReader extends Reader {
    private final String text;
    private int position;

    UnlockedReader(String text) {
        this.text = text;
    }

    @Override
    public int read() {
        return position < text.length() ? text.charAt(position++) : -1;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        int count = Math.min(length, text.length() - position);
        text.getChars(position, position + count, into, offset);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() {}
}
