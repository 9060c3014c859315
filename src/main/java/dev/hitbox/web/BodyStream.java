package dev.hitbox.web;

import dev.hitbox.guard.Budget;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** A request's bytes as they arrive. Waiting for them is not work, and has a limit of its own. */
final class BodyStream extends FilterInputStream {
    private final Budget budget;
    private long patience;
    private long bytes;

    BodyStream(InputStream wire, Duration patience, Budget budget) {
        super(wire);
        this.patience = patience.toNanos();
        this.budget = budget;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        long start = System.nanoTime();
        int count = in.read(buffer, offset, length);
        long waited = System.nanoTime() - start;
        budget.excuse(waited);
        patience -= waited;
        if (patience < 0) {
            throw new SocketTimeoutException("The body is too slow");
        }
        bytes += Math.max(0, count);
        budget.requireBodyFits(bytes);
        budget.spend(Math.max(0, count));
        return count;
    }
}
