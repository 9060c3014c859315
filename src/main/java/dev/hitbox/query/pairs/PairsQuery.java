package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.PairMeasure;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every colliding pair among {@code shapes} or, given {@code against}, between the two lists. */
public record PairsQuery(
        Scene shapes,
        @Nullable Scene against,
        BroadPhase broadPhase,
        LayerPairs layerPairs,
        Criteria criteria,
        Match match,
        Output output) {
    /**
     * What makes two shapes a pair.
     *
     * @param clearance when above 0, being nearer than this counts in place of colliding
     */
    public record Criteria(double clearance, double minIou, double minArea, Tolerance tolerance, Touching touching) {
        public static final Criteria COLLIDING = new Criteria(0, 0, 0, Tolerance.ROUNDING, Touching.AUTO);

        public boolean holdFor(PairMeasure pair) {
            return pair.mayShareAtLeast(minArea, minIou)
                    && (clearance > 0 ? pair.isNearerThan(clearance) : pair.collides(touching))
                    && pair.sharesAtLeast(minArea, minIou);
        }
    }

    /** Which of the pairs are kept. */
    public enum Match {
        ALL,
        /** One to one; needs {@code against}. */
        GREEDY
    }

    /** The form of the answer. */
    public enum Detail {
        PAIRS,
        CONTACTS,
        COUNT,
        SHAPES
    }

    /** {@code fields} are the columns of each pair, beside its positions and ids. */
    public record Output(Detail detail, List<PairField> fields) {
        public static Output of(Detail detail) {
            return new Output(detail, detail == Detail.CONTACTS ? PairField.CONTACT : List.of());
        }
    }

    public PairsAnswer answer(Budget budget, Warnings warnings) {
        return new PairsRun(this, budget).answer(warnings);
    }

    /** This query, asking for what a picture shows: what lies inside {@code against}, or the pairs and any regions. */
    public PairsQuery listing() {
        if (output.detail == Detail.SHAPES && against != null) {
            return this;
        }
        var drawn = output.fields.stream().filter(PairField.REGION::equals).toList();
        return new PairsQuery(
                shapes, against, broadPhase, layerPairs, criteria, match, new Output(Detail.PAIRS, drawn));
    }

    /** The cells into which the broad phase divides this query's shapes. */
    public List<Bounds> cells(Budget budget) {
        return new PairSearch(this, budget).cells();
    }

    /** The list that the second of each pair is from. */
    public Scene second() {
        return against == null ? shapes : against;
    }

    PairMeasure newMeasure(Budget budget) {
        return new PairMeasure(shapes, second(), criteria.tolerance, budget);
    }
}
