package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import java.io.IOException;
import java.io.InputStream;

/** A request's bytes as they arrive, held to the limits on their number and on the wait for them. */
final class BodyStream extends InputStream {
    private final InputStream in;
    private final TransferTimer timer;
    private final Budget budget;

    BodyStream(InputStream in, TransferTimer timer, Budget budget) {
        this.in = in;
        this.timer = timer;
        this.budget = budget;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = timer.await(() -> in.read(buffer, offset, length), budget);
        budget.requireBodyFits(timer.bytes());
        budget.spend(Math.max(0, count));
        return count;
    }
}
