package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Collects a search's pairs, and checks that each sink is used by one thread, in small batches. */
final class PairCollector implements Function<Budget, PairSink> {
    private final List<long[]> batches = new ArrayList<>();

    static long[] within(BroadPhase phase, Boxes boxes, Budget budget) {
        var found = new PairCollector();
        phase.within(boxes, budget, found);
        return found.sorted();
    }

    static long[] between(BroadPhase phase, Boxes a, Boxes b, Budget budget) {
        var found = new PairCollector();
        phase.between(a, b, budget, found);
        return found.sorted();
    }

    /** The oracle, which shares no code with any broad phase. */
    static long[] byLoops(Boxes a, Boxes b, boolean oneList) {
        var pairs = LongStream.builder();
        for (int i = 0; i < a.size(); i++) {
            for (int j = oneList ? i + 1 : 0; j < b.size(); j++) {
                if (a.get(i).intersects(b.get(j))) {
                    pairs.add(Pair.of(i, j));
                }
            }
        }
        return pairs.build().toArray();
    }

    @Override
    public PairSink apply(Budget budget) {
        Thread owner = Thread.currentThread();
        return (pairs, count) -> {
            if (!owner.equals(Thread.currentThread()) || count > 4096) {
                throw new AssertionError("A batch of " + count + " on " + Thread.currentThread() + " for " + owner);
            }
            add(Arrays.copyOf(pairs, count));
            Arrays.fill(pairs, -1);
        };
    }

    private synchronized void add(long[] batch) {
        batches.add(batch);
    }

    synchronized long[] sorted() {
        return batches.stream().flatMapToLong(Arrays::stream).sorted().toArray();
    }
}
