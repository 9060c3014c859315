package dev.hitbox.io.text;

import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Passes ASCII through without a copy, and hands over to a {@link Transcoder} at the first byte that is not. */
final class AsciiFirst extends BlockStream {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final BlockStream source;
    private @Nullable Transcoder rest;

    AsciiFirst(BlockStream source) {
        this.source = source;
    }

    @Override
    int readBlock(byte[] into, int offset, int length) {
        if (rest != null) {
            return rest.read(into, offset, length);
        }
        int count = source.read(into, offset, length);
        int asciiEnd = asciiEnd(into, offset, offset + count);
        if (asciiEnd >= offset + count) {
            return count;
        }
        var unread = new ByteArrayInputStream(Arrays.copyOfRange(into, asciiEnd, offset + count));
        rest = new Transcoder(new SequenceInputStream(unread, source), StandardCharsets.UTF_8);
        return asciiEnd > offset ? asciiEnd - offset : rest.read(into, offset, length);
    }

    private static int asciiEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - Long.BYTES && ((long) LONGS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }
}
