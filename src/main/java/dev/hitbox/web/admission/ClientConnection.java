package dev.hitbox.web.admission;

import dev.hitbox.budget.MonotonicClock;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A request's connection to its client, and the time that it spends blocked there. Thread-safe. */
final class ClientConnection {
    /** Longer than any one read or write takes when the client keeps up. */
    private static final long STALL_NANOS = Duration.ofMillis(100).toNanos();

    /** How often to look whether the client has hung up. A quicker request is never looked at. */
    private static final long HANG_UP_POLL_NANOS = Duration.ofMillis(250).toNanos();

    private final @Nullable ClientSocket socket;
    private final TransferTimer upload;
    private final TransferTimer download;
    private final MonotonicClock clock;
    private final long opened;
    private volatile long lastPoll;

    /** Without a socket of its own, a request cannot be displaced, nor seen to be abandoned. */
    ClientConnection(
            @Nullable ClientSocket socket, TransferTimer upload, TransferTimer download, MonotonicClock clock) {
        this.socket = socket;
        this.upload = upload;
        this.download = download;
        this.clock = clock;
        this.opened = clock.nanoTime();
        this.lastPoll = opened;
    }

    TransferTimer upload() {
        return upload;
    }

    TransferTimer download() {
        return download;
    }

    /** How long the request has been at work, or waiting for a core. */
    long processingNanos() {
        return ageNanos() - waitedNanos();
    }

    /** Whether the client, rather than a core, is what the request is waiting for. */
    boolean isStalled() {
        long blocked = upload.blockedNanos() + download.blockedNanos();
        return blocked > STALL_NANOS || (blocked > 0 && waitedNanos() > Math.max(STALL_NANOS, ageNanos() / 2));
    }

    /** See {@link TransferTimer#rateIfSlow}. Infinity too if the request cannot be displaced. */
    double rateIfSlow() {
        return socket == null ? Double.POSITIVE_INFINITY : Math.min(upload.rateIfSlow(), download.rateIfSlow());
    }

    /** Fails the read or write under way, unless the client has caught up. One that was sending can still be told why. */
    boolean abortIfSlow() {
        if (socket == null || !(upload.abortIfSlow() || download.abortIfSlow())) {
            return false;
        }
        try {
            socket.channel().shutdownInput();
            if (download.isAborted()) {
                socket.channel().shutdownOutput();
            }
        } catch (IOException closedAlready) {
            // That wakes the blocked thread just as well.
        }
        return true;
    }

    /** Whether the client has closed the connection. The socket is read only between transfers, which share its buffers. */
    boolean hasHungUp() {
        long now = clock.nanoTime();
        if (socket == null || now - lastPoll < HANG_UP_POLL_NANOS) {
            return false;
        }
        lastPoll = now;
        return upload.testIfIdle(() -> download.testIfIdle(socket.isClosedByClient()));
    }

    private long ageNanos() {
        return clock.nanoTime() - opened;
    }

    private long waitedNanos() {
        return upload.waitedNanos() + download.waitedNanos();
    }
}
