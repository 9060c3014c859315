package dev.hitbox.web.admission;

import java.util.HashSet;
import java.util.Set;

/** Room for so many requests. Once it is full, a newcomer takes the place of the caller that dawdles most, if any does. */
final class RequestSlots {
    private final int size;
    private final Set<ClientConnection> holders = new HashSet<>();

    RequestSlots(int size) {
        this.size = size;
    }

    /** Whether the request got a place. If so, it must {@link #leave}. */
    synchronized boolean take(ClientConnection request) {
        return (holders.size() < size || displaceSlowest()) && holders.add(request);
    }

    /** Waits for any displacement under way, so that none can hit the next request on the same connection. */
    synchronized void leave(ClientConnection request) {
        holders.remove(request);
    }

    private boolean displaceSlowest() {
        ClientConnection slowest = null;
        double leastPace = Double.POSITIVE_INFINITY;
        for (ClientConnection holder : holders) {
            double pace = holder.paceIfDawdling();
            if (pace < leastPace) {
                slowest = holder;
                leastPace = pace;
            }
        }
        if (slowest == null) {
            return false;
        }
        slowest.cut();
        return holders.remove(slowest);
    }
}
