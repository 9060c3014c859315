package dev.hitbox.ops;

import dev.hitbox.budget.MonotonicClock;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/**
 * The heap that large requests and loading scenes share. Their claims grow as they work, so they can deadlock. The one
 * that holds least then gives up at once, and the one that has come furthest always finishes.
 */
@Component
public final class MemoryPool {
    /** The heap that the framework and all small requests take. */
    private static final long BASE_HEAP_BYTES = 96L << 20;

    /** The rest is for the collector, which needs room to work, and for short-lived garbage. */
    private static final double USABLE_HEAP_FRACTION = 0.7;

    private final MonotonicClock clock;
    private final Duration timeout;
    private final long total;
    private final Set<Account> holders = new LinkedHashSet<>();
    private long claimed;
    private volatile long size;

    /** One claimant's part of the pool, shared by its threads and guarded by the pool's lock. */
    public static final class Account {
        private long demand;
        private long held;
        private int waitingThreads;
        private boolean closed;

        /** The first {@code allowance} bytes of its demand need no claim. */
        public Account(long allowance) {
            demand = -allowance;
        }
    }

    public MemoryPool(HitboxProperties properties, MonotonicClock clock) {
        DataSize configured = properties.admission().memory();
        long heap = Runtime.getRuntime().maxMemory();
        this.clock = clock;
        timeout = properties.admission().queueTime();
        total = configured != null
                ? configured.toBytes()
                : Math.max(heap / 8, (long) (USABLE_HEAP_FRACTION * (heap - BASE_HEAP_BYTES)));
        size = total;
    }

    /** Its size before any scene was taken off. */
    public long total() {
        return total;
    }

    public long size() {
        return size;
    }

    public synchronized long claimed() {
        return claimed;
    }

    /** Changes what the account needs, and returns that. What it no longer needs is freed; more must be {@link #claim}ed. */
    public synchronized long addDemand(Account account, long bytes) {
        account.demand += bytes;
        if (account.held > Math.max(0, account.demand)) {
            hold(account, Math.max(0, account.demand));
            notifyAll();
        }
        return account.demand;
    }

    /** Waits until the account holds all that it needs. False on a timeout, on losing a deadlock, and once it is closed. */
    public synchronized boolean claim(Account account) {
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
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            account.waitingThreads--;
        }
    }

    public synchronized void close(Account account) {
        account.closed = true;
        addDemand(account, -account.demand);
    }

    /** Closes an account, and takes what it held out of the pool until that is {@linkplain #restore restored}. */
    public synchronized void withdraw(Account account) {
        size -= account.held;
        close(account);
    }

    public synchronized void restore(long bytes) {
        size += bytes;
        notifyAll();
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
