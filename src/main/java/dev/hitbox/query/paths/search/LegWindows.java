package dev.hitbox.query.paths.search;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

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
    record Window(List<Leg> legs, int carried, Bvh tree) {
        int batchSize() {
            return legs.size() - carried;
        }

        Leg leg(int inBatch) {
            return legs.get(carried + inBatch);
        }

        /** Visits the legs before one of the batch whose swept bounds come within {@code reach} of its own. */
        void forEachEarlier(int inBatch, double reach, Budget budget, Consumer<Leg> visitor) {
            tree.overlapping(leg(inBatch).sweptBounds().grown(reach), budget, other -> {
                if (other < carried + inBatch) {
                    visitor.accept(legs.get(other));
                }
            });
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
            Bvh tree = Bvh.of(Boxes.of(legs, Leg::sweptBounds), budget);
            visitor.accept(new Window(legs, carried, tree));
            tree.release(budget);
        }
    }
}
