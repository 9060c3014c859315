package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Resources that record the memory claimed, and may lend other threads. */
final class RecordingResources implements Resources {
    /** A budget pools claims smaller than this. */
    static final long POOLED = 1 << 16;

    private final Semaphore idle;
    private long held;
    private long peak;

    RecordingResources(int helpers) {
        idle = new Semaphore(helpers);
    }

    static Budget expiredBudget() {
        Budget budget = Budget.standard();
        budget.extendDeadline(-Duration.ofHours(1).toNanos());
        return budget;
    }

    Budget budget() {
        return new Budget(Limits.DEFAULT, this);
    }

    synchronized long held() {
        return held;
    }

    synchronized long peak() {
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
