package dev.hitbox.query.separate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.Answers;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.separate.SeparateQuery.Answer;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SeparateQueryTest {
    private final Random random = new Random(3);

    @Test
    void twoShapesShareTheShortestWayOut() {
        assertThat(separate(List.of(Aabb.ofSize(0, 0, 2, 4), Aabb.ofSize(1, 0, 2, 4)))
                        .deltas())
                .containsExactly(new Vec(-0.5, 0), new Vec(0.5, 0));
    }

    /** Unit circles at one point spread into a pair, a triangle, and a hexagon round a seventh. */
    @ParameterizedTest
    @CsvSource({"2, 2", "3, 4", "7, 24"})
    void coincidingCirclesReachTheKnownOptimum(int count, double optimum) {
        assertThat(cost(separate(many(count, i -> new Circle(5, 5, 1))))).isBetween(optimum - 1e-9, 1.001 * optimum);
    }

    /** Posts half a width apart keep their order and their mean: post i moves by (i − mean) / 2. */
    @Test
    void aRowSpreadsAboutItsMiddle() {
        List<Vec> deltas =
                separate(many(12, i -> Aabb.ofSize(i / 2.0, 0, 1, 100))).deltas();
        for (int i = 0; i < deltas.size(); i++) {
            assertThat(deltas.get(i).minus(new Vec((i - 5.5) / 2, 0)).length()).isLessThan(1e-9);
        }
    }

    /** No arrangement of total area A beats a disc, whose second moment is A² / 2π, less the shapes' own. */
    @ParameterizedTest
    @CsvSource({"200, 1, 1.1", "200, 5, 1.45", "700, 5, 1.4"})
    void aPileBecomesNearlyADisc(int count, double width, double most) {
        double disc = width * count * count / (2 * Math.PI);
        assertThat(cost(separate(many(count, i -> Aabb.ofSize(0, 0, width, 1)))))
                .isBetween(0.95 * disc, most * disc);
    }

    /** A column of labels can jam between two pins, however much room there is beside it. */
    @Test
    void labelsClearTheirPins() {
        List<Shape> pins = many(200, i -> new Circle(random.nextDouble(55), random.nextDouble(55), 0.3));
        List<Shape> labels = many(pins.size(), i -> {
            Vec pin = pins.get(i).bounds().center();
            return Aabb.ofSize(pin.x() - 2.5, pin.y() - 0.5, 5, 1);
        });
        assertThat(cost(separate(labels, pins, null, 0)) / labels.size()).isBetween(0.8 * 0.8, 4.0);
    }

    @Test
    void aCircleLeavesABoxByItsCorner() {
        Vec delta = separate(List.of(new Circle(3, 4, 9)), List.of(Aabb.ofSize(-20, -20, 20, 20)), null, 1)
                .deltas()
                .get(0);
        assertThat(delta.minus(new Vec(3, 4)).length()).isLessThan(1e-9);
    }

    @Test
    void moreAreaThanTheBoundsIsReportedAndMovesLittle() {
        List<Shape> labels = many(300, i -> Aabb.ofSize(random.nextDouble(25), random.nextDouble(29), 5, 1));
        var warnings = new Warnings();
        Answer answer = Answers.of(
                new SeparateQuery(
                        Scenes.of(labels),
                        Scene.EMPTY,
                        new Bounds(0, 0, 30, 30),
                        0,
                        LayerPairs.ALL,
                        Tolerance.ROUNDING),
                Budget.standard(),
                warnings);
        assertThat(answer.separated()).isFalse();
        assertThat(cost(answer) / labels.size()).isLessThan(9);
        assertThat(warnings.list()).singleElement().asString().contains("more area than bounds");
    }

    /** Pushed only along the normals of their faces, columns of labels would travel tens of heights. */
    @Test
    void denseLabelsMoveLittle() {
        List<Shape> labels =
                many(400, i -> Aabb.ofSize(random.nextDouble(72), random.nextDouble(36), random.nextDouble(3, 7), 1));
        assertThat(cost(separate(labels)) / labels.size()).isLessThan(2.5);
    }

    @Test
    void boxesFillBoundsOfExactlyTheirArea() {
        assertThat(cost(separate(many(9, i -> Aabb.ofSize(1, 1, 1, 1)), List.of(), new Bounds(0, 0, 3, 3), 0)))
                .isCloseTo(12, within(1e-9));
        separate(
                many(25, i -> Aabb.ofSize(random.nextDouble(4), random.nextDouble(4), 1, 1)),
                List.of(),
                new Bounds(0, 0, 5, 5),
                0);
    }

    @Test
    void aShapeLeavesATiledWallByItsNearestSide() {
        List<Shape> wall = many(100, i -> Aabb.ofSize(i % 10, Math.floorDiv(i, 10), 1, 1));
        Vec delta = separate(List.of(Aabb.ofSize(3.25, 4.5, 1, 1)), wall, null, 0)
                .deltas()
                .get(0);
        assertThat(delta.minus(new Vec(-4.25, 0)).length()).isLessThan(1e-9);
    }

    @Test
    void aShapeSettlesIntoTheCornerOfAConcaveObstacle() {
        Shape corner = new Polygon(Points.of(0, 0, 9, 0, 9, 2, 2, 2, 2, 9, 0, 9), List.of());
        Vec delta = separate(List.of(new Circle(2.5, 2.75, 1)), List.of(corner), null, 0.25)
                .deltas()
                .get(0);
        assertThat(delta.minus(new Vec(0.75, 0.5)).length()).isLessThan(1e-6);
    }

    @Test
    void whatNothingPushesStaysExactly() {
        var shapes = new ArrayList<>(many(64, i -> Aabb.ofSize(0.1 * (i % 8), 0.1 * Math.floorDiv(i, 8), 0.1, 0.1)));
        shapes.add(Compound.EMPTY);
        shapes.add(Aabb.ofSize(-0.09, 0, 0.1, 0.1));
        shapes.addAll(many(40, i -> new Circle(30, 30, 1)));
        List<Vec> deltas = separate(shapes).deltas();
        assertThat(deltas.subList(8, 65)).containsOnly(Vec.ZERO);
        assertThat(deltas.get(65).x()).isCloseTo(-0.01 * 8 / 9, within(1e-9));
    }

    @Test
    void shapesOfEveryTypeComeApart() {
        for (int round = 0; round < 8; round++) {
            var source = new RandomShapes(round, round % 2 == 0);
            var shapes = new ArrayList<>(source.scene(3, 12));
            shapes.add(source.compound());
            Bounds bounds = round % 3 == 0 ? new Bounds(-13, -13, 13, 13) : null;
            separate(shapes, List.of(source.convexWithArea()), bounds, round % 4 < 2 ? 0.25 : 0);
        }
    }

    @Test
    void unitsAndOriginDoNotMatter() {
        List<Vec> centres = IntStream.range(0, 40)
                .mapToObj(i -> new Vec(random.nextDouble(14), random.nextDouble(14)))
                .toList();
        double plain = cost(separate(
                many(40, i -> new Circle(centres.get(i).x(), centres.get(i).y(), 1))));
        double degrees = cost(separate(many(
                40,
                i -> new Circle(
                        52 + 1e-4 * centres.get(i).x(),
                        13 + 1e-4 * centres.get(i).y(),
                        1e-4))));
        assertThat(degrees * 1e8).isCloseTo(plain, within(0.02 * plain));
    }

    @Test
    void tooLittleRoomIsReportedAndTheShapesStayInBounds() {
        var bounds = new Bounds(0, 0, 3, 3);
        Answer answer = answer(tagged(many(3, i -> Aabb.ofSize(0, 0, 2, 2))), List.of(), bounds, 0, LayerPairs.ALL);
        assertThat(answer.remaining()).isEqualTo(3);
        assertThat(answer.shapes())
                .allMatch(moved -> bounds.grown(1e-12).contains(moved.shape().bounds()));
        assertThat(answer(tagged(List.of(new Circle(9, 9, 2))), List.of(), bounds, 0, LayerPairs.ALL)
                        .remaining())
                .isEqualTo(1);
    }

    @Test
    void groupsAndLayersDecideWhatMeets() {
        Shape box = Aabb.ofSize(0, 0, 2, 2);
        var shapes = List.of(
                new TaggedShape(box, new Tags(null, "a", "first", null)),
                new TaggedShape(box, new Tags(null, "b", "first", null)),
                new TaggedShape(box, new Tags(null, "b", "second", null)));
        assertThat(answer(shapes, List.of(), null, 0, LayerPairs.SAME).deltas()).containsOnly(Vec.ZERO);
        var forAll = new TaggedShape(Aabb.ofSize(-9, -9, 10, 20), new Tags(null, "b", null, null));
        var forSecond = new TaggedShape(Aabb.ofSize(-9, -9, 20, 9.5), new Tags(null, "b", "second", null));
        assertThat(answer(shapes, List.of(forAll, forSecond), null, 0, LayerPairs.SAME)
                        .deltas())
                .containsExactly(Vec.ZERO, new Vec(1, 0), new Vec(1, 0.5));
    }

    @Test
    void aShapeWithoutAGroupMeetsEveryGroup() {
        Function<String, TaggedShape> box = group ->
                new TaggedShape(Aabb.ofSize(group == null ? 1 : 0, 0, 4, 40), new Tags(null, null, group, null));
        List<TaggedShape> floors = List.of(box.apply("upper"), box.apply("lower"));
        List<Vec> deltas = answer(
                        List.of(floors.get(0), floors.get(1), box.apply(null)), List.of(), null, 0, LayerPairs.ALL)
                .deltas();
        assertThat(deltas.stream().mapToDouble(Vec::x).toArray())
                .containsExactly(new double[] {-1, -1, 2}, within(1e-9));
        assertThat(answer(List.of(box.apply(null)), floors, null, 0, LayerPairs.ALL)
                        .deltas())
                .containsExactly(new Vec(3, 0));
    }

    /** The room from 0 to 10, as each kind of obstacle can wall it in. */
    static Stream<List<Shape>> rooms() {
        Points inner = Points.of(0, 0, 10, 0, 10, 10, 0, 10);
        List<Shape> boxes = List.of(
                Aabb.ofSize(-0.1, 0, 0.1, 10),
                Aabb.ofSize(10, -3, 0.1, 16),
                Aabb.ofSize(0, -0.1, 11, 0.1),
                Aabb.ofSize(-1, 10, 11, 0.1));
        return Stream.of(
                List.of(new Polygon(Points.of(-0.5, -0.5, 10.5, -0.5, 10.5, 10.5, -0.5, 10.5), List.of(inner))),
                boxes,
                List.of(Compound.of(boxes)),
                List.of(new Polyline(Points.of(0, 0, 10, 0, 10, 10, 0, 10, 0, 0))),
                List.of(
                        new Segment(-1, 0, 11, 0),
                        new Segment(10, -1, 10, 11),
                        new Segment(0, 10, 10, 10),
                        new Capsule(-0.2, 0.1, -0.2, 9.9, 0.25)));
    }

    @ParameterizedTest
    @MethodSource("rooms")
    void shapesStayInTheirRoomOrAreNotSeparated(List<Shape> walls) {
        var room = new Bounds(0, 0, 10, 10).grown(1e-9);
        for (List<Shape> furniture : List.of(
                many(4, i -> Aabb.ofSize(0.1, 0, 4, 4)),
                many(30, i -> new Circle(9, 9, 0.6)),
                many(3, i -> new Obb(1, 5, 3, 2, 20.0 * i)))) {
            assertThat(separate(furniture, walls, null, 0).shapes())
                    .allMatch(moved -> room.contains(moved.shape().bounds()));
        }
        assertThat(answer(tagged(many(2, i -> Aabb.ofSize(1, 1, 6, 6))), tagged(walls), null, 0, LayerPairs.ALL)
                        .separated())
                .isFalse();
    }

    @Test
    void aShapeAcrossAWallGoesToTheSideThatHasMostOfIt() {
        var bounds = new Bounds(-20, 0, 20, 10);
        List<Shape> wall = List.of(Aabb.ofSize(0, 0, 0.01, 10));
        // The triangle's tip reaches farther to the right, but two thirds of its area are on the left.
        Shape wedge = new Polygon(Points.of(-2, 4, 3, 5, -2, 6), List.of());
        assertThat(separate(List.of(wedge), wall, bounds, 0).deltas().get(0).x())
                .isCloseTo(-3, within(1e-9));
        assertThat(separate(List.of(wedge), wall, null, 0).deltas().get(0).x()).isCloseTo(2.01, within(1e-9));
    }

    /** Against a flood fill of tiles, which are closed where they only share a corner. */
    @Test
    void freeRegionsAreTheConnectedOnes() {
        int side = 12;
        for (int round = 0; round < 10; round++) {
            var tiles = new ArrayList<Shape>();
            var open = new ArrayList<Integer>();
            var connected = new DisjointSets(side * side);
            for (int cell = 0; cell < side * side; cell++) {
                int x = cell % side;
                int y = cell / side;
                if (x % (side - 1) != 0 && y % (side - 1) != 0 && random.nextInt(5) < 2) {
                    tiles.add(round % 2 == 0 ? Aabb.ofSize(x, y, 1, 1) : new Circle(x + 0.5, y + 0.5, 0.72));
                    continue;
                }
                open.add(cell);
                for (int other : new int[] {x > 0 ? cell - 1 : cell, cell - side}) {
                    if (open.contains(other)) {
                        connected.union(cell, other);
                    }
                }
            }
            // With a tolerance of the request's own, the regions are worked out in windows until that has cost too
            // much.
            Tolerance tolerance = round < 4 ? Tolerance.ROUNDING : Tolerance.of(1e-9);
            IntFunction<Vec> centre = cell -> new Vec(cell % side + 0.5, Math.floorDiv(cell, side) + 0.5);
            Scene points = Scenes.of(many(
                    side * side,
                    cell -> new Point(centre.apply(cell).x(), centre.apply(cell).y())));
            var query = new SeparateQuery(points, Scenes.of(tiles), null, 0, LayerPairs.ALL, tolerance);
            Budget budget = Budget.standard();
            var index = new SceneIndex(query.obstacles(), Stream.of(Set.of()), tolerance, budget, new Warnings());
            var shared = new Confinement(query, index, budget);
            for (int a : open) {
                // A new one starts with small windows again, which is too slow to do for every cell.
                var confinement = open.indexOf(a) % 9 == 0 ? new Confinement(query, index, budget) : shared;
                Item item = Item.of(points, a, 0, budget);
                IntFunction<Vec> move = b -> centre.apply(b).minus(centre.apply(a));
                assertThat(open.stream()
                                .sorted(Comparator.comparingDouble(
                                        b -> move.apply(b).length()))
                                .filter(b -> (confinement.exit(item, move.apply(b)) == null)
                                        != (connected.find(a) == connected.find(b))))
                        .as("cells in the wrong region from %d in round %d", a, round)
                        .isEmpty();
            }
        }
    }

    /** The box lies across the wall between two of a grid of rooms. The scene has its index from the first request. */
    @Test
    void theWorkInOneRoomDoesNotGrowWithTheBuilding() {
        long[] work = IntStream.of(10, 60)
                .mapToLong(side -> {
                    Scene rooms = Scenes.of(many(
                            side * side,
                            i -> new Polyline(Points.of(0, 4, 0, 0, 4, 0)
                                    .translated(new Vec(i % side, Math.floorDiv(i, side)).times(4)))));
                    Scene box = Scenes.of(List.of(Aabb.ofSize(19.25, 17, 1, 1)));
                    var query = new SeparateQuery(
                            box, rooms, new Bounds(0, 0, 999, 999), 0, LayerPairs.ALL, Tolerance.of(1e-9));
                    Answers.of(query, Budget.standard(), new Warnings());
                    Budget budget = Budget.standard();
                    assertThat(Answers.of(query, budget, new Warnings())
                                    .deltas()
                                    .get(0)
                                    .x())
                            .isCloseTo(-0.25, within(1e-9));
                    return budget.spent();
                })
                .toArray();
        assertThat(work[1]).isLessThan(work[0] * 3 / 2);
    }

    @Test
    void theSameRequestGivesTheSameBits() {
        List<Shape> pile = many(60, i -> new Obb(random.nextDouble(3), 0, 3, 1, 30.0 * i));
        assertThat(separate(pile).deltas()).isEqualTo(separate(pile).deltas());
    }

    private static Answer separate(List<Shape> shapes) {
        return separate(shapes, List.of(), null, 0);
    }

    /** Also checks the result with JTS. */
    private static Answer separate(List<Shape> shapes, List<Shape> obstacles, Bounds bounds, double clearance) {
        Answer answer = answer(tagged(shapes), tagged(obstacles), bounds, clearance, LayerPairs.ALL);
        assertThat(answer.remaining()).isZero();
        var placed = new ArrayList<Shape>();
        obstacles.forEach(obstacle -> placed.addAll(parts(obstacle)));
        for (int i = 0; i < shapes.size(); i++) {
            Shape moved = shapes.get(i).translated(answer.deltas().get(i));
            assertThat(answer.shapes()
                            .get(i)
                            .shape()
                            .bounds()
                            .center()
                            .minus(moved.bounds().center())
                            .length())
                    .isLessThan(1e-12);
            assertThat(bounds == null || bounds.grown(1e-9).contains(moved.bounds()))
                    .isTrue();
            for (Shape part : parts(moved)) {
                placed.forEach(other -> assertApart(part, other, clearance));
            }
            placed.addAll(parts(moved));
        }
        return answer;
    }

    private static void assertApart(Shape a, Shape b, double clearance) {
        if (!a.bounds().grown(clearance).intersects(b.bounds())) {
            return;
        }
        if (clearance + a.radius() + b.radius() > 0) {
            assertThat(Jts.distance(a, b)).isGreaterThan(clearance - 1e-9);
        } else {
            assertThat(Jts.core(a).buffer(-1e-7).intersects(Jts.core(b))
                            || Jts.core(b).buffer(-1e-7).intersects(Jts.core(a)))
                    .isFalse();
        }
    }

    private static List<Shape> parts(Shape shape) {
        return shape instanceof Compound compound ? compound.placedParts() : List.of(shape);
    }

    private static Answer answer(
            List<TaggedShape> shapes, List<TaggedShape> obstacles, Bounds bounds, double clearance, LayerPairs layers) {
        return Answers.of(
                new SeparateQuery(
                        Scenes.tagged(shapes), Scenes.tagged(obstacles), bounds, clearance, layers, Tolerance.ROUNDING),
                Budget.standard(),
                new Warnings());
    }

    private static double cost(Answer answer) {
        return answer.deltas().stream().mapToDouble(delta -> delta.dot(delta)).sum();
    }

    private static List<Shape> many(int count, IntFunction<Shape> shape) {
        return IntStream.range(0, count).mapToObj(shape).toList();
    }

    private static List<TaggedShape> tagged(List<Shape> shapes) {
        return shapes.stream().map(TaggedShape::of).toList();
    }
}
