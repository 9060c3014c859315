package dev.hitbox.ops.scenes;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.LimitException;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.MemoryPool;
import dev.hitbox.scene.SceneMemory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The part of the shared heap that all versions of all scenes may hold together, and each version's account in it. */
final class SceneAllowance {
    /** The rest is always left to requests. */
    private static final double MAX_FRACTION = 0.75;

    private final MemoryPool heap;
    private final Limits limits;
    private final AtomicLong held = new AtomicLong();

    /** A scene is bounded by memory alone, where a request is also by its size and time. */
    SceneAllowance(MemoryPool heap, HitboxProperties.RequestLimits request) {
        this.heap = heap;
        limits = new Limits(
                Long.MAX_VALUE / 2,
                Integer.MAX_VALUE / 8,
                request.vertices(),
                request.nesting(),
                request.steps(),
                request.answerItems(),
                Duration.ofMinutes(10));
    }

    long held() {
        return held.get();
    }

    /** The memory of one version of a scene. */
    final class Account implements SceneMemory, AutoCloseable {
        private final AtomicLong kept = new AtomicLong();

        @Override
        public <T> T keep(Function<Budget, T> work) {
            var claim = new Claim();
            try {
                var budget = new Budget(limits, claim);
                T result = work.apply(budget);
                budget.flush();
                heap.withdraw(claim.account);
                kept.addAndGet(claim.bytes);
                claim.bytes = 0;
                return result;
            } finally {
                claim.release(claim.bytes);
            }
        }

        long bytes() {
            return kept.get();
        }

        @Override
        public void close() {
            long bytes = kept.getAndSet(0);
            heap.restore(bytes);
            held.addAndGet(-bytes);
        }
    }

    /** The claims of one piece of work, which stays on its thread so as to leave the other cores to requests. */
    private final class Claim implements Resources {
        private final MemoryPool.Account account = new MemoryPool.Account(0);
        private long bytes;

        @Override
        public void reserve(long more) {
            long most = (long) (MAX_FRACTION * heap.total());
            long all = held.addAndGet(more);
            bytes += more;
            heap.addDemand(account, more);
            if (all > most) {
                throw tooLarge(bytes, all - bytes, most);
            }
            if (!heap.claim(account)) {
                throw LimitException.busy("Requests hold the memory that it needs.");
            }
        }

        private LimitException tooLarge(long needed, long others, long most) {
            return LimitException.memory(
                    "It needs more than %.1f MB. Scenes may take %.1f MB of the heap's %s MB, and those in use hold %.1f MB."
                            + " Give the service more memory (-Xmx, hitbox.admission.memory), or simplify the scene.",
                    megabytes(Math.min(needed, most - others)),
                    megabytes(most),
                    Runtime.getRuntime().maxMemory() >> 20,
                    megabytes(others));
        }

        @Override
        public void release(long fewer) {
            bytes -= fewer;
            held.addAndGet(-fewer);
            heap.addDemand(account, -fewer);
        }

        @Override
        public boolean offload(Runnable task, Runnable afterwards) {
            return false;
        }
    }

    private static double megabytes(long bytes) {
        return bytes / (double) (1 << 20);
    }
}
