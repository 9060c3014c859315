package dev.hitbox.io.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** A stream whose first bytes can be examined before it is read. */
public final class Lookahead extends BlockStream {
    public static final int END = -1;
    public static final int TOO_FAR = -2;

    private static final int INITIAL_BYTES = 256;
    private static final int MAX_BYTES = 1 << 16;

    private final InputStream rest;
    private byte[] head = new byte[INITIAL_BYTES];
    private int start;
    private int end;
    private boolean ended;
    private boolean exhausted;

    Lookahead(InputStream source) {
        rest = source;
        fill();
    }

    /** How many bytes can be examined without reading more: a few hundred, or all that there are. */
    int size() {
        return end - start;
    }

    /** The byte so far ahead, or {@link #END} or {@link #TOO_FAR}. */
    public int peek(int ahead) {
        while (ahead >= size() && !ended && head.length < MAX_BYTES) {
            head = Arrays.copyOf(head, 2 * head.length);
            fill();
        }
        if (ahead < size()) {
            return head[start + ahead] & 0xFF;
        }
        return ended ? END : TOO_FAR;
    }

    /** Whether the bytes begin with these characters in Latin-1. */
    public boolean startsWith(String latin1) {
        for (int i = 0; i < latin1.length(); i++) {
            if (peek(i) != latin1.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The first position from here on that holds no white space. */
    public int skipBlanks(int from) {
        int at = from;
        while (peek(at) == ' ' || (peek(at) >= '\t' && peek(at) <= '\r')) {
            at++;
        }
        return at;
    }

    /** A copy of all that can be examined. */
    public byte[] head() {
        peek(MAX_BYTES);
        return Arrays.copyOfRange(head, start, end);
    }

    /** Whether the last read found no more bytes. */
    public boolean isExhausted() {
        return exhausted;
    }

    @Override
    int readBlock(byte[] into, int offset, int length) throws IOException {
        if (size() == 0) {
            int count = ended ? -1 : rest.read(into, offset, length);
            exhausted = count < 0;
            return count;
        }
        int count = Math.min(length, size());
        System.arraycopy(head, start, into, offset, count);
        start += count;
        return count;
    }

    private void fill() {
        try {
            end += ended ? 0 : rest.readNBytes(head, end, head.length - end);
            ended = end < head.length;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
