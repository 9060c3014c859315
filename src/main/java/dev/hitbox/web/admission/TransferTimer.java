package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;

/** The waiting for a caller in one direction, which is not work. One thread waits; any may ask how that is going. */
final class TransferTimer {
    /** 16 KB a second, in bytes a nanosecond: less than any working link carries. */
    private static final double TRICKLE = (16 << 10) / 1e9;

    private static final long NOT_WAITING = Long.MIN_VALUE;

    private final long limit;
    private final long pause;
    private volatile long waitingSince = NOT_WAITING;
    private volatile long waited;
    private volatile long bytes;

    /** One read or write, which gives its count of bytes. */
    interface Transfer {
        int run() throws IOException;
    }

    /** All waits together may take {@code limit}, and one that passes {@code pause} counts as dawdling. */
    TransferTimer(Duration limit, Duration pause) {
        this.limit = limit.toNanos();
        this.pause = pause.toNanos();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
    int await(Transfer transfer, Budget budget) throws IOException {
        if (waited > limit) {
            throw new SocketTimeoutException("The caller is too slow");
        }
        long start = System.nanoTime();
        waitingSince = start;
        try {
            int count = transfer.run();
            bytes += Math.max(0, count);
            return count;
        } finally {
            long nanos = System.nanoTime() - start;
            waitingSince = NOT_WAITING;
            waited += nanos;
            budget.excuse(nanos);
        }
    }

    /** The bytes that have passed. */
    long bytes() {
        return bytes;
    }

    /** The nanoseconds of the waits that have ended. */
    long waited() {
        return waited;
    }

    /** The nanoseconds of the wait under way; 0 if there is none. */
    long waiting() {
        long since = waitingSince;
        return since == NOT_WAITING ? 0 : System.nanoTime() - since;
    }

    /** Bytes for each nanosecond of waiting if the caller has paused or only trickles; else infinity. */
    double paceIfDawdling() {
        long waiting = waiting();
        long inAll = waited + waiting;
        // The extra byte ranks silent callers by how long they have been so.
        double pace = (bytes + 1.0) / inAll;
        boolean dawdles = waiting > pause || (waiting > 0 && inAll > pause && pace < TRICKLE);
        return dawdles ? pace : Double.POSITIVE_INFINITY;
    }
}
