package dev.hitbox.query.nearest;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.query.pairs.Field;
import dev.hitbox.query.pairs.PairField;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import java.util.Set;

/**
 * The shapes nearest to each of some others.
 *
 * @param probes what each of the queries asks for
 * @param fields the columns of each hit, as a pair of the query and the shape
 */
public record NearestQuery(Scene shapes, Scene queries, List<Probe> probes, Tolerance tolerance, List<Field> fields) {
    public static final Option<Integer> K = new Option<>(
            "k", new ValueType.Whole(1), "How many shapes to give for each query that does not say; 1 by default.");

    public static final Option<Double> MAX_DISTANCE = new Option<>(
            "maxDistance",
            Ray.MAX_DISTANCE.type(),
            "The greatest distance of a hit, inclusive, for each query that does not say. Unlimited by default.");

    public static final List<Option<?>> OPTIONS = List.of(SceneOptions.TOLERANCE, K, MAX_DISTANCE, Field.OPTION);

    public static final List<Field> GAP = List.of(PairField.DISTANCE, PairField.POINT_A, PairField.POINT_B);

    public NearestQuery {
        Field.check(fields, queries, shapes);
    }

    public static NearestQuery of(Scene shapes, Scene queries, List<Probe> probes, Options options) {
        return new NearestQuery(
                shapes, queries, probes, SceneOptions.tolerance(options), options.get(Field.OPTION, GAP));
    }

    /**
     * Asks for the {@code k} shapes nearest to one.
     *
     * @param layers those that it sees; empty for all
     */
    public record Probe(int k, double maxDistance, Set<String> layers) {
        public Probe {
            K.check(k);
            MAX_DISTANCE.check(Math.min(maxDistance, Double.MAX_VALUE));
        }

        /** What a query asks for unless it says otherwise. */
        public static Probe of(Options options) {
            return new Probe(options.get(K, 1), options.get(MAX_DISTANCE, Double.POSITIVE_INFINITY), Set.of());
        }
    }

    public NearestQuery with(List<Field> others) {
        return new NearestQuery(shapes, queries, probes, tolerance, others);
    }

    /** The query of pairs by which these fields of the hits are measured. */
    PairsQuery asPairs(List<Field> measured) {
        return new PairsQuery(
                queries,
                shapes,
                BroadPhase.QUADTREE,
                LayerPairs.ALL,
                new Criteria(0, 0, 0, tolerance, Touching.AUTO),
                Match.ALL,
                new Output(Detail.PAIRS, measured));
    }
}
