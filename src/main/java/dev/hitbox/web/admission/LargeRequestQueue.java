package dev.hitbox.web.admission;

import dev.hitbox.budget.MonotonicClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * A FIFO queue that limits how many large requests work at once. One that is blocked on a slow client uses no core, and
 * does not count meanwhile.
 */
final class LargeRequestQueue {
    /** Nothing signals that a request has stalled, so those in the queue poll. */
    private static final long POLL_NANOS = Duration.ofMillis(25).toNanos();

    private final MonotonicClock clock;
    private final int maxWorking;
    private final Duration timeout;
    private final RequestSlots slots;
    private final List<ClientConnection> admitted = new ArrayList<>();
    private final Queue<ClientConnection> queue = new ArrayDeque<>();

    /** At most {@code maxTotal} requests are working, stalled or in the queue. */
    LargeRequestQueue(int maxWorking, int maxTotal, Duration timeout, MonotonicClock clock) {
        this.clock = clock;
        this.maxWorking = maxWorking;
        this.timeout = timeout;
        this.slots = new RequestSlots(maxTotal);
    }

    /** Whether the request got its turn in time. If so, it must {@link #release} it. */
    synchronized boolean acquire(ClientConnection request) {
        if (!slots.tryAcquire(request)) {
            return false;
        }
        long deadline = clock.nanoTime() + timeout.toNanos();
        queue.add(request);
        try {
            while (!request.equals(queue.peek()) || working() >= maxWorking) {
                long left = deadline - clock.nanoTime();
                if (left <= 0) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, POLL_NANOS));
            }
            return admitted.add(request);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            queue.remove(request);
            if (!admitted.contains(request)) {
                slots.release(request);
            }
            notifyAll();
        }
    }

    synchronized void release(ClientConnection request) {
        admitted.remove(request);
        slots.release(request);
        notifyAll();
    }

    synchronized int working() {
        return (int) admitted.stream().filter(request -> !request.isStalled()).count();
    }

    synchronized int waiting() {
        return queue.size();
    }
}
