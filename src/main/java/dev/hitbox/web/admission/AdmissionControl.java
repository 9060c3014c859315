package dev.hitbox.web.admission;

import dev.hitbox.budget.Limits;
import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.MemoryPool;
import dev.hitbox.ops.Shutdown;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Admission control over the threads, cores and memory that requests share. Every request takes a slot; a large one
 * also waits for a turn and claims its memory here. Small requests and health probes never wait behind large ones.
 */
@Component
public final class AdmissionControl implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AdmissionControl.class);

    /** The least that a shape, and a pair in an answer, take from start to end. */
    private static final int BYTES_PER_SHAPE = 200;

    private static final int BYTES_PER_ITEM = 32;

    private final int cores = Runtime.getRuntime().availableProcessors();
    private final Limits limits;
    private final RequestSlots slots;
    private final LargeRequestQueue largeRequests;
    private final MemoryPool memory;
    private final ExecutorService executor =
            Executors.newCachedThreadPool(new CustomizableThreadFactory("hitbox-helper-"));
    private final HelperThreads helpers = new HelperThreads(executor);
    private final MonotonicClock clock;
    private final HitboxProperties properties;
    private final Shutdown shutdown;

    AdmissionControl(HitboxProperties properties, MemoryPool memory, Shutdown shutdown, MonotonicClock clock) {
        this.clock = clock;
        this.properties = properties;
        this.shutdown = shutdown;
        HitboxProperties.Admission admission = properties.admission();
        int requests = admission.requests();
        this.memory = memory;
        limits = fitToMemory(properties.limits(), memory.total());
        slots = new RequestSlots(requests);
        // A quarter of the slots is kept for small requests.
        largeRequests = new LargeRequestQueue(
                admission.largeRequests() != null ? admission.largeRequests() : 2 * cores,
                requests - requests / 4,
                admission.queueTime(),
                clock);
    }

    private static Limits fitToMemory(HitboxProperties.RequestLimits configured, long memory) {
        int shapes = (int) Math.min(configured.shapes(), memory / BYTES_PER_SHAPE);
        long items = Math.min(configured.answerItems(), memory / BYTES_PER_ITEM);
        if (shapes < configured.shapes() || items < configured.answerItems()) {
            LOG.warn(
                    "Requests have {} MB of memory, so the limits shrink to {} shapes and {} items in an answer."
                            + " A larger heap (-Xmx) restores them.",
                    memory >> 20,
                    shapes,
                    items);
        }
        return new Limits(
                configured.bodySize().toBytes(),
                shapes,
                configured.vertices(),
                configured.nesting(),
                configured.steps(),
                items,
                configured.work());
    }

    /** Lets in the request that this thread is serving, or refuses it as busy. The caller must close the result. */
    public AdmittedRequest admit(ServletRequest request, ServletResponse response) {
        var upload = new TransferTimer(
                properties.limits().upload(), properties.admission().uploadPause(), clock);
        var download = new TransferTimer(
                properties.limits().download(), properties.admission().downloadPause(), clock);
        var connection = new ClientConnection(ClientSocket.current(), upload, download, clock);
        return new AdmittedRequest(request, response, connection, this, clock);
    }

    Limits limits() {
        return limits;
    }

    LargeRequestQueue largeRequests() {
        return largeRequests;
    }

    MemoryPool memory() {
        return memory;
    }

    RequestSlots slots() {
        return slots;
    }

    /** Starts the task only if a core is left over after every large request, and the one that asks, has one. */
    boolean offload(Runnable task, Runnable afterwards) {
        return helpers.tryStart(cores - Math.max(1, largeRequests.working()), task, afterwards);
    }

    boolean isWorkStopped() {
        return shutdown.isWorkStopped();
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
