package dev.hitbox.web.admission;

import dev.hitbox.budget.Resources;
import dev.hitbox.error.LimitException;
import dev.hitbox.ops.MemoryPool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One request's slot, turn and memory. A request starts small, and turns large when its memory or its work shows it to
 * be: a few hundred bytes can ask for a million steps, and a gzipped body tells nothing by its length.
 *
 * <p>This object's lock guards only the turn, so a thread that waits for memory does not keep another from freeing some.
 */
final class AdmissionPermit implements Resources, AutoCloseable {
    /** What a small request may take without claiming it. */
    static final long SMALL_BYTES = 256 << 10;

    /** Some tens of milliseconds. */
    private static final long SMALL_WORK = 8_000_000;

    /** Work is counted roughly, and goes slowly on crowded cores, so elapsed time counts too. */
    private static final long SMALL_NANOS = Duration.ofMillis(250).toNanos();

    private final AdmissionControl admission;
    private final ClientConnection connection;
    private final MemoryPool memory;
    private final MemoryPool.Account account = new MemoryPool.Account(SMALL_BYTES);
    private volatile boolean large;
    private volatile boolean answering;

    /** Why no turn is to be had: one thread has waited in vain already, or the permit is closed. */
    private @Nullable LimitException refusal;

    AdmissionPermit(AdmissionControl admission, ClientConnection connection) {
        if (!admission.slots().tryAcquire(connection)) {
            throw busy("is serving as many requests as it takes at once (hitbox.admission.requests)");
        }
        this.admission = admission;
        this.connection = connection;
        this.memory = admission.memory();
    }

    /** From here on a refusal would break the answer off, so elapsed time alone no longer turns the request large. */
    void beginAnswer() {
        answering = true;
    }

    boolean isLarge() {
        return large;
    }

    synchronized void turnLarge() {
        if (refusal == null && !large && !admission.largeRequests().acquire(connection)) {
            refusal = busy("is running as many large requests as it takes at once (hitbox.admission.large-requests)");
        }
        if (refusal != null) {
            throw refusal;
        }
        large = true;
    }

    @Override
    public void working(long spent) {
        if (admission.isWorkStopped()) {
            throw busy("is shutting down");
        }
        if (connection.hasHungUp()) {
            throw LimitException.abandoned();
        }
        if (!large && (spent > SMALL_WORK || (!answering && connection.processingNanos() > SMALL_NANOS))) {
            turnLarge();
        }
    }

    @Override
    public void reserve(long bytes) {
        long demand = memory.addDemand(account, bytes);
        if (demand > memory.size()) {
            throw LimitException.memory(
                    "The request needs more than the %s MB of memory that requests have (hitbox.admission.memory)."
                            + " Send fewer shapes or ask for a smaller answer.",
                    memory.size() >> 20);
        }
        if (demand > 0) {
            turnLarge();
            if (!memory.claim(account)) {
                throw busy("has lent its memory to other requests (hitbox.admission.memory)");
            }
        }
    }

    @Override
    public void release(long bytes) {
        memory.addDemand(account, -bytes);
    }

    @Override
    public boolean offload(Runnable task, Runnable afterwards) {
        return admission.offload(task, afterwards);
    }

    @Override
    public synchronized void close() {
        refusal = LimitException.busy("The request has ended.");
        memory.close(account);
        if (large) {
            admission.largeRequests().release(connection);
        }
        admission.slots().release(connection);
    }

    private static LimitException busy(String reason) {
        return LimitException.busy("The service " + reason + ". Send the request again shortly.");
    }
}
