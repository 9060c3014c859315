package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.scene.Diagonals;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A list against a shared scene, which has an index and rasters, gives the pairs of brute force on a plain copy. */
class SharedScenePairsTest {
    /** The points are on a lattice of quarters, so many lie on edges and vertices, or level with them. */
    @ParameterizedTest
    @CsvSource({
        "0, 1, 0, AUTO, PLANAR",
        "0, 0.1, 0, EXCLUDE, PLANAR",
        "1e9, 0.3, 0, AUTO, PLANAR",
        "0, 1, 0.25, AUTO, PLANAR",
        "0, 1, 0.25, EXCLUDE, PLANAR",
        "40, 0.01, 0, AUTO, LONLAT"
    })
    void asBruteForce(double origin, double unit, double tolerance, Touching touching, CoordinateSystem coordinates) {
        var random = new Random(5);
        var zones = new ArrayList<Shape>();
        for (int i = 0; i < 30; i++) {
            double x = origin + unit * random.nextInt(12);
            double y = origin + unit * random.nextInt(12);
            var holed = new Polygon(
                    ring(x, y, unit, 0, 0, 4, 0, 5, 2, 4, 4, 0, 4), List.of(ring(x, y, unit, 1, 1, 1, 3, 3, 2)));
            var notched = new Polygon(ring(x, y, unit, 4, 0, 7, 0, 6, 1, 7, 3, 4, 4), List.of());
            zones.add(
                    switch (i % 4) {
                        case 0 -> holed;
                        case 1 -> notched;
                        case 2 -> new Compound(List.of(holed, notched), 0, 0, 0);
                        default -> new Compound(List.of(notched, new Segment(x, y, x + unit, y + unit)), 0, 0, 0);
                    });
        }
        var points = Stream.generate(
                        () -> new Point(origin + unit * random.nextInt(72) / 4, origin + unit * random.nextInt(64) / 4))
                .limit(2000)
                .toList();
        Tolerance within = tolerance == 0 ? Tolerance.ROUNDING : Tolerance.of(tolerance);
        assertAsBruteForce(Scenes.of(points), Scenes.of(zones), coordinates, new Criteria(0, 0, 0, within, touching));
    }

    /** The list is long enough for several tasks. Runs of one group are of every length, and some shapes are no points. */
    @ParameterizedTest
    @CsvSource({"0, 0", "1e-4, 0", "0.5, 0", "0, 1e-3"})
    void mixedShapesInGroups(double clearance, double minIou) {
        var shapes = new RandomShapes(7, false);
        var random = new Random(7);
        var zones = new ArrayList<TaggedShape>();
        for (int i = 0; i < 40; i++) {
            Shape zone = i % 5 == 0 ? shapes.any() : shapes.star(13 + i, 3, 9);
            zones.add(inGroup(zone.translated(shapes.offset(60)), i % 2));
        }
        var probes = new ArrayList<TaggedShape>();
        for (int i = 0, group = 0; i < 4500; i++) {
            group = random.nextInt(1 + i / 40) == 0 ? random.nextInt(3) : group;
            Shape probe = i % 3 == 0 ? shapes.any() : new Point(0, 0);
            probes.add(inGroup(probe.translated(shapes.offset(70)), group));
        }
        var criteria = new Criteria(clearance, minIou, 0, Tolerance.ROUNDING, Touching.AUTO);
        assertAsBruteForce(Scenes.tagged(probes), Scenes.tagged(zones), CoordinateSystem.PLANAR, criteria);
    }

    /** On a lattice of tenths, boxes that are flush with one side of another meet the thresholds exactly. */
    @ParameterizedTest
    @CsvSource({"0, 0.0625", "0, 0.25", "1e7, 0.25", "0, 0.5", "-0.5, 0.75", "0, 1"})
    void boxesThatJustReachTheIou(double origin, double minIou) {
        var random = new Random(11);
        Supplier<Scene> boxes = () -> Scenes.of(Stream.generate(() -> Aabb.ofSize(
                        origin + 0.1 * random.nextInt(4),
                        origin + 0.1 * random.nextInt(4),
                        0.1 * random.nextInt(5),
                        0.1 * random.nextInt(5)))
                .limit(400)
                .toList());
        var criteria = new Criteria(0, minIou, 0, Tolerance.ROUNDING, Touching.AUTO);
        assertAsBruteForce(boxes.get(), boxes.get(), CoordinateSystem.PLANAR, criteria);
    }

    /** The scene keeps its slender diagonals in oriented boxes, which may cut across a mere corner of a box. */
    @ParameterizedTest
    @ValueSource(doubles = {0.005, 0.03})
    void boxesAcrossDiagonals(double minIou) {
        var random = new Random(13);
        Scene walls = Scenes.of(Stream.generate(() -> new Obb(random.nextDouble(8), random.nextDouble(8), 60, 1, 45))
                .limit(100)
                .toList());
        Scene boxes = Scenes.of(Stream.generate(() -> Aabb.ofSize(
                        random.nextDouble(-20, 20),
                        random.nextDouble(-20, 20),
                        random.nextDouble(1, 20),
                        random.nextDouble(1, 20)))
                .limit(100)
                .toList());
        int[] rows = IntStream.range(0, walls.size()).toArray();
        assertThat(Diagonals.among(walls, rows, 0, Budget.standard())).isNotNull();

        var criteria = new Criteria(0, minIou, 0, Tolerance.ROUNDING, Touching.AUTO);
        assertAsBruteForce(boxes, walls, CoordinateSystem.PLANAR, criteria);
    }

