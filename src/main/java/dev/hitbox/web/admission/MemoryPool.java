package dev.hitbox.web.admission;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The heap that large requests share. Their claims grow as they work, so all may come to wait for each other. Then the
 * one that holds least gives up at once, and the one that has come furthest always finishes.
 */
final class MemoryPool {
    private final long size;
    private final Set<Account> accounts = new LinkedHashSet<>();
    private long claimed;

    /** One request's part of the pool, guarded by the pool's lock. */
    static final class Account {
        private long held;
        private long wanted;
    }

    MemoryPool(long size) {
        this.size = size;
    }

    long size() {
        return size;
    }

    synchronized long claimed() {
        return claimed;
    }

    /** Whether the account could be brought to that many bytes in time. Shrinking always succeeds. */
    synchronized boolean resize(Account account, long bytes, Duration patience) throws InterruptedException {
        if (!awaitRoom(account, bytes - account.held, patience)) {
            return false;
        }
        settle(account, bytes);
        return true;
    }

    synchronized void shrink(Account account, long bytes) {
        settle(account, Math.min(bytes, account.held));
    }

    private void settle(Account account, long bytes) {
        if (bytes < account.held) {
            notifyAll();
        }
        claimed += bytes - account.held;
        account.held = bytes;
        if (bytes > 0) {
            accounts.add(account);
        } else {
            accounts.remove(account);
        }
    }

    private boolean awaitRoom(Account account, long more, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        account.wanted = more;
        try {
            if (isBlocked(account)) {
                notifyAll();
            }
            while (isBlocked(account)) {
                long left = deadline - System.nanoTime();
                if (left <= 0 || mustYield(account)) {
                    return false;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            return true;
        } finally {
            account.wanted = 0;
        }
    }

    private boolean isBlocked(Account account) {
        return account.wanted > size - claimed;
    }

    private boolean mustYield(Account account) {
        return accounts.stream().allMatch(this::isBlocked)
                && accounts.stream()
                        .min(Comparator.comparingLong(other -> other.held))
                        .filter(account::equals)
                        .isPresent();
    }
}
