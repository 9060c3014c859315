package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import java.io.IOException;
import java.io.InputStream;

/** A request's bytes as they arrive, held to the limits on their number and on the wait for them. */
final class BodyStream extends InputStream {
    private final InputStream in;
    private final TransferTimer patience;
    private final Budget budget;

    BodyStream(InputStream in, TransferTimer patience, Budget budget) {
        this.in = in;
        this.patience = patience;
        this.budget = budget;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = patience.await(() -> in.read(buffer, offset, length), budget);
        budget.requireBodyFits(patience.bytes());
        budget.spend(Math.max(0, count));
        return count;
    }
}
