package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every colliding pair among {@code shapes} or, given {@code against}, between the two lists.
 *
 * @param clearance when above 0, pairs nearer than this are reported instead
 * @param minIou when above 0, only pairs with at least this intersection over union are kept
 */
public record PairsQuery(
        Scene shapes,
        @Nullable Scene against,
        BroadPhase broadPhase,
        double clearance,
        double minIou,
        Detail detail,
        LayerPairs layerPairs,
        Tolerance tolerance,
        Touching touching) {
    /** How much the answer tells of each pair. */
    public enum Detail {
        PAIRS,
        CONTACTS,
        COUNT
    }

    public PairsAnswer answer(Budget budget, Warnings warnings) {
        return new PairSearch(this, budget).run(warnings);
    }

    /** This query, asking for the pairs and no more. */
    public PairsQuery listing() {
        return new PairsQuery(
                shapes, against, broadPhase, clearance, minIou, Detail.PAIRS, layerPairs, tolerance, touching);
    }

    /** The cells into which the broad phase divides this query's shapes. */
    public List<Bounds> cells(Budget budget) {
        return new PairSearch(this, budget).cells();
    }

    /** The list that the second of each pair is from. */
    public Scene second() {
        return against == null ? shapes : against;
    }
}
