package dev.hitbox.web.admission;

import dev.hitbox.budget.MonotonicClock;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The heap that large requests share. Their claims grow as they work, so they can deadlock. The one that holds least
 * then gives up at once, and the one that has come furthest always finishes.
 */
final class MemoryPool {

    private final MonotonicClock clock;
    private final Set<Account> holders = new LinkedHashSet<>();
    private long claimed;
    private volatile long size;

    /** One request's part of the pool, shared by its threads and guarded by the pool's lock. */
    static final class Account {
        private long demand;
        private long held;
        private int waitingThreads;
        private boolean closed;

        /** The first {@code allowance} bytes of its demand need no claim. */
        Account(long allowance) {
            demand = -allowance;
        }
    }

    MemoryPool(long size, MonotonicClock clock) {
        this.size = size;
        this.clock = clock;
    }

    long size() {
        return size;
    }

    synchronized long claimed() {
        return claimed;
    }

    /** Changes what the account needs, and returns that. What it no longer needs is freed; more must be {@link #claim}ed. */
    synchronized long addDemand(Account account, long bytes) {
        account.demand += bytes;
        if (account.held > Math.max(0, account.demand)) {
            hold(account, Math.max(0, account.demand));
            notifyAll();
        }
        return account.demand;
    }

    /** Waits until the account holds all that it needs. False on a timeout, on losing a deadlock, and once it is closed. */
    synchronized boolean claim(Account account, Duration timeout) throws InterruptedException {
        long deadline = clock.nanoTime() + timeout.toNanos();
        account.waitingThreads++;
        try {
            if (isBlocked(account)) {
                // This may complete a deadlock that another must lose.
                notifyAll();
            }
            while (isBlocked(account)) {
                long left = deadline - clock.nanoTime();
                if (left <= 0 || account.demand > size || losesDeadlock(account)) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            hold(account, account.closed ? 0 : Math.max(0, account.demand));
            return !account.closed;
        } finally {
            account.waitingThreads--;
        }
    }

    /** Waits until it can claim bytes for a scene that is being loaded. False on a timeout. */
    synchronized boolean claimForScene(long bytes, Duration timeout) throws InterruptedException {
        long deadline = clock.nanoTime() + timeout.toNanos();
        while (bytes > size - claimed) {
            long left = deadline - clock.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        claimed += bytes;
        return true;
    }

    synchronized void releaseForScene(long bytes) {
        claimed -= bytes;
        notifyAll();
    }

    /** Takes claimed bytes out of the pool or, if the number is negative, puts them back as claimed. */
    synchronized void setAside(long bytes) {
        claimed -= bytes;
        size -= bytes;
    }

    synchronized void close(Account account) {
        account.closed = true;
        addDemand(account, -account.demand);
    }

    private void hold(Account account, long bytes) {
        claimed += bytes - account.held;
        account.held = bytes;
        if (bytes > 0) {
            holders.add(account);
        } else {
            holders.remove(account);
        }
    }

    private boolean isBlocked(Account account) {
        return account.waitingThreads > 0 && account.demand - account.held > size - claimed;
    }

    private boolean losesDeadlock(Account account) {
        return holders.stream().allMatch(this::isBlocked)
                && holders.stream()
                        .min(Comparator.comparingLong(other -> other.held))
                        .filter(account::equals)
                        .isPresent();
    }
}
