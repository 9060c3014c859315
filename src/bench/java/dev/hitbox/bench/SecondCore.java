package dev.hitbox.bench;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;

/** Any amount of memory, and one core besides the caller's. */
final class SecondCore implements Resources {
    private final Semaphore idle = new Semaphore(1);

    static Budget budget() {
        return new Budget(Limits.DEFAULT, new SecondCore());
    }

    @Override
    public void reserve(long bytes) {}

    @Override
    public void release(long bytes) {}

    @Override
    public boolean offload(Runnable task, Runnable afterwards) {
        if (!idle.tryAcquire()) {
            return false;
        }
        ForkJoinPool.commonPool().execute(() -> {
            try {
                task.run();
            } finally {
                idle.release();
                afterwards.run();
            }
        });
        return true;
    }
}
