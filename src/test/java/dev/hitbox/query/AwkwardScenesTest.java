package dev.hitbox.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.query.Answers.Probe;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Scenes that defeat an index of axis-aligned boxes: the answers are those of plain loops, for far less work. */
class AwkwardScenesTest {
    private final Random random = new Random(5);

    @Test
    void pairsAmongDiagonalsAreThoseOfBruteForce() {
        for (int round = 0; round < 8; round++) {
            Vec origin = round % 2 == 0 ? Vec.ZERO : new Vec(3e9, -7e9);
            Scene shapes = diagonals(origin);
            Scene against = round % 4 < 2 ? null : diagonals(origin);
            var criteria = new Criteria(
                    round < 4 ? 0 : 1,
                    0,
                    0,
                    round % 3 == 2 ? Tolerance.of(0.75) : Tolerance.ROUNDING,
                    Touching.INCLUDE);
            PairsAnswer indexed =
                    pairs(shapes, against, BroadPhase.QUADTREE, LayerPairs.ALL, criteria, Budget.standard());
            PairsAnswer plain =
                    pairs(shapes, against, BroadPhase.BRUTE_FORCE, LayerPairs.ALL, criteria, Budget.standard());
            assertThat(list(indexed.pairs())).hasSizeGreaterThan(20).isEqualTo(list(plain.pairs()));
            assertThat(indexed.stats().candidatePairs())
                    .isLessThan(plain.stats().candidatePairs() / 3);
        }
    }

