package dev.hitbox.web;

import dev.hitbox.guard.LimitException;
import dev.hitbox.guard.Limits;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * The threads, cores and memory that requests share. Every request takes a place; a large one also waits for a turn
 * and claims its memory here. Small requests and health probes therefore never wait behind large ones.
 */
@Component
final class Capacity implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Capacity.class);

    /** The heap that the framework and all small requests take. */
    private static final long BASE_HEAP = 96L << 20;

    /** The rest is for the collector, which needs room to work, and for short-lived garbage. */
    private static final double USABLE_SHARE = 0.7;

    /** The least that a shape, and a pair in an answer, take from start to end. */
    private static final int BYTES_PER_SHAPE = 200;

    private static final int BYTES_PER_ITEM = 32;

    private final int cores = Runtime.getRuntime().availableProcessors();
    private final Limits limits;
    private final Duration queueTime;
    private final int largeRequests;
    private final int longestQueue;
    private final int kilobytes;
    private final Semaphore places;
    private final Semaphore turns;
    private final Semaphore freeKilobytes;
    private final AtomicInteger helpers = new AtomicInteger();
    private final ExecutorService helperThreads =
            Executors.newCachedThreadPool(new CustomizableThreadFactory("hitbox-helper-"));

    Capacity(Settings.RequestLimits asked, Settings.Admission admission) {
        long heap = Runtime.getRuntime().maxMemory();
        long memory = admission.memory() != null
                ? admission.memory().toBytes()
                : Math.max(heap / 8, (long) (USABLE_SHARE * (heap - BASE_HEAP)));
        limits = fit(asked, memory);
        queueTime = admission.queueTime();
        largeRequests = admission.largeRequests() != null ? admission.largeRequests() : 2 * cores;
        longestQueue = admission.requests() / 2;
        kilobytes = (int) Math.min(Integer.MAX_VALUE, memory >> 10);
        places = new Semaphore(admission.requests());
        turns = new Semaphore(largeRequests, true);
        freeKilobytes = new Semaphore(kilobytes);
    }

    private static Limits fit(Settings.RequestLimits asked, long memory) {
        int shapes = (int) Math.min(asked.shapes(), memory / BYTES_PER_SHAPE);
        long items = Math.min(asked.answerItems(), memory / BYTES_PER_ITEM);
        if (shapes < asked.shapes() || items < asked.answerItems()) {
            LOG.warn(
                    "Requests have {} MB of memory, so the limits shrink to {} shapes and {} items in an answer."
                            + " A larger heap (-Xmx) restores them.",
                    memory >> 20,
                    shapes,
                    items);
        }
        return new Limits(
                asked.bodySize().toBytes(),
                shapes,
                asked.vertices(),
                asked.nesting(),
                asked.steps(),
                items,
                asked.work());
    }

    Limits limits() {
        return limits;
    }

    /** The most that one request can ever have. */
    int kilobytes() {
        return kilobytes;
    }

    long claimedBytes() {
        return (long) (kilobytes - freeKilobytes.availablePermits()) << 10;
    }

    int largeRunning() {
        return largeRequests - turns.availablePermits();
    }

    int largeWaiting() {
        return turns.getQueueLength();
    }

    void takePlace() {
        if (!places.tryAcquire()) {
            throw busy("is serving as many requests as it takes at once (hitbox.admission.requests)");
        }
    }

    void leavePlace() {
        places.release();
    }

    void awaitTurn() {
        if (largeWaiting() >= longestQueue || !acquire(turns, 1)) {
            throw busy("is running as many large requests as it takes at once (hitbox.admission.large-requests)");
        }
    }

    void endTurn() {
        turns.release();
    }

    void claim(int more) {
        if (!acquire(freeKilobytes, more)) {
            throw busy("has lent its memory to other requests (hitbox.admission.memory)");
        }
    }

    void giveBack(int claimed) {
        freeKilobytes.release(claimed);
    }

    /** Starts the task only if a core is left over after every large request, and the asker, has one. */
    boolean offload(Runnable task) {
        if (helpers.incrementAndGet() + Math.max(1, largeRunning()) > cores) {
            helpers.decrementAndGet();
            return false;
        }
        helperThreads.execute(() -> {
            try {
                task.run();
            } finally {
                helpers.decrementAndGet();
            }
        });
        return true;
    }

    @Override
    public void close() {
        helperThreads.shutdown();
    }

    private boolean acquire(Semaphore semaphore, int permits) {
        try {
            return semaphore.tryAcquire(permits, queueTime.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static LimitException busy(String why) {
        return LimitException.busy("The service " + why + ". Send the request again shortly.");
    }
}
