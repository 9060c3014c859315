package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.PairMeasure;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.BitSet;

/** COCO's crowds: regions whose objects were not labelled one by one, so that a detection there is neither true nor false. */
final class Crowds {
    private Crowds() {}

    /** Those of the given shapes of which a crowd of their group and category covers at least the share {@code minIou}. */
    static BitSet covered(PairsQuery query, BitSet shapes, Budget budget) {
        Criteria criteria = query.criteria();
        var search = new PairsQuery(
                query.shapes(),
                inTheirCategories(query.second(), budget),
                query.broadPhase(),
                query.layerPairs().allowsAll() ? LayerPairs.SAME : query.layerPairs(),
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
        var crowds = new Scene(budget);
        scene.crowds()
                .forEach((row, layer) -> crowds.add(
                        new TaggedShape(scene.shape(row), new Tags(null, layer, Groups.nameAt(scene, row), null))));
        return crowds;
    }
}
