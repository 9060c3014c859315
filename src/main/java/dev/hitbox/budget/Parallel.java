package dev.hitbox.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** A parallel for-loop: shares numbered tasks between the calling thread and whatever cores are idle. */
public final class Parallel {
    private final int tasks;
    private final Function<Budget, IntConsumer> newWorker;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    private record Helper(Budget budget, CompletableFuture<Void> done) {}

    private Parallel(int tasks, Function<Budget, IntConsumer> newWorker) {
        this.tasks = tasks;
        this.newWorker = newWorker;
    }

    /**
     * Runs tasks 0 to {@code tasks - 1}, each once, and returns or throws only when no thread is still at one.
     *
     * @param newWorker called once on each thread that takes part, with that thread's budget
     */
    public static void run(Budget budget, int tasks, Function<Budget, IntConsumer> newWorker) {
        var job = new Parallel(tasks, newWorker);
        List<Helper> helpers = job.startHelpers(budget);
        job.work(budget);
        helpers.forEach(helper -> helper.done.join());
        job.rethrowFailure();
        helpers.forEach(helper -> budget.absorb(helper.budget));
    }

    /** Takes the indices from {@code from} up to, but not including, {@code to}. */
    @FunctionalInterface
    public interface RangeWorker {
        void run(int from, int to);
    }

    /** Runs the indices below {@code size}, with a range of {@code perTask} of them as each task. */
    public static void forRanges(Budget budget, int size, int perTask, Function<Budget, RangeWorker> newWorker) {
        if (size > 0) {
            run(budget, 1 + (size - 1) / perTask, own -> {
                RangeWorker worker = newWorker.apply(own);
                return task -> worker.run(task * perTask, Math.min(size, (task + 1) * perTask));
            });
        }
    }

    private List<Helper> startHelpers(Budget budget) {
        var helpers = new ArrayList<Helper>();
        while (helpers.size() < tasks - 1) {
            var helper = new Helper(budget.forAnotherThread(), new CompletableFuture<>());
            if (!budget.resources().offload(() -> work(helper.budget), () -> helper.done.complete(null))) {
                break;
            }
            helpers.add(helper);
        }
        return helpers;
    }

    private void work(Budget budget) {
        try {
            IntConsumer worker = newWorker.apply(budget);
            for (int task = next.getAndIncrement(); task < tasks; task = next.getAndIncrement()) {
                worker.accept(task);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            next.set(tasks);
        }
    }

    private void rethrowFailure() {
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
        if (failure.get() instanceof Error e) {
            throw e;
        }
    }
}
