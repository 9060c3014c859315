package dev.hitbox.web;

import dev.hitbox.guard.LimitException;
import dev.hitbox.guard.Resources;

/**
 * One request's share of the {@link Capacity}. A request starts small, and turns large when its memory or its work
 * shows it to be: a few hundred bytes can ask for a million steps, and a gzipped body tells nothing by its length.
 */
final class Lease implements Resources, AutoCloseable {
    /** What a small request may take without claiming it. */
    static final long SMALL_BYTES = 256 << 10;

    /** Some tens of milliseconds. */
    private static final long SMALL_WORK = 8_000_000;

    private final Capacity capacity;
    private long bytes;
    private int claimedKilobytes;
    private boolean large;

    Lease(Capacity capacity) {
        capacity.takePlace();
        this.capacity = capacity;
    }

    synchronized void turnLarge() {
        if (!large) {
            capacity.awaitTurn();
            large = true;
        }
    }

    @Override
    public void working(long spent) {
        if (spent > SMALL_WORK) {
            turnLarge();
        }
    }

    @Override
    public synchronized void reserve(long more) {
        bytes += more;
        long needed = neededKilobytes();
        if (needed > capacity.kilobytes()) {
            throw LimitException.memory(
                    "The request needs more than the %s MB of memory that requests have (hitbox.admission.memory)."
                            + " Send fewer shapes or ask for a smaller answer.",
                    capacity.kilobytes() >> 10);
        }
        if (needed > claimedKilobytes) {
            turnLarge();
            capacity.claim((int) needed - claimedKilobytes);
            claimedKilobytes = (int) needed;
        }
    }

    @Override
    public synchronized void release(long fewer) {
        bytes -= fewer;
        int needed = (int) Math.min(claimedKilobytes, neededKilobytes());
        capacity.giveBack(claimedKilobytes - needed);
        claimedKilobytes = needed;
    }

    private long neededKilobytes() {
        return Math.max(0, bytes - SMALL_BYTES) >> 10;
    }

    @Override
    public boolean offload(Runnable task) {
        return capacity.offload(task);
    }

    @Override
    public synchronized void close() {
        if (large) {
            capacity.giveBack(claimedKilobytes);
            capacity.endTurn();
        }
        capacity.leavePlace();
    }
}
