package dev.hitbox.web;

import dev.hitbox.guard.Budget;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The time that a request spends waiting for its caller to send or to read. It is not work, and has its own limits. */
final class Wire {
    /** Longer than any one read or write takes when the caller keeps up. */
    private static final long STALL = Duration.ofMillis(100).toNanos();

    private static final long NOT_WAITING = Long.MIN_VALUE;

    private final long opened = System.nanoTime();
    private volatile long waitingSince = NOT_WAITING;
    private final AtomicLong waited = new AtomicLong();

    /** One read or write, which gives its count of bytes. */
    interface Transfer {
        int run() throws IOException;
    }

    /** One direction of the wire, with the waiting that it is still allowed. */
    final class Patience {
        private final Budget budget;
        private long left;

        Patience(Duration limit, Budget budget) {
            this.left = limit.toNanos();
            this.budget = budget;
        }

        int await(Transfer transfer) throws IOException {
            if (left < 0) {
                throw new SocketTimeoutException("The caller is too slow");
            }
            long start = System.nanoTime();
            waitingSince = start;
            try {
                return transfer.run();
            } finally {
                long nanos = System.nanoTime() - start;
                waitingSince = NOT_WAITING;
                waited.addAndGet(nanos);
                left -= nanos;
                budget.excuse(nanos);
            }
        }
    }

    Patience patience(Duration limit, Budget budget) {
        return new Patience(limit, budget);
    }

    /** How long the request has been at work, or waiting for a core. */
    long nanosOffTheWire() {
        return System.nanoTime() - opened - waited.get();
    }

    /** Whether the caller, rather than a core, is what the request is waiting for. Any thread may ask. */
    boolean isStalled() {
        long since = waitingSince;
        if (since == NOT_WAITING) {
            return false;
        }
        long now = System.nanoTime();
        return now - since > STALL || waited.get() > Math.max(STALL, (now - opened) / 2);
    }
}
