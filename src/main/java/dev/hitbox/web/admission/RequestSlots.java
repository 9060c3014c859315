package dev.hitbox.web.admission;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A limit on concurrent requests. At the limit, a new request displaces the slowest of the slow clients, if there is one. */
final class RequestSlots {
    private final int size;
    private final Set<ClientConnection> holders = new HashSet<>();

    RequestSlots(int size) {
        this.size = size;
    }

    /** Whether the request got a slot. If so, it must {@link #release} it. */
    synchronized boolean tryAcquire(ClientConnection request) {
        while (holders.size() >= size) {
            ClientConnection slowest = slowest();
            if (slowest == null) {
                return false;
            }
            if (slowest.abortIfSlow()) {
                holders.remove(slowest);
            }
        }
        return holders.add(request);
    }

    /** Waits for any displacement under way, so that none can hit the next request on the same connection. */
    synchronized void release(ClientConnection request) {
        holders.remove(request);
    }

    private @Nullable ClientConnection slowest() {
        ClientConnection slowest = null;
        double lowestRate = Double.POSITIVE_INFINITY;
        for (ClientConnection holder : holders) {
            double rate = holder.rateIfSlow();
            if (rate < lowestRate) {
                slowest = holder;
                lowestRate = rate;
            }
        }
        return slowest;
    }
}
