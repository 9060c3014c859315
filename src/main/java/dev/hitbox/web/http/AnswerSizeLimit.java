package dev.hitbox.web.http;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.io.registry.AnswerWriter.Content;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds an answer to the limit on its bytes, which counts of items do not bound: a caller's ids and data repeat in it. */
final class AnswerSizeLimit {
    /** An answer up to this size is written once, into memory. A larger one is written twice, first only to count it. */
    private static final int MAX_BUFFERED_BYTES = 8 << 20;

    private final long maxBytes;
    private final Budget budget;
    private long bytes;

    AnswerSizeLimit(long maxBytes, Budget budget) {
        this.maxBytes = maxBytes;
        this.budget = budget;
    }

    /** The same content, shown to be within the limit and the deadline before any of it is sent. */
    Content measured(Content content) {
        var buffer = new Buffer();
        content.writeTo(buffer);
        return bytes <= MAX_BUFFERED_BYTES ? buffer::replay : content;
    }

    /** The size of the content that has been measured; 0 for a stream that has not begun. */
    long bytes() {
        return bytes;
    }

    /** For a stream of lines, which may be ended only between two of them. */
    OutputStream checkedAtEachFlush(OutputStream stream) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(byte[] block, int offset, int length) throws IOException {
                out.write(block, offset, length);
                bytes += length;
            }

            @Override
            public void flush() throws IOException {
                out.flush();
                requireFits();
            }
        };
    }

    private void requireFits() {
        if (bytes > maxBytes) {
            throw LimitException.work(
                    "The answer would be larger than the limit of %s bytes (hitbox.limits.answer-size)."
                            + " Ask for fewer frames or pairs, or send shorter ids and data.",
                    maxBytes);
        }
    }

    private final class Buffer extends OutputStream {
        private final List<byte[]> blocks = new ArrayList<>();

        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] block, int offset, int length) {
            bytes += length;
            requireFits();
            budget.spend(length);
            if (bytes <= MAX_BUFFERED_BYTES) {
                budget.reserve(length);
                blocks.add(Arrays.copyOfRange(block, offset, offset + length));
            }
        }

        void replay(OutputStream stream) {
            try {
                for (byte[] block : blocks) {
                    stream.write(block);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
