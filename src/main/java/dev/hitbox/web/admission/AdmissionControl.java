package dev.hitbox.web.admission;

import dev.hitbox.budget.Limits;
import dev.hitbox.error.LimitException;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.Shutdown;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
public final class AdmissionControl implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AdmissionControl.class);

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
    private final RequestSlots places;
    private final LargeRequestQueue turns;
    private final MemoryPool memory;
    private final AtomicInteger helpers = new AtomicInteger();
    private final ExecutorService helperThreads =
            Executors.newCachedThreadPool(new CustomizableThreadFactory("hitbox-helper-"));
    private final HitboxProperties settings;
    private final Shutdown shutdown;

    private interface Wait {
        boolean succeeds() throws InterruptedException;
    }

    AdmissionControl(HitboxProperties settings, Shutdown shutdown) {
        this.settings = settings;
        this.shutdown = shutdown;
        HitboxProperties.Admission admission = settings.admission();
        int requests = admission.requests();
        memory = new MemoryPool(admission.memory() != null ? admission.memory().toBytes() : usableHeap());
        limits = fit(settings.limits(), memory.size());
        queueTime = admission.queueTime();
        places = new RequestSlots(requests);
        // A quarter of the places is kept for small requests.
        turns = new LargeRequestQueue(
                admission.largeRequests() != null ? admission.largeRequests() : 2 * cores, requests - requests / 4);
    }

    private static long usableHeap() {
        long heap = Runtime.getRuntime().maxMemory();
        return Math.max(heap / 8, (long) (USABLE_SHARE * (heap - BASE_HEAP)));
    }

    private static Limits fit(HitboxProperties.RequestLimits asked, long memory) {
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

    /** Lets in the request that this thread is serving, or refuses it as busy. The caller must close the result. */
    public AdmittedRequest admit(ServletRequest request, ServletResponse response) {
        return new AdmittedRequest(request, response, new ClientConnection(settings), this);
    }

    Limits limits() {
        return limits;
    }

    LargeRequestQueue turns() {
        return turns;
    }

    MemoryPool memory() {
        return memory;
    }

    void takePlace(ClientConnection request) {
        if (!places.take(request)) {
            throw busy("is serving as many requests as it takes at once (hitbox.admission.requests)");
        }
    }

    void leavePlace(ClientConnection request) {
        places.leave(request);
    }

    void awaitTurn(ClientConnection request) {
        require(
                () -> turns.await(request, queueTime),
                "is running as many large requests as it takes at once (hitbox.admission.large-requests)");
    }

    void claim(MemoryPool.Account account, long bytes) {
        require(
                () -> memory.resize(account, bytes, queueTime),
                "has lent its memory to other requests (hitbox.admission.memory)");
    }

    /** Starts the task only if a core is left over after every large request, and the asker, has one. */
    boolean offload(Runnable task, Runnable afterwards) {
        if (helpers.incrementAndGet() + Math.max(1, turns.working()) > cores) {
            helpers.decrementAndGet();
            return false;
        }
        helperThreads.execute(() -> {
            try {
                task.run();
            } finally {
                helpers.decrementAndGet();
                afterwards.run();
            }
        });
        return true;
    }

    void requireRunning() {
        if (shutdown.isWorkStopped()) {
            throw busy("is shutting down");
        }
    }

    @Override
    public void close() {
        helperThreads.shutdown();
    }

    private static void require(Wait wait, String whyNot) {
        try {
            if (wait.succeeds()) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw busy(whyNot);
    }

    private static LimitException busy(String why) {
        return LimitException.busy("The service " + why + ". Send the request again shortly.");
    }
}
