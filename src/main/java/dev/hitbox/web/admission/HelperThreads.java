package dev.hitbox.web.admission;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** Lends idle cores to requests that can work in parallel. */
final class HelperThreads {
    private final Executor executor;
    private final AtomicInteger running = new AtomicInteger();

    HelperThreads(Executor executor) {
        this.executor = executor;
    }

    /** Starts the task unless {@code idleCores} helpers are running. See {@link dev.hitbox.budget.Resources#offload}. */
    boolean tryStart(int idleCores, Runnable task, Runnable afterwards) {
        boolean started = running.incrementAndGet() <= idleCores
                && tryExecute(() -> {
                    try {
                        task.run();
                    } finally {
                        running.decrementAndGet();
                        afterwards.run();
                    }
                });
        if (!started) {
            running.decrementAndGet();
        }
        return started;
    }

    private boolean tryExecute(Runnable task) {
        try {
            executor.execute(task);
            return true;
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            // The pool has shut down, or the process is at its limit of threads. The request then works alone.
            return false;
        }
    }
}
