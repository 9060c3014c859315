package dev.hitbox.bench;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Hitbox's side of a race for all pairs. Unlike its peers it also sorts them. */
final class HitboxPairs {
    private HitboxPairs() {}

    static PairAnswer sorted(BroadPhase phase, Boxes boxes, Budget budget) {
        var all = new PairList(budget);
        Queue<PairList> ofHelpers = new ConcurrentLinkedQueue<>();
        phase.within(boxes, budget, own -> {
            if (own.equals(budget)) {
                return all::addAll;
            }
            var pairs = new PairList(own);
            ofHelpers.add(pairs);
            return pairs::addAll;
        });
        ofHelpers.forEach(all::addAll);
        all.sort();
        return new PairAnswer(all);
    }
}
