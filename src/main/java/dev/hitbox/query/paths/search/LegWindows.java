package dev.hitbox.query.paths.search;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.scene.GroupIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The broad phase in space and time: a sweep over the legs in order of their start, a batch at a time. Each batch is
 * indexed by swept bounds together with the earlier legs that are still under way, so a pair of legs is found once, in
 * the batch of the later one. A batch is as large as what is carried into it, which keeps the total work linear.
 */
final class LegWindows {
    private static final int MIN_BATCH = 256;

    /** A mover has one leg in the queue, and on average two in the index. */
    private static final int BYTES_PER_MOVER = 3 * (224 + Boxes.BYTES_EACH);

    private LegWindows() {}

    /** The legs from {@code carried} on are the batch. */
    record Window(List<Leg> legs, int carried, GroupIndex<Tree> index) {
        int batchSize() {
            return legs.size() - carried;
        }

        Leg leg(int inBatch) {
            return legs.get(carried + inBatch);
        }

        /** Visits the legs before one of the batch that its group meets, and that come within {@code reach} of it. */
        void forEachEarlier(int inBatch, double reach, Budget budget, Consumer<Leg> visitor) {
            Leg leg = leg(inBatch);
            for (Tree tree : index.seenBy(leg.mover().tags().group())) {
                tree.bvh.overlapping(leg.sweptBounds().grown(reach), budget, k -> {
                    if (tree.members[k] < carried + inBatch) {
                        visitor.accept(legs.get(tree.members[k]));
                    }
                });
            }
        }
    }

    /** Some of a window's legs, by their swept bounds. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    record Tree(Bvh bvh, int[] members) {
        static Tree of(List<Leg> legs, int[] members, Budget budget) {
            List<Leg> some = IntStream.of(members).mapToObj(legs::get).toList();
            return new Tree(Bvh.of(Boxes.of(some, Leg::sweptBounds), budget), members);
        }
    }

    static void forEach(List<PreparedMover> movers, Budget budget, Consumer<Window> visitor) {
        budget.reserve((long) BYTES_PER_MOVER * movers.size());
        var upcoming = new PriorityQueue<>(Comparator.comparingDouble(Leg::start)
                .thenComparingInt(leg -> leg.mover().index()));
        movers.stream()
                .filter(mover -> !mover.pieces().all().isEmpty())
                .forEach(mover -> upcoming.add(Leg.of(mover, 0)));
        var legs = new ArrayList<Leg>();
        while (!upcoming.isEmpty()) {
            double now = upcoming.element().start();
            legs.removeIf(leg -> leg.end() < now);
            int carried = legs.size();
            while (!upcoming.isEmpty() && legs.size() - carried < Math.max(MIN_BATCH, carried)) {
                budget.spend(64);
                Leg leg = upcoming.remove();
                legs.add(leg);
                if (!leg.isLast()) {
                    upcoming.add(Leg.of(leg.mover(), leg.number() + 1));
                }
            }
            long before = budget.reserved();
            var index = new GroupIndex<>(
                    IntStream.range(0, legs.size()).toArray(),
                    k -> legs.get(k).mover().tags().group(),
                    members -> Tree.of(legs, members, budget),
                    budget);
            long indexBytes = budget.reserved() - before;
            visitor.accept(new Window(legs, carried, index));
            budget.release(indexBytes);
        }
        budget.release((long) BYTES_PER_MOVER * movers.size());
    }
}
