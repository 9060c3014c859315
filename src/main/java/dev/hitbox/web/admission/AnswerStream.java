package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import java.io.IOException;
import java.io.OutputStream;

/** An answer's bytes as they leave, held to the limit on the wait for the caller to take them. */
final class AnswerStream extends OutputStream {
    /** The wait is checked between writes, so none may be long. */
    private static final int MAX_WRITE_LENGTH = 1 << 16;

    private final OutputStream out;
    private final TransferTimer timer;
    private final Budget budget;

    AnswerStream(OutputStream out, TransferTimer timer, Budget budget) {
        this.out = out;
        this.timer = timer;
        this.budget = budget;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int from = offset + done;
            int count = Math.min(MAX_WRITE_LENGTH, length - done);
            done += timer.await(() -> send(bytes, from, count), budget);
        }
    }

    @Override
    public void flush() throws IOException {
        timer.await(this::sendBuffered, budget);
    }

    private int send(byte[] bytes, int from, int count) throws IOException {
        out.write(bytes, from, count);
        return count;
    }

    private int sendBuffered() throws IOException {
        out.flush();
        return 0;
    }
}
