package dev.hitbox.web.admission;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Lets a few large requests work at once, in the order they came. One whose caller is slow to send or to read uses no
 * core, and does not count meanwhile: trickling bytes keeps nobody else waiting.
 */
final class LargeRequestQueue {
    /** Nothing signals that a request has stalled, so those in the queue look this often. */
    private static final long POLL = Duration.ofMillis(25).toNanos();

    private final int atOnce;
    private final RequestSlots places;
    private final List<ClientConnection> admitted = new ArrayList<>();
    private final Queue<ClientConnection> queue = new ArrayDeque<>();

    /** At most {@code mostInAll} requests are working, stalled or in the queue. */
    LargeRequestQueue(int atOnce, int mostInAll) {
        this.atOnce = atOnce;
        this.places = new RequestSlots(mostInAll);
    }

    /** Whether the request got its turn in time. If so, it must {@link #end} it. */
    synchronized boolean await(ClientConnection request, Duration patience) throws InterruptedException {
        if (!places.take(request)) {
            return false;
        }
        long deadline = System.nanoTime() + patience.toNanos();
        queue.add(request);
        try {
            while (!request.equals(queue.peek()) || working() >= atOnce) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, POLL));
            }
            return admitted.add(request);
        } finally {
            queue.remove(request);
            if (!admitted.contains(request)) {
                places.leave(request);
            }
            notifyAll();
        }
    }

    synchronized void end(ClientConnection request) {
        admitted.remove(request);
        places.leave(request);
        notifyAll();
    }

    synchronized int working() {
        return (int) admitted.stream().filter(request -> !request.isStalled()).count();
    }

    synchronized int waiting() {
        return queue.size();
    }
}