    static Stream<LayerPairs> layerRules() {
        return Stream.of(
                LayerPairs.SAME,
                LayerPairs.of(IntStream.range(0, 10)
                        .mapToObj(k -> Map.entry("l" + k, "l" + (k * k)))
                        .toList()),
                LayerPairs.of(List.of(Map.entry("l0", "*"), Map.entry("l0", "l1"), Map.entry("l1", "l2"))),
                LayerPairs.of(IntStream.range(0, 40)
                        .mapToObj(k -> Map.entry("l0", "l" + k))
                        .toList()));
    }

    /** The last rules give one layer too many partners to search each one's tree. */
    @ParameterizedTest
    @MethodSource("layerRules")
    void layersAndGroups(LayerPairs rules) {
        var random = new Random(3);
        Supplier<Scene> circles = () -> Scenes.tagged(Stream.generate(() -> new TaggedShape(
                        new Circle(random.nextInt(10), random.nextInt(10), 2),
                        new Tags(null, "l" + random.nextInt(50), random.nextBoolean() ? "g" : null, null)))
                .limit(900)
                .toList());
        assertAsBruteForce(circles.get(), circles.get(), CoordinateSystem.PLANAR, rules, Criteria.COLLIDING);
    }

    /** Two heaps lie on each other, and only the first shape of each has a layer and a group that the other has. */
    @ParameterizedTest
    @CsvSource({"list, scene, g, g", "both, both, g1, g2", "both, both, , g2", "both, both, g1,"})
    void layersAndGroupsThatDoNotMeetAreNotSearched(String layer, String sceneLayer, String group, String sceneGroup) {
        PairsAnswer answer = answer(
                heap(layer, group),
                Scenes.shared(heap(sceneLayer, sceneGroup)),
                BroadPhase.QUADTREE,
                LayerPairs.SAME,
                Criteria.COLLIDING);

        assertThat(answer.pairs().size()).isOne();
        assertThat(answer.stats().boundsChecks()).isOne();
    }

    /** One zone ends at -180, and the other at the pole, where it meets points of any longitude. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 30_000})
    void atTheAntimeridianAndAPole(double metres) {
        List<Shape> zones = List.of(
                Compound.of(List.of(new Polygon(Points.of(-180, 66, -10, 66, -10, 80, -180, 80), List.of()))),
                Compound.of(List.of(new Polygon(Points.of(5, 66, 179, 66, 179, 88, 100, 90), List.of()))));
        var points = new ArrayList<Shape>();
        for (double x : new double[] {-180, -179.9, -175, -90, 0, 90, 178, 179.9, 180}) {
            IntStream.rangeClosed(4 * 65, 4 * 90).forEach(quarters -> points.add(new Point(x, quarters / 4.0)));
        }
        var criteria = new Criteria(metres, 0, 0, Tolerance.ROUNDING, Touching.INCLUDE);
        assertAsBruteForce(Scenes.of(points), Scenes.of(zones), CoordinateSystem.LONLAT, criteria);
    }

    private static Scene heap(String layer, String group) {
        return Scenes.tagged(IntStream.range(0, 200)
                .mapToObj(k -> new TaggedShape(
                        new Circle(k, 0, 500), new Tags(null, k == 0 ? "both" : layer, k == 0 ? "g" : group, null)))
                .toList());
    }

    private static TaggedShape inGroup(Shape shape, int group) {
        return new TaggedShape(shape, new Tags(null, null, "g" + group, null, Tags.NO_SCORE, null));
    }

    private static void assertAsBruteForce(Scene list, Scene zones, CoordinateSystem coordinates, Criteria criteria) {
        assertAsBruteForce(list, zones, coordinates, LayerPairs.ALL, criteria);
    }

    private static void assertAsBruteForce(
            Scene list, Scene zones, CoordinateSystem coordinates, LayerPairs rules, Criteria criteria) {
        Georeference known = Georeference.NONE.stating(coordinates);
        Scene probes = list.with(known, Budget.standard());
        Scene plain = zones.with(known, Budget.standard());
        Scene shared = Scenes.shared(zones.with(known, Budget.standard()));

        assertThat(pairs(probes, shared, BroadPhase.QUADTREE, rules, criteria))
                .hasSizeGreaterThan(300)
                .isEqualTo(pairs(probes, plain, BroadPhase.BRUTE_FORCE, rules, criteria));
        assertThat(pairs(shared, probes, BroadPhase.QUADTREE, rules, criteria))
                .isEqualTo(pairs(plain, probes, BroadPhase.BRUTE_FORCE, rules, criteria));
    }

    private static Points ring(double x, double y, double unit, int... steps) {
        return Points.of(IntStream.range(0, steps.length)
                .mapToDouble(k -> (k % 2 == 0 ? x : y) + unit * steps[k])
                .toArray());
    }

    private static List<Long> pairs(
            Scene shapes, Scene against, BroadPhase broadPhase, LayerPairs rules, Criteria criteria) {
        PairList pairs = answer(shapes, against, broadPhase, rules, criteria).pairs();
        return IntStream.range(0, pairs.size()).mapToObj(pairs::get).toList();
    }

    private static PairsAnswer answer(
            Scene shapes, Scene against, BroadPhase broadPhase, LayerPairs rules, Criteria criteria) {
        var query = new PairsQuery(shapes, against, broadPhase, rules, criteria, Match.ALL, Output.of(Detail.PAIRS));
        return Answers.of(query, Budget.standard(), new Warnings());
    }
}
