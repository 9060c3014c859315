package dev.hitbox.web.admission;

import dev.hitbox.ops.HitboxProperties;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A request's line to its caller, and how much of its time goes on waiting there. Any thread may ask. */
final class ClientConnection {
    /** Longer than any one read or write takes when the caller keeps up. */
    private static final long STALL = Duration.ofMillis(100).toNanos();

    private final long opened = System.nanoTime();
    private final @Nullable SocketChannel socket = CurrentSocket.get();
    private final TransferTimer upload;
    private final TransferTimer download;
    private volatile boolean cut;

    /** For the request that this thread is serving. */
    ClientConnection(HitboxProperties settings) {
        upload = new TransferTimer(
                settings.limits().upload(), settings.admission().uploadPause());
        download = new TransferTimer(
                settings.limits().download(), settings.admission().downloadPause());
    }

    TransferTimer upload() {
        return upload;
    }

    TransferTimer download() {
        return download;
    }

    /** How long the request has been at work, or waiting for a core. */
    long nanosOffTheWire() {
        return System.nanoTime() - opened - waited();
    }

    /** Whether the caller, rather than a core, is what the request is waiting for. */
    boolean isStalled() {
        long waiting = upload.waiting() + download.waiting();
        return waiting > STALL || (waiting > 0 && waited() > Math.max(STALL, (System.nanoTime() - opened) / 2));
    }

    /** See {@link TransferTimer#paceIfDawdling}. Infinity too if the wire cannot be {@linkplain #cut cut}. */
    double paceIfDawdling() {
        return socket == null ? Double.POSITIVE_INFINITY : Math.min(upload.paceIfDawdling(), download.paceIfDawdling());
    }

    /** Makes the wait under way fail. A caller that was sending can still be told why. */
    void cut() {
        if (socket == null) {
            return;
        }
        cut = true;
        try {
            socket.shutdownInput();
            if (download.waiting() > 0) {
                socket.shutdownOutput();
            }
        } catch (IOException closedAlready) {
            // That ends the wait just as well.
        }
    }

    boolean wasCut() {
        return cut;
    }

    private long waited() {
        return upload.waited() + download.waited();
    }
}
