package dev.hitbox.io.csv;

import dev.hitbox.io.Stencil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** What has not yet been read of a file, which is valid UTF-8. */
final class Remainder {
    private static final int BLOCK = 1 << 14;

    /** Takes the row at {@code from} and returns where it ends, or else returns {@link Stencil#MISFIT}. */
    interface RowTaker {
        RowTaker NONE = (text, from, to) -> Stencil.MISFIT;

        int take(byte[] text, int from, int to);
    }

    private final InputStream source;

    /** Read from the source, but not yet taken. */
    private byte[] ahead = new byte[0];

    private boolean whole;

    Remainder(InputStream source) {
        this.source = source;
    }

    /** Takes the first bytes: all if there are fewer than {@code most}, or else whole lines if that keeps half. */
    String start(int most) {
        byte[] bytes;
        try {
            bytes = source.readNBytes(most);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int end = bytes.length < most ? bytes.length : lastBreak(bytes);
        ahead = Arrays.copyOfRange(bytes, end, bytes.length);
        whole = bytes.length < most;
        return new String(bytes, 0, end, StandardCharsets.UTF_8);
    }

    private static int lastBreak(byte[] bytes) {
        for (int end = bytes.length; end > bytes.length / 2; end--) {
            if (bytes[end - 1] == '\n') {
                return end;
            }
        }
        int end = bytes.length - 1;
        while (isContinuation(bytes[end])) {
            end--;
        }
        return end;
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    boolean startWasAll() {
        return whole;
    }

    /**
     * Offers row after row, and returns how many were taken. A refused row may merely be cut off by the end of the block,
     * so it is offered again at the start of the next.
     */
    int offerRows(RowTaker taker) {
        byte[] block = Arrays.copyOf(ahead, ahead.length + BLOCK);
        int rows = 0;
        int size = ahead.length;
        int at;
        do {
            size += fill(block, size);
            at = 0;
            for (int end; (end = taker.take(block, at, size)) != Stencil.MISFIT; at = end) {
                rows++;
            }
            size -= at;
            System.arraycopy(block, at, block, 0, size);
        } while (at > 0);
        ahead = Arrays.copyOf(block, size);
        return rows;
    }

    private int fill(byte[] block, int from) {
        try {
            return source.readNBytes(block, from, block.length - from);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All that is left. */
    Reader reader() {
        var bytes = new SequenceInputStream(new ByteArrayInputStream(ahead), source);
        return new InputStreamReader(bytes, StandardCharsets.UTF_8);
    }
}
