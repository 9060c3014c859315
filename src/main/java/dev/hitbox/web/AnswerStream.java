package dev.hitbox.web;

import java.io.IOException;
import java.io.OutputStream;

/** An answer's bytes as they leave, held to the limit on the wait for the caller to take them. */
final class AnswerStream extends OutputStream {
    /** The wait is checked between writes, so none may be long. */
    private static final int LONGEST_WRITE = 1 << 16;

    private final OutputStream out;
    private final Wire.Patience patience;

    AnswerStream(OutputStream out, Wire.Patience patience) {
        this.out = out;
        this.patience = patience;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int from = offset + done;
            int count = Math.min(LONGEST_WRITE, length - done);
            done += patience.await(() -> {
                out.write(bytes, from, count);
                return count;
            });
        }
    }

    @Override
    public void flush() throws IOException {
        patience.await(() -> {
            out.flush();
            return 0;
        });
    }
}
