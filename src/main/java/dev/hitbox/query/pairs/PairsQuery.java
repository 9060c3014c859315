package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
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
    private static final Option<Detail> DETAIL = new Option<>(
            "detail",
            Choice.of(Detail.class).named("Detail"),
            "`contacts` adds the contact's fields to each pair, `count` leaves the list out, and `shapes` gives a row for"
                    + " each shape in its place. The default is `pairs`, or `contacts` with `clearance` or `minIou`.");

    private static final Option<Double> CLEARANCE =
            new Option<>("clearance", Real.MAGNITUDE, 0.0, "When above 0, report every pair that is nearer than this.");

    private static final Option<Double> MIN_IOU =
            new Option<>("minIou", new Real(0, 1), 0.0, "Keep only pairs whose `iou` is at least this.");

    private static final Option<Double> MIN_AREA = new Option<>(
            "minArea",
            new Real(0, Coordinates.MAX_MAGNITUDE * Coordinates.MAX_MAGNITUDE),
            0.0,
            "Keep only pairs that share at least this area.");

    public static final Option<Match> MATCH = new Option<>(
            "match",
            Choice.of(Match.class).named("Match"),
            Match.ALL,
            "`greedy` matches `shapes` to `against` one to one, as COCO's evaluation does: by falling `score`, then"
                    + " position, each takes the free partner of highest `iou`, the later on a tie. `optimal` is"
                    + " the one-to-one matching of the greatest total `iou`, whatever the scores.");

    public static final List<Option<?>> OPTIONS = List.of(
            SceneOptions.BROAD_PHASE,
            DETAIL,
            SceneOptions.TOUCHING,
            SceneOptions.TOLERANCE,
            CLEARANCE,
            MIN_IOU,
            MIN_AREA,
            MATCH,
            Field.OPTION,
            SceneOptions.LAYER_PAIRS);

    public PairsQuery {
        if (match != Match.ALL && against == null) {
            throw MATCH.fault(
                    "match=" + Names.label(match)
                            + " matches shapes to a second list, so give against. To drop the duplicates within one list, use /v1/suppress.");
        }
        Field.check(output.fields, shapes, against == null ? shapes : against);
    }

    public static PairsQuery of(Scene shapes, @Nullable Scene against, Options options) {
        var criteria = new Criteria(
                options.get(CLEARANCE),
                options.get(MIN_IOU),
                options.get(MIN_AREA),
                SceneOptions.tolerance(options),
                options.get(SceneOptions.TOUCHING));
        return new PairsQuery(
                shapes,
                against,
                options.get(SceneOptions.BROAD_PHASE),
                options.get(SceneOptions.LAYER_PAIRS),
                criteria,
                options.get(MATCH),
                output(options, criteria));
    }

    private static Output output(Options options, Criteria criteria) {
        if (options.has(Field.OPTION) && options.has(DETAIL)) {
            throw Field.OPTION.fault("fields and detail both say what the answer holds. Give only one.");
        }
        if (options.has(Field.OPTION) || (options.get(MATCH) != Match.ALL && !options.has(DETAIL))) {
            return new Output(Detail.PAIRS, options.get(Field.OPTION, List.of(PairField.IOU)));
        }
        boolean measures = criteria.clearance() > 0 || criteria.minIou() > 0;
        return Output.of(options.get(DETAIL, measures ? Detail.CONTACTS : Detail.PAIRS));
    }

    /**
     * What makes two shapes a pair.
     *
     * @param clearance when above 0, being nearer than this counts in place of colliding
     */
    public record Criteria(double clearance, double minIou, double minArea, Tolerance tolerance, Touching touching) {
        public static final Criteria COLLIDING = new Criteria(0, 0, 0, Tolerance.ROUNDING, Touching.AUTO);

        public Criteria {
            CLEARANCE.check(clearance);
            MIN_IOU.check(minIou);
            MIN_AREA.check(minArea);
        }

        boolean holdFor(PairMeasure pair) {
            return pair.mayShareAtLeast(minArea, minIou)
                    && (clearance > 0 ? pair.isNearerThan(clearance) : pair.collides(touching))
                    && pair.sharesAtLeast(minArea, minIou);
        }
    }

    /** Which of the pairs are kept. */
    public enum Match {
        ALL,
        /** One to one by score; needs {@code against}. */
        GREEDY,
        /** One to one, with the greatest total IoU; needs {@code against}. */
        OPTIMAL
    }

    /** The form of the answer. */
    public enum Detail {
        PAIRS,
        CONTACTS,
        COUNT,
        SHAPES
    }

    /** {@code fields} are the columns of each pair, beside its positions and ids. */
    public record Output(Detail detail, List<Field> fields) {
        public static Output of(Detail detail) {
            return new Output(detail, detail == Detail.CONTACTS ? PairField.CONTACT : List.of());
        }
    }

    /** This query, asking for what a picture shows: what lies inside {@code against}, or the pairs and any regions. */
    public PairsQuery listing() {
        if (output.detail == Detail.SHAPES && against != null) {
            return this;
        }
        return with(new Output(
                Detail.PAIRS,
                output.fields.stream().filter(PairField.REGION::equals).toList()));
    }

    /** This query, asking also where each row lies. */
    public PairsQuery withGeometry() {
        return with(new Output(output.detail, Field.withGeometry(output.fields)));
    }

    private PairsQuery with(Output other) {
        return new PairsQuery(shapes, against, broadPhase, layerPairs, criteria, match, other);
    }

    /** The list that the second of each pair is from. */
    public Scene second() {
        return against == null ? shapes : against;
    }

    /** Whether each list is one group, and one of them unnamed, so that there is only one way for them to meet. */
    boolean meetsAsWholes() {
        return against != null
                && shapes.groups().count() == 1
                && against.groups().count() == 1
                && (shapes.group(0) == null || against.group(0) == null);
    }

    PairMeasure newMeasure(Budget budget) {
        return new PairMeasure(shapes, second(), criteria.tolerance, budget);
    }
}
