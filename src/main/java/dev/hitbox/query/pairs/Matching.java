package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.pairs.PairsAnswer.Unmatched;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder;
import java.util.BitSet;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A one-to-one matching of the pairs that were found: greedy, or {@linkplain OptimalMatching optimal}. Crowds take no
 * part, but excuse the shapes on them that find no partner.
 */
final class Matching {
    private final BitSet freeA = new BitSet();
    private final BitSet freeB = new BitSet();
    private final FoundPairs matches;
    private final @Nullable BitSet ignoredA;

    /** The candidates are sorted. */
    Matching(PairsQuery query, FoundPairs candidates, Budget budget) {
        freeA.set(0, query.shapes().size());
        freeB.set(0, query.second().size());
        query.shapes().crowds().keySet().forEach(freeA::clear);
        query.second().crowds().keySet().forEach(freeB::clear);
        matches = new FoundPairs(budget);
        PairList pairs = candidates.pairs();
        IntToDoubleFunction iou = new PairTable(query, candidates, budget).ious();
        IntConsumer match = position -> {
            freeA.clear(Pair.first(pairs.get(position)));
            freeB.clear(Pair.second(pairs.get(position)));
            matches.add(pairs.get(position), candidates.area(position));
        };
        if (query.match() == Match.GREEDY) {
            matchGreedily(query.shapes(), pairs, iou, match, budget);
        } else {
            budget.scoped(own -> new OptimalMatching(pairs, iou, freeA, freeB, own).solve())
                    .forEach(match);
        }
        matches.sorted();
        ignoredA = query.second().crowds().isEmpty() ? null : budget.scoped(own -> onCrowds(query, freeA, own));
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

    /** As in COCO's evaluation: by falling score, each shape takes the free partner of highest IoU, the later on a tie. */
    private void matchGreedily(
            Scene shapes, PairList pairs, IntToDoubleFunction iou, IntConsumer match, Budget budget) {
        for (int a : ScoreOrder.of(shapes, freeA.stream().toArray(), budget)) {
            budget.spend(32);
            int best = bestFree(a, pairs, iou);
            if (best >= 0) {
                match.accept(best);
            }
        }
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

    /**
     * Those of the given shapes of which a crowd of their group and category covers at least the fraction {@code
     * minIou}. A COCO crowd is a region whose objects were not labelled one by one. Where a list has no categories, any crowd counts.
     */
    private static BitSet onCrowds(PairsQuery query, BitSet shapes, Budget budget) {
        Criteria criteria = query.criteria();
        Scene crowds = inTheirCategories(query.second(), budget);
        Set<String> none = Set.of(Tags.NONE.layerOrDefault());
        boolean categorised = !none.equals(query.shapes().layerNames()) && !none.equals(crowds.layerNames());
        var search = new PairsQuery(
                query.shapes(),
                crowds,
                query.broadPhase(),
                query.layerPairs().allowsAll() && categorised ? LayerPairs.SAME : query.layerPairs(),
                new Criteria(0, 0, 0, criteria.tolerance(), criteria.touching()),
                Match.ALL,
                Output.of(Detail.COUNT));
        var covered = new BitSet();
        new PairSearch(search, budget).run((batch, own) -> {
            PairMeasure measure = search.newMeasure(own);
            PairList pairs = batch.pairs();
            for (int k = 0; k < pairs.size(); k++) {
                int a = Pair.first(pairs.get(k));
                if (shapes.get(a)
                        && measure.at(a, Pair.second(pairs.get(k))).coverageA()
                                >= criteria.minIou() - PairMeasure.THRESHOLD_ROUNDING) {
                    synchronized (covered) {
                        covered.set(a);
                    }
                }
            }
        });
        return covered;
    }

    /** A scene of the crowds alone, each in the layer that it stands for. */
    private static Scene inTheirCategories(Scene scene, Budget budget) {
        var crowds = new SceneBuilder(budget, SceneBuilder.Keep.OUTLINES);
        scene.crowds()
                .forEach((row, layer) ->
                        crowds.add(new TaggedShape(scene.shape(row), new Tags(null, layer, scene.group(row), null))));
        return crowds.build();
    }
}
