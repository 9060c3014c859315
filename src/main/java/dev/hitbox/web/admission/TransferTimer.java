package dev.hitbox.web.admission;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.MonotonicClock;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Times the blocking reads, or the blocking writes, of one request. That time does not count as work. One thread
 * transfers; any thread may inspect or abort the transfer.
 */
final class TransferTimer {
    /** 16 KB a second, in bytes a nanosecond: less than any working link carries. */
    private static final double MIN_RATE = (16 << 10) / 1e9;

    private final MonotonicClock clock;
    private final long timeoutNanos;
    private final long maxPauseNanos;
    private boolean blocked;
    private boolean aborted;
    private long blockedSince;
    private long waitedNanos;
    private long bytes;

    /** One read or write, which gives its count of bytes. */
    interface Transfer {
        int run() throws IOException;
    }

    /** All transfers together may take {@code timeout}. One that takes over {@code maxPause} marks the client as slow. */
    TransferTimer(Duration timeout, Duration maxPause, MonotonicClock clock) {
        this.clock = clock;
        this.timeoutNanos = timeout.toNanos();
        this.maxPauseNanos = maxPause.toNanos();
    }

    int await(Transfer transfer, Budget budget) throws IOException {
        begin();
        int count = 0;
        try {
            count = transfer.run();
        } finally {
            budget.extendDeadline(end(count));
        }
        requireNotAborted();
        return count;
    }

    private synchronized void begin() throws IOException {
        requireNotAborted();
        if (waitedNanos > timeoutNanos) {
            throw new SocketTimeoutException("The client is too slow");
        }
        blocked = true;
        blockedSince = clock.nanoTime();
    }

    private synchronized long end(int count) {
        long nanos = blockedNanos();
        blocked = false;
        waitedNanos += nanos;
        bytes += Math.max(0, count);
        return nanos;
    }

    private void requireNotAborted() throws IOException {
        if (isAborted()) {
            throw new IOException("Another request took the slow client's slot");
        }
    }

    /** The check and the abort are atomic: if this returns true, the transfer under way fails, even if its bytes arrive. */
    synchronized boolean abortIfSlow() {
        aborted |= rateIfSlow() < Double.POSITIVE_INFINITY;
        return aborted;
    }

    /** Runs a test while no transfer can begin; false if one is under way. */
    synchronized boolean testIfIdle(BooleanSupplier test) {
        return !blocked && test.getAsBoolean();
    }

    synchronized boolean isAborted() {
        return aborted;
    }

    /** The bytes transferred. */
    synchronized long bytes() {
        return bytes;
    }

    /** The time that the completed transfers took. */
    synchronized long waitedNanos() {
        return waitedNanos;
    }

    /** The time that the transfer under way has taken; 0 if there is none. */
    synchronized long blockedNanos() {
        return blocked ? clock.nanoTime() - blockedSince : 0;
    }

    /** Bytes a nanosecond if a transfer is under way and the client has paused or is under the least rate; else infinity. */
    synchronized double rateIfSlow() {
        long current = blockedNanos();
        long total = waitedNanos + current;
        // The extra byte ranks silent clients by how long they have been so.
        double rate = (bytes + 1.0) / total;
        boolean slow = current > maxPauseNanos || (blocked && total > maxPauseNanos && rate < MIN_RATE);
        return slow ? rate : Double.POSITIVE_INFINITY;
    }
}
