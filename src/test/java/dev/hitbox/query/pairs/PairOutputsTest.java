package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Detections;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.query.pairs.PairsQuery.Detail;
import dev.hitbox.query.pairs.PairsQuery.Match;
import dev.hitbox.query.pairs.PairsQuery.Output;
import dev.hitbox.query.table.Column;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

class PairOutputsTest {
    private final Random random = new Random(7);

    @Test
    void contactColumnsHaveTheBitsOfSingleContacts() {
        int compared = 0;
        for (int round = 0; round < 12; round++) {
            var source = new RandomShapes(round, round % 2 == 0);
            var shapes = new ArrayList<>(source.scene(8, 14));
            for (int i = 0; i < 8; i++) {
                Vec at = source.offset(8);
                shapes.add(i < 6 ? Aabb.ofSize(at.x(), at.y(), i, 3) : new Circle(at.x(), at.y(), 2));
            }
            Tolerance tolerance = round % 3 == 0 ? Tolerance.of(0.5) : Tolerance.ROUNDING;
            var criteria = new Criteria(round % 4 == 0 ? 1 : 0, round % 4 == 1 ? 0.01 : 0, 0, tolerance, Touching.AUTO);
            PairsAnswer answer =
                    answer(Scenes.of(shapes), null, LayerPairs.ALL, criteria, Match.ALL, Output.of(Detail.CONTACTS));
            for (List<Object> row : rows(answer)) {
                Contact c = new NarrowPhase(tolerance, Budget.standard())
                        .contact(
                                PreparedShape.of(shapes.get(index(row, 0))),
                                PreparedShape.of(shapes.get(index(row, 1))),
                                Touching.AUTO);
                assertThat(row.subList(4, row.size()))
                        .containsExactly(
                                c.collides(),
                                c.relation().name().toLowerCase(Locale.ROOT),
                                c.distance(),
                                c.depth(),
                                c.normal(),
                                c.pointA(),
                                c.pointB(),
                                c.area(),
                                c.iou(),
                                c.aInsideB(),
                                c.bInsideA(),
                                c.boundsOverlap());
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(300);
    }

    @Test
    void regionsAndCoverageAgreeWithJts() {
        var fields = new Output(Detail.PAIRS, List.of(PairField.REGION, PairField.COVERAGE_A, PairField.COVERAGE_B));
        int regions = 0;
        for (int round = 0; round < 10; round++) {
            var source = new RandomShapes(round, round % 2 == 0);
            var shapes = new ArrayList<>(source.scene(6, 8));
            shapes.add(source.compound());
            shapes.add(shapes.get(0));
            List<Geometry> areas = shapes.stream().map(PairOutputsTest::area).toList();
            for (List<Object> row :
                    rows(answer(Scenes.of(shapes), null, LayerPairs.ALL, Criteria.COLLIDING, Match.ALL, fields))) {
                Geometry a = areas.get(index(row, 0));
                Geometry b = areas.get(index(row, 1));
                Geometry shared =
                        OverlayNGRobust.overlay(a, b, OverlayNG.INTERSECTION).buffer(0);
                Geometry region = area((Shape) row.get(4));
                assertThat(OverlayNGRobust.overlay(region, shared, OverlayNG.SYMDIFFERENCE)
                                .getArea())
                        .isLessThan(1e-9 + 1e-3 * shared.getLength());
                assertThat((double) row.get(5))
                        .isCloseTo(a.isEmpty() ? 0 : shared.getArea() / a.getArea(), within(1e-3));
                assertThat((double) row.get(6))
                        .isCloseTo(b.isEmpty() ? 0 : shared.getArea() / b.getArea(), within(1e-3));
                regions += region.isEmpty() ? 0 : 1;
            }
        }
        assertThat(regions).isGreaterThan(50);
    }

    @Test
    void greedyMatchingEqualsThePlainLoop() {
        for (int round = 0; round < 20; round++) {
            List<TaggedShape> found = Detections.of(30, random);
            List<TaggedShape> truth = Detections.of(20, random);
            double minIou = round % 2 == 0 ? 0.25 : 0.5;
            var free = new ArrayList<>(IntStream.range(0, truth.size()).boxed().toList());
            var expected = new ArrayList<Long>();
            for (int a : Detections.byScore(found)) {
                int best = -1;
                double highest = minIou;
                for (int b : free) {
                    double iou = Detections.iou(found.get(a), truth.get(b));
                    best = iou >= highest ? b : best;
                    highest = Math.max(highest, iou);
                }
                if (free.remove(Integer.valueOf(best))) {
                    expected.add(Pair.of(a, best));
                }
            }
            var criteria = new Criteria(0, minIou, 0, Tolerance.ROUNDING, Touching.AUTO);
            PairsAnswer answer = answer(
                    Scenes.tagged(found),
                    Scenes.tagged(truth),
                    LayerPairs.SAME,
                    criteria,
                    Match.GREEDY,
                    Output.of(Detail.PAIRS));
            assertThat(pairs(answer))
                    .isNotEmpty()
                    .isEqualTo(expected.stream().sorted().toList());
            assertThat(answer.unmatched().b().stream()).containsExactlyElementsOf(free);
            assertThat(answer.unmatched().a().cardinality()).isEqualTo(found.size() - expected.size());
        }
    }

    @Test
    void shapeSummariesFollowFromThePairs() {
        var boxes = new ArrayList<Shape>();
        for (int i = 0; i < 150; i++) {
            boxes.add(Aabb.ofSize(random.nextInt(40), random.nextInt(40), random.nextInt(1, 5), random.nextInt(1, 5)));
        }
        List<List<Object>> rows = rows(answer(
                Scenes.of(boxes), null, LayerPairs.ALL, Criteria.COLLIDING, Match.ALL, Output.of(Detail.SHAPES)));
        IntFunction<List<Integer>> partners = i -> IntStream.range(0, boxes.size())
                .filter(j -> j != i
                        && boxes.get(i)
                                .bounds()
                                .grown(-0.1)
                                .intersects(boxes.get(j).bounds()))
                .boxed()
                .toList();
        for (int i = 0; i < boxes.size(); i++) {
            Bounds own = boxes.get(i).bounds();
            var cluster = new ArrayList<>(List.of(i));
            for (int k = 0; k < cluster.size(); k++) {
                partners.apply(cluster.get(k)).stream()
                        .filter(j -> !cluster.contains(j))
                        .forEach(cluster::add);
            }
            boolean inside = partners.apply(i).stream()
                    .anyMatch(j -> boxes.get(j).bounds().contains(own));
            assertThat(rows.get(i))
                    .containsExactly(
                            (long) i, null, (long) partners.apply(i).size(), inside, (long) Collections.min(cluster));
        }
    }

    @Test
    void aFieldDoesNotPayForThePush() {
        var source = new RandomShapes(1, false);
        List<Shape> masks =
                List.of(source.star(200, 4, 5), source.star(200, 4, 5).translated(Vec.X));
        Function<PairField, Long> work = field -> {
            Budget budget = Budget.standard();
            Answers.of(
                    new PairsQuery(
                            Scenes.of(masks),
                            null,
                            BroadPhase.QUADTREE,
                            LayerPairs.ALL,
                            Criteria.COLLIDING,
                            Match.ALL,
                            new Output(Detail.PAIRS, List.of(field))),
                    budget,
                    new Warnings());
            return budget.spent();
        };
        assertThat(work.apply(PairField.IOU)).isLessThan(work.apply(PairField.DEPTH) / 5);
    }

    private static PairsAnswer answer(
            Scene shapes, Scene against, LayerPairs layers, Criteria criteria, Match match, Output output) {
        return Answers.of(
                new PairsQuery(shapes, against, BroadPhase.QUADTREE, layers, criteria, match, output),
                Budget.standard(),
                new Warnings());
    }

    private static Geometry area(Shape shape) {
        List<Shape> parts = shape instanceof Compound compound ? compound.placedParts() : List.of(shape);
        return parts.stream()
                .filter(Shape::hasArea)
                .map(part -> part.radius() > 0 ? Jts.core(part).buffer(part.radius(), 64) : Jts.core(part))
                .reduce(Jts.point(Vec.ZERO).buffer(0), (a, b) -> OverlayNGRobust.overlay(a, b, OverlayNG.UNION));
    }

    private static List<Long> pairs(PairsAnswer answer) {
        return rows(answer).stream()
                .map(row -> Pair.of(index(row, 0), index(row, 1)))
                .toList();
    }

    private static int index(List<Object> row, int column) {
        return ((Long) row.get(column)).intValue();
    }

    private static List<List<Object>> rows(PairsAnswer answer) {
        return IntStream.range(0, answer.table().rows())
                .mapToObj(row -> answer.table().columns().stream()
                        .map(column -> cell(column, row))
                        .toList())
                .toList();
    }

    private static Object cell(Column column, int row) {
        if (column instanceof Column.Integers integers) {
            return integers.values().applyAsLong(row);
        }
        if (column instanceof Column.Numbers numbers) {
            return numbers.values().applyAsDouble(row);
        }
        if (column instanceof Column.Flags flags) {
            return flags.values().test(row);
        }
        if (column instanceof Column.Vectors vectors) {
            return new Vec(vectors.x().applyAsDouble(row), vectors.y().applyAsDouble(row));
        }
        return column instanceof Column.Texts texts
                ? texts.values().apply(row)
                : ((Column.Regions) column).values().apply(row);
    }
}
