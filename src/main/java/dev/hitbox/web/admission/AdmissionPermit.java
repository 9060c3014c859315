package dev.hitbox.web.admission;

import dev.hitbox.budget.Resources;
import dev.hitbox.error.LimitException;
import java.time.Duration;

/**
 * One request's share of the {@link AdmissionControl}. A request starts small, and turns large when its memory or its work
 * shows it to be: a few hundred bytes can ask for a million steps, and a gzipped body tells nothing by its length.
 */
final class AdmissionPermit implements Resources, AutoCloseable {
    /** What a small request may take without claiming it. */
    static final long SMALL_BYTES = 256 << 10;

    /** Some tens of milliseconds. */
    private static final long SMALL_WORK = 8_000_000;

    /** Work is counted roughly, and goes slowly on crowded cores, so the clock has a say too. */
    private static final long SMALL_NANOS = Duration.ofMillis(250).toNanos();

    private final AdmissionControl capacity;
    private final ClientConnection wire;
    private final MemoryPool.Account account = new MemoryPool.Account();
    private long bytes;
    private volatile boolean large;
    private volatile boolean answering;

    AdmissionPermit(AdmissionControl capacity, ClientConnection wire) {
        capacity.takePlace(wire);
        this.capacity = capacity;
        this.wire = wire;
    }

    /** From here on a refusal would break the answer off, which mere slowness does not deserve. */
    void beginAnswer() {
        answering = true;
    }

    boolean isLarge() {
        return large;
    }

    synchronized void turnLarge() {
        if (!large) {
            capacity.awaitTurn(wire);
            large = true;
        }
    }

    @Override
    public void working(long spent) {
        capacity.requireRunning();
        if (!large && (spent > SMALL_WORK || (!answering && wire.nanosOffTheWire() > SMALL_NANOS))) {
            turnLarge();
        }
    }

    @Override
    public synchronized void reserve(long more) {
        bytes += more;
        if (needed() > capacity.memory().size()) {
            throw LimitException.memory(
                    "The request needs more than the %s MB of memory that requests have (hitbox.admission.memory)."
                            + " Send fewer shapes or ask for a smaller answer.",
                    capacity.memory().size() >> 20);
        }
        if (needed() > 0) {
            turnLarge();
            capacity.claim(account, needed());
        }
    }

    @Override
    public synchronized void release(long fewer) {
        bytes -= fewer;
        if (large) {
            capacity.memory().shrink(account, needed());
        }
    }

    private long needed() {
        return Math.max(0, bytes - SMALL_BYTES);
    }

    @Override
    public boolean offload(Runnable task, Runnable afterwards) {
        return capacity.offload(task, afterwards);
    }

    @Override
    public synchronized void close() {
        if (large) {
            capacity.memory().shrink(account, 0);
            capacity.turns().end(wire);
        }
        capacity.leavePlace(wire);
    }
}