    @Test
    void raysAndNearestAmongDiagonalsAndCopiesAreThoseOfALoop() {
        Budget budget = Budget.standard();
        Scene shapes = diagonals(Vec.ZERO);
        for (int trial = 0; trial < 60; trial++) {
            var at = new Vec(500 + random.nextInt(120), 500 + random.nextInt(3));
            var direction = new Vec(random.nextBoolean() ? 1 : -1, random.nextInt(3) - 1);
            List<RaycastQuery.Hit> hits = Answers.of(
                            new RaycastQuery(
                                    shapes,
                                    List.of(new Ray(at, direction, 1e4, Set.of(), null)),
                                    false,
                                    Tolerance.ROUNDING),
                            budget,
                            new Warnings())
                    .get(0);
            assertThat(hits.stream().map(RaycastQuery.Hit::index)).isEqualTo(first(1, shapes, i -> {
                RayHit hit = RayCast.first(shapes.prepared(i), at, direction.unit(), 1e4, Tolerance.ROUNDING, budget);
                return hit == null ? null : hit.distance();
            }));
            Shape probe = new Circle(at.x(), at.y(), trial % 3);
            int k = 1 + trial % 4;
            var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, budget);
            assertThat(
                            nearest(shapes, List.of(new Probe(TaggedShape.of(probe), k, 1e9, Set.of())), budget)
                                    .get(0)
                                    .stream()
                                    .map(NearestAnswer.Hit::index))
                    .isEqualTo(first(
                            k, shapes, i -> narrowPhase.distance(PreparedShape.of(probe), shapes.prepared(i), 1e9)));
        }
    }

    @Test
    void workGrowsAboutInProportion() {
        assertNearlyLinear((n, budget) ->
                pairs(parallel(n), null, BroadPhase.QUADTREE, LayerPairs.ALL, Criteria.COLLIDING, budget));
        assertNearlyLinear((n, budget) -> Answers.of(
                new RaycastQuery(
                        parallel(n),
                        many(n, i -> new Ray(new Vec(500 + i / 10.0, 500), Vec.X, 1e9, Set.of(), null)),
                        false,
                        Tolerance.ROUNDING),
                budget,
                new Warnings()));
        assertNearlyLinear((n, budget) -> nearest(
                Scenes.of(many(n, i -> new Point(i % 5, 0))),
                many(n, i -> new Probe(TaggedShape.of(new Point(i % 7, 1)), 1, 1e9, Set.of())),
                budget));
        assertNearlyLinear((n, budget) -> pairs(
                Scenes.tagged(many(
                        n,
                        i -> new TaggedShape(
                                new Circle(i < 40 ? 99 : 0, 0, 2),
                                new Tags(null, i < 40 ? "L" + i : "dust", null, null)))),
                null,
                BroadPhase.QUADTREE,
                LayerPairs.of(many(40, i -> Map.entry("dust", "L" + i))),
                Criteria.COLLIDING,
                budget));
    }

    @Test
    void denseLayerRulesFilterOneSearch() {
        int layers = 200;
        Scene shapes = Scenes.tagged(many(
                layers, i -> new TaggedShape(new Circle(0, 0, 1), new Tags(null, "L" + i, null, null))));
        var rules = new ArrayList<Map.Entry<String, String>>();
        var expected = new ArrayList<Long>();
        for (int a = 0; a < layers; a++) {
            for (int b = a + 1; b < layers; b += 1 + random.nextInt(2)) {
                rules.add(Map.entry("L" + b, "L" + a));
                expected.add(Pair.of(a, b));
            }
        }
        assertThat(list(pairs(
                                shapes,
                                null,
                                BroadPhase.GRID,
                                LayerPairs.of(rules),
                                Criteria.COLLIDING,
                                Budget.standard())
                        .pairs()))
                .isEqualTo(expected);
    }

    private static void assertNearlyLinear(BiConsumer<Integer, Budget> query) {
        Budget few = Budget.standard();
        Budget many = Budget.standard();
        query.accept(300, few);
        query.accept(3000, many);
        assertThat(many.spent()).isLessThan(20 * few.spent());
    }

    /** On a lattice, so that they touch and coincide, with a few across them and some small shapes between. */
    private Scene diagonals(Vec origin) {
        return Scenes.of(many(130, i -> {
            int x = random.nextInt(120);
            Shape shape = switch (i % 13) {
                case 0 -> Aabb.ofSize(x + 500, 500, 1, 1);
                case 1 -> new Point(x + 500, 500);
                case 2 -> new Capsule(x, 0, x + 1000, 1000, 0.5);
                case 3 -> new Polygon(Points.of(x, 0, x + 1, 0, x + 1000, 1000), List.of());
                case 4 -> i < 30 ? new Segment(x, 1000, x + 1000, 0) : new Segment(x + 1003, 1000, x, 0);
                case 5 -> new Segment(60, 0, 1060, 1000);
                default -> new Segment(x, 0, x + 1000, 1000);
            };
            return shape.translated(origin);
        }));
    }

    private static Scene parallel(int count) {
        return Scenes.of(many(count, i -> new Segment(i / 10.0, 0, i / 10.0 + 1000, 1000)));
    }

    private static List<Integer> first(int count, Scene shapes, Function<Integer, Double> distance) {
        List<Double> distances = many(shapes.size(), distance::apply);
        return IntStream.range(0, shapes.size())
                .boxed()
                .filter(i -> distances.get(i) != null)
                .sorted(Comparator.comparing(distances::get))
                .limit(count)
                .toList();
    }

    private static List<List<NearestAnswer.Hit>> nearest(Scene shapes, List<Probe> probes, Budget budget) {
        return Answers.nearest(shapes, probes, budget, new Warnings());
    }

    private static PairsAnswer pairs(
            Scene shapes, Scene against, BroadPhase phase, LayerPairs layers, Criteria criteria, Budget budget) {
        return Answers.of(
                new PairsQuery(shapes, against, phase, layers, criteria, Match.ALL, Output.of(Detail.PAIRS)),
                budget,
                new Warnings());
    }

    private static List<Long> list(PairList pairs) {
        return many(pairs.size(), pairs::get);
    }

    private static <T> List<T> many(int count, IntFunction<T> item) {
        return IntStream.range(0, count).mapToObj(item).toList();
    }
}
