package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.query.ScoreOrder;
import dev.hitbox.query.pairs.PairsAnswer.Unmatched;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Greedy one-to-one matching, as in COCO's evaluation: by falling score, each shape takes the free partner of highest
 * IoU, and the later one on a tie. Crowds take no part, but excuse the shapes on them that find no partner.
 */
final class GreedyMatching {
    private final BitSet freeA = new BitSet();
    private final BitSet freeB = new BitSet();
    private final FoundPairs matches;
    private final @Nullable BitSet ignoredA;

    /** The candidates are sorted. */
    GreedyMatching(PairsQuery query, FoundPairs candidates, Budget budget) {
        freeA.set(0, query.shapes().size());
        freeB.set(0, query.second().size());
        query.shapes().crowds().keySet().forEach(freeA::clear);
        query.second().crowds().keySet().forEach(freeB::clear);
        matches = new FoundPairs(budget);
        PairList pairs = candidates.pairs();
        IntToDoubleFunction iou = new PairTable(query, candidates, budget).ious();
        for (int a : ScoreOrder.of(query.shapes(), freeA.stream().toArray(), budget)) {
            budget.spend(32);
            int best = bestFree(a, pairs, iou);
            if (best >= 0) {
                freeA.clear(a);
                freeB.clear(Pair.second(pairs.get(best)));
                matches.add(pairs.get(best), candidates.area(best));
            }
        }
        matches.sorted();
        ignoredA = query.second().crowds().isEmpty() ? null : Crowds.covered(query, freeA, budget);
        if (ignoredA != null) {
            freeA.andNot(ignoredA);
        }
    }

    FoundPairs matches() {
        return matches;
    }

    Unmatched unmatched() {
        return new Unmatched(freeA, freeB, ignoredA);
    }

    /** A position among the pairs, or −1. */
    private int bestFree(int a, PairList pairs, IntToDoubleFunction iou) {
        int best = -1;
        for (int k = pairs.lowerBound(Pair.of(a, 0)); k < pairs.size() && Pair.first(pairs.get(k)) == a; k++) {
            if (freeB.get(Pair.second(pairs.get(k))) && (best < 0 || iou.applyAsDouble(k) >= iou.applyAsDouble(best))) {
                best = k;
            }
        }
        return best;
    }
}
