package dev.hitbox.budget;

import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Resources that record the memory claimed, and may lend other threads. */
public final class RecordingResources implements Resources {
    /** A budget pools claims smaller than this. */
    public static final long POOLED = 1 << 16;

    private final Semaphore idle;
    private long held;
    private long peak;

    public RecordingResources(int helpers) {
        idle = new Semaphore(helpers);
    }

    public static Budget expiredBudget() {
        Budget budget = Budget.standard();
        budget.extendDeadline(-Duration.ofHours(1).toNanos());
        return budget;
    }

    public Budget budget() {
        return new Budget(Limits.DEFAULT, this);
    }

    public synchronized long held() {
        return held;
    }

    public synchronized long peak() {
        return peak;
    }

    @Override
    public synchronized void reserve(long bytes) {
        held += bytes;
        peak = Math.max(peak, held);
    }

    @Override
    public void release(long bytes) {
        reserve(-bytes);
    }

    @Override
    public boolean offload(Runnable task, Runnable afterwards) {
        if (!idle.tryAcquire()) {
            return false;
        }
        new Thread(() -> {
                    task.run();
                    idle.release();
                    afterwards.run();
                })
                .start();
        return true;
    }
}
