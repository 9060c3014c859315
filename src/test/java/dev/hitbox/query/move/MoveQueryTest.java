package dev.hitbox.query.move;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MoveQueryTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    private static Result move(Scene scene, Shape mover, Vec delta, Response response) {
        var query = new MoveQuery(
                scene,
                List.of(new Move(TaggedShape.of(mover), delta, Set.of(), null)),
                response,
                null,
                Tolerance.ROUNDING);
        return Answers.of(query, Budget.standard(), new Warnings()).get(0);
    }

    private static Result slide(List<? extends Shape> shapes, Shape mover, double dx, double dy) {
        return move(Scenes.of(shapes), mover, new Vec(dx, dy), Response.SLIDE);
    }

    private static void assertNear(Vec actual, double x, double y) {
        assertThat(actual.minus(new Vec(x, y)).length()).as("%s", actual).isLessThan(1e-9);
    }

    private static void assertFree(List<Shape> shapes, Shape mover, String story) {
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        for (Shape shape : shapes) {
            if (shape.bounds().intersects(mover.bounds())) {
                assertThat(narrowPhase.relation(PreparedShape.of(shape), PreparedShape.of(mover)))
                        .as("%s in %s after %s", mover, shape, story)
                        .isNotEqualTo(Relation.OVERLAPPING);
            }
        }
    }

    @Test
    void aMoverNeverEndsInsideAnything() {
        int hits = 0;
        for (int seed = 0; seed < 40 * ROUNDS; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            List<Shape> shapes = random.scene(25, 50);
            Scene scene = Scenes.of(shapes);
            Shape mover = random.convexWithArea();
            for (int step = 0; step < 60; step++) {
                Vec delta = random.offset(24).minus(mover.anchor().times(step % 4 == 0 ? 1 : 0));
                Result result = move(scene, mover, delta, Response.SLIDE);
                if (result.stuck()) {
                    assertThat(step).isZero();
                    break;
                }
                assertFree(shapes, result.shape().shape(), mover + " by " + delta);
                assertThat(result.hits().stream().map(Hit::fraction)).isSorted().allMatch(f -> f >= 0 && f <= 1);
                hits += result.hits().size();
                mover = result.shape().shape();
            }
        }
        assertThat(hits).isGreaterThan(1000);
    }

    @Test
    void aStoppedMoverHasJumpedNothingAndCouldGoNoFurther() {
        for (int seed = 0; seed < 250 * ROUNDS; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            List<Shape> shapes = random.scene(6, 30);
            Shape mover = random.convexWithArea().translated(random.offset(30));
            Vec delta = random.offset(60);
            Result result = move(Scenes.of(shapes), mover, delta, Response.STOP);
            if (!result.startedInside().isEmpty()) {
                continue;
            }
            for (int i = 0; i < 20; i++) {
                assertFree(shapes, mover.translated(result.delta().times(i / 20.0)), "seed " + seed);
            }
            for (Hit hit : result.hits()) {
                Shape obstacle = shapes.get(hit.index());
                assertThat(Jts.overlap(
                                obstacle,
                                result.shape().shape().translated(delta.unit().times(1e-4))))
                        .as("seed %s", seed)
                        .isTrue();
                assertThat(Jts.distanceToOutline(obstacle, hit.point()))
                        .as("seed %s", seed)
                        .isLessThan(1e-9);
                assertThat(Jts.distanceToOutline(result.shape().shape(), hit.point()))
                        .as("seed %s", seed)
                        .isLessThan(1e-9);
                assertThat(hit.normal().dot(delta)).isNegative();
            }
        }
    }

    static Stream<Shape> walkers() {
        return Stream.of(
                Aabb.ofSize(0, 3, 0.7, 1.3),
                new Circle(0, 3, 0.45),
                new Capsule(0, 3, 0, 4, 0.3),
                new Obb(0, 3, 1, 1, 45),
                new Polygon(Points.of(0, 3, 0.6, 3.1, 0.2, 3.9), List.of()));
    }

    @ParameterizedTest
    @MethodSource("walkers")
    void aThousandChainedMovesNeitherSnagNorSink(Shape walker) {
        Vec slope = new Vec(1, 0.3);
        List<Shape> tiles = IntStream.range(-20, 1300)
                .<Shape>mapToObj(i -> Aabb.ofSize(i * 0.1, 0.1, 0.1, 0.2))
                .toList();
        List<Vec> corners =
                IntStream.range(-20, 500).mapToObj(i -> slope.times(i * 0.3)).toList();
        List<Shape> planks = IntStream.range(1, corners.size())
                .<Shape>mapToObj(i -> new Segment(
                        corners.get(i - 1).x(),
                        corners.get(i - 1).y(),
                        corners.get(i).x(),
                        corners.get(i).y()))
                .toList();
        walk(walker, tiles, Vec.X, 0.05);
        walk(walker, planks, slope.unit(), 0.05);
        walk(walker, planks, slope.unit(), 0);
        walk(walker, List.of(new Polyline(Points.of(corners))), slope.unit(), 0.05);
    }

    private static void walk(Shape walker, List<Shape> ground, Vec forward, double weight) {
        Scene scene = Scenes.of(ground);
        Shape mover =
                move(scene, walker, new Vec(0, -10), Response.STOP).shape().shape();
        for (int step = 0; step < 1000; step++) {
            Result result = move(scene, mover, forward.times(0.1).plus(forward.right(), weight), Response.SLIDE);
            assertThat(result.startedInside()).as("step %s", step).isEmpty();
            assertThat(result.delta().minus(forward.times(0.1)).length())
                    .as("step %s: %s", step, result)
                    .isLessThan(1e-9);
            mover = result.shape().shape();
        }
    }

    @Test
    void landingExactlyOnASeamKeepsTheSidewaysMotion() {
        var tiles = List.of(Aabb.ofSize(1, -1, 1, 1), Aabb.ofSize(0, -1, 1, 1));
        assertNear(slide(tiles, Aabb.ofSize(0, 2, 0.5, 1), 1, -4).delta(), 1, -2);
        assertNear(
                slide(tiles, new Polygon(Points.of(1, 2, 2, 3, 0, 3), List.of()), 0, -4)
                        .delta(),
                0,
                -2);
    }

    @Test
    void itWalksOntoTheRampOfAConcaveShape() {
        var ramp = new Polygon(Points.of(1, 0, 30, 0, 30, 30, 25, 20, 21, 20), List.of());
        assertNear(slide(List.of(ramp), Aabb.ofSize(0, 0, 1, 1), 4, 0).delta(), 2, 2);
    }

    @Test
    void itStopsInAWedgeAndInAValley() {
        var wedge = List.of(new Segment(-9, 0, 10, 0), new Segment(0, 5, 10, 0));
        Result wedged = slide(wedge, Aabb.ofSize(0, 0, 1, 1), 20, -1);
        assertNear(wedged.delta(), 7, 0);
        assertThat(wedged.hits()).extracting(Hit::index).containsExactly(0, 1);
        var valley = new Polyline(Points.of(-10, 3, 0, 0, 10, 3));
        assertNear(slide(List.of(valley), Aabb.ofSize(-3, 3, 2, 2), 0, -90).delta(), 2, -2.7);
    }

    @Test
    void itEndsExactlyAgainstAWallAndArrivingIsNoHit() {
        var wall = List.of(Aabb.ofSize(5, -90, 1, 180));
        assertThat(slide(wall, Aabb.ofSize(0, 0, 1, 1), 7, 13).delta().x()).isEqualTo(4);
        assertThat(slide(wall, Aabb.ofSize(0, 0, 1, 1), 4, 0).hits()).isEmpty();
    }

    @Test
    void itIsPushedOutOfACornerOrElseIsStuck() {
        var corner = List.of(Aabb.ofSize(-9, -9, 9, 18), Aabb.ofSize(-9, -9, 18, 9));
        Result freed = slide(corner, new Circle(0.5, 0.25, 1), 1, 0);
        assertNear(freed.delta(), 1.5, 0.75);
        assertThat(freed.startedInside()).containsExactly(0, 1);
        Result buried = slide(corner, new Circle(-4, -4, 1), 1, 0);
        assertThat(buried.stuck()).isTrue();
        assertNear(buried.delta(), 0, 0);
    }

    @Test
    void aSlideThroughABowlLosesOnlyWhatEachCornerTakes() {
        List<Vec> bowl = IntStream.rangeClosed(0, 90)
                .mapToObj(i -> Vec.atDegrees(i - 90).times(50))
                .toList();
        Result result = slide(List.of(new Polyline(Points.of(bowl))), new Circle(0, -48, 1), 90, 0);
        assertThat(result.hits()).hasSizeGreaterThan(50);
        Vec place = Vec.ZERO;
        Vec heading = Vec.X;
        double left = 90;
        for (Hit hit : result.hits()) {
            left = (left - hit.travelled().minus(place).length())
                    * heading.dot(hit.normal().right());
            place = hit.travelled();
            heading = hit.normal().right();
        }
        Vec end = place.plus(heading, left);
        assertNear(result.delta(), end.x(), end.y());
    }

    @Test
    void aMoveOfTheGreatestLengthStillStopsAtAThinWall() {
        Result result = slide(List.of(Aabb.ofSize(5, 0, 0.001, 1)), Aabb.ofSize(0, 0, 1, 1), 1e15, 0);
        assertNear(result.delta(), 4, 0);
        assertThat(result.hits()).extracting(Hit::index).containsExactly(0);
    }
}
