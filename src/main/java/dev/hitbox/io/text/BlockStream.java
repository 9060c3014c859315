package dev.hitbox.io.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A stage of decoding. Its failures are unchecked, so that they pass unchanged through the parsers that read it. */
abstract class BlockStream extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. {@code length} is not 0. */
    abstract int readBlock(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) {
        try {
            return length == 0 ? 0 : readBlock(into, offset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public final int read() {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
