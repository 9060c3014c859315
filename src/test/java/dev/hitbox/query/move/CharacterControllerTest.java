package dev.hitbox.query.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule of a character against a closed form, for movers of every kind in worlds turned, scaled and far away. */
class CharacterControllerTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final Shape FLOOR = Aabb.ofSize(-20, -1, 60, 1);
    private static final Shape BOX = Aabb.ofSize(-0.5, 0, 1, 2);

    /** Each is 1 wide about x = 0, and stands on y = 0. */
    private static final List<Shape> MOVERS = List.of(
            BOX,
            new Circle(0, 0.5, 0.5),
            new Capsule(0, 0.5, 0, 1.5, 0.5),
            polygon(-0.5, 0, -0.3, 0, 0, 1, 0.3, 0, 0.5, 0, 0.5, 2, -0.5, 2),
            Compound.of(List.of(new Circle(0, 0.5, 0.5), Aabb.ofSize(-0.5, 0.8, 1, 1.2))));

    private static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    static Stream<World> worlds() {
        return MOVERS.stream()
                .flatMap(mover -> Stream.of(
                        new World(mover, 1, Transform.of(0, 0, 0)),
                        new World(mover, 32, Transform.of(640, 480, 180)),
                        new World(mover, 1, Transform.of(5e5, 4e6, 117))));
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void itCrossesAHillWithoutLeavingIt(World world) {
        world.add(FLOOR, polygon(1, 0, 3, 2, 5, 2, 7, 0));
        world.move(4, 0).expect(4, 2, true);
        world.move(5, -9).expect(5, -2, true);
        world.move(-3, -0.1);
        world.move(0, -5).expect(0, 0, true);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void itClimbsStairsOfExactlyItsStepHeightButNoHigher(World world) {
        world.stepHeight = 0.3;
        world.add(FLOOR, Aabb.ofSize(6, 0, 9, 1.2 + 0.301));
        IntStream.range(0, 4).forEach(i -> world.add(Aabb.ofSize(1 + 0.4 * i, 0.3 * i, 9, 0.3)));
        world.move(4, -0.1).expect(4, 1.2, true);
        world.move(4, 0);
        world.move(1, -0.1).expect(0, 0, true);
        assertThat(world.place.y()).isCloseTo(1.2, within(1e-7));
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void itCreepsOverKerbsAndPebbles(World world) {
        world.stepHeight = 0.3;
        world.snapDistance = 0.3;
        world.add(FLOOR, polygon(0.7, 0, 0.75, 0.25, 1, 0.25, 1.05, 0), new Circle(2.5, 0.1, 0.15));
        for (int i = 0; i < 100; i++) {
            assertThat(world.move(0.035, -0.01).result.groundNormal())
                    .as("move %s", i)
                    .isNotNull();
        }
        assertThat(world.place.minus(new Vec(3.5, 0)).length()).isLessThan(1e-6);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void aSteepSlopeIsNotClimbedByWalkingSteppingOrPushing(World world) {
        world.stepHeight = 0.3;
        world.snapDistance = 5;
        world.add(FLOOR, polygon(1, 0, 9, 0, 9, 10));
        world.move(3, 0);
        Vec foot = world.place;
        world.move(3, -0.1).expect(0, 0, true);
        world.move(0, -1).expect(0, 0, true);
        world.move(9, 1).expect(0.8, 1, false);
        Vec held = world.place;
        world.move(9, -0.1);
        assertThat(world.place.y()).isLessThan(held.y());
        world.move(0, -9);
        assertThat(world.place.minus(foot).length() + Math.abs(foot.y())).isLessThan(1e-6);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void itSnapsOnlyThatFarAndNeverWhileJumping(World world) {
        world.snapDistance = 0.25;
        world.add(Aabb.ofSize(-9, -1, 10, 1), Aabb.ofSize(1, -1.25, 3, 1), Aabb.ofSize(4, -1.51, 9, 1));
        world.move(2, 0).expect(2, -0.25, true);
        world.move(0, 0.01).expect(0, 0.01, false);
        world.move(0, -0.01).expect(0, -0.01, true);
        world.move(4, 0).expect(4, 0, false);
        world.move(1, -0.1).expect(1, -0.1, false);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void aLongMoveFallsIntoAPitOnItsWay(World world) {
        world.add(Aabb.ofSize(-9, -9, 10, 9), Aabb.ofSize(5, -9, 20, 9));
        Result result = world.move(10, -5).result;
        assertThat(world.place.x()).isCloseTo(4.5, within(1e-6));
        assertThat(result.groundNormal()).isNull();
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void oneWayTilesBearItOnlyFromAbove(World world) {
        world.add(FLOOR);
        IntStream.range(-3, 9).forEach(i -> world.addOneWay(Aabb.ofSize(0.7 * i, 3, 0.7, 0.2)));
        world.addOneWay(new Segment(4, 3.2, 8, 5.2));
        world.move(0, 3.15).expect(0, 3.15, false);
        world.move(1, 0).expect(1, 0, false);
        world.move(-0.1, -9).expect(-0.1, -3.15, true);
        world.move(0, 4).expect(0, 4, false);
        world.move(0, -9).expect(0, -0.8, true);
        world.move(2, -1).expect(2, 0, true);
        world.move(3, 0);
        world.move(1, 0).expect(1, 0.5, true);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void beingInsideOnePlatformDoesNotDropItThroughAnother(World world) {
        world.addOneWay(Compound.of(List.of(Aabb.ofSize(-9, -1, 20, 1), Aabb.ofSize(-9, 0.7, 20, 0.1))));
        world.addOneWay(polygon(1, 0, 1, 0.5, 6, 0));
        world.move(0, -1).expect(0, 0, true);
        world.move(2, -0.1).expect(2, 0, true);
        world.move(0, -1).expect(0, 0, true);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void passingThroughOneLedgeOfAConcaveShapeItLandsOnAnother(World world) {
        world.addOneWay(polygon(-9, -1, 9, -1, 9, 0, -8, 0, -8, 3, 9, 3, 9, 4, -9, 4));
        world.move(0, 3.5).expect(0, 3.5, false);
        world.move(0, -9).expect(0, -3.5, true);
        world.move(-8, -0.1).expect(-8, 0, true);
        world.move(0, 5).expect(0, 5, false);
        world.move(0, -9).expect(0, -1, true);
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void itStepsOverTheSillOfEveryDoorwayThatItFits(World start) {
        double height = start.mover instanceof Circle ? 1 : 2;
        for (double stepHeight : new double[] {0.3, start.mover instanceof Polygon ? 1 : 3}) {
            for (double spare : new double[] {0.2, 0.001, 0, -0.001}) {
                for (int moves : new int[] {1, 25}) {
                    World world = start.again()
                            .add(FLOOR, Aabb.ofSize(2, 0, 9, 0.25), Aabb.ofSize(2, 0.25 + height + spare, 9, 9));
                    world.stepHeight = stepHeight;
                    IntStream.range(0, moves).forEach(i -> world.move(4.0 / moves, -0.1));
                    assertThat(world.place.minus(new Vec(4, 0.25)).length() < 1e-6)
                            .as("step %s, spare %s, %s moves: at %s", stepHeight, spare, moves, world.place)
                            .isEqualTo(spare >= 0);
                }
            }
        }
    }

    /** Among them are sills thinner than a substep, sills taller than the ball, and lintels that are set back. */
    @Test
    void aBallRollsThroughEveryDoorwayOfExactlyItsHeight() {
        var random = new Random(1);
        for (int trial = 0; trial < 300 * ROUNDS; trial++) {
            double radius = random.nextBoolean() ? 0.1 : 0.05 * random.nextInt(16, 20);
            double sill = 0.02 * random.nextInt(1, 30);
            double thickness = random.nextInt(4) == 0 ? 9 : 0.1;
            double setBack = 0.1 * random.nextInt(3);
            var world = new World(new Circle(0, radius, radius), 1, Transform.of(0, 0, 0))
                    .add(
                            FLOOR,
                            Aabb.ofSize(2, 0, thickness, sill),
                            Aabb.ofSize(2 + setBack, sill + 2 * radius, thickness, 9));
            world.stepHeight = sill + random.nextInt(3) * random.nextDouble();
            int moves = random.nextInt(1, 6);
            IntStream.range(0, moves).forEach(i -> world.move(4.0 / moves, -0.1));
            assertThat(world.place.x()).as("trial %s", trial).isCloseTo(4, within(1e-6));
        }
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void wedgedBetweenSteepFacesItIsGroundedAndCanJumpOut(World start) {
        Shape slope = polygon(-0.2, -9, 4, 0, 9, 0, 9, -9);
        for (Shape other : List.of(polygon(0.2, -9, -9, -9, -9, 0, -3, 0), Aabb.ofSize(-9, -9, 8.5, 9))) {
            World world = start.again().add(slope, other);
            assertThat(world.move(0, -30).result.groundNormal()).isNotNull();
            world.move(0, -1).expect(0, 0, true);
            world.move(0, 1).expect(0, 1, false);
        }
        World bend = start.again().add(polygon(-1, 0, -1, -9, 4, -9, 0, -3));
        assertThat(bend.move(0, -2).result.groundNormal()).isNull();
    }

    @ParameterizedTest
    @MethodSource("worlds")
    void leftSlightlyInsideAOneWayTopItStandsOnIt(World start) {
        double height = start.mover instanceof Circle ? 1 : 2;
        for (double depth : new double[] {1e-6, 0.001 * height, 0.0011 * height}) {
            World world = start.again();
            world.addOneWay(Aabb.ofSize(-9, -1, 20, 1 + depth));
            boolean stands = depth <= 0.001 * height;
            world.move(1, -3).expect(1, stands ? depth : -3, stands);
        }
    }

    @Test
    void leftAboveTheGroundByAFloatsRoundingItStillClimbs() {
        var world = new World(BOX.translated(new Vec(0, 1e-6)), 1, Transform.of(30, 30, 0));
        world.stepHeight = 0.3;
        world.add(FLOOR, Aabb.ofSize(1, 0, 9, 0.25)).move(2, 0).expect(2, 0.25 - 1e-6, true);
    }

    /** The last tile's corner gives a normal that is tilted by rounding, and so leads into the next tile. */
    @Test
    void aBallJustPastASeamRollsOn() {
        for (int i = 1; i <= 20; i++) {
            new World(new Circle(i * 2e-14, 0.5, 0.5), 1, Transform.of(0, 0, 0))
                    .add(Aabb.ofSize(-1, -1, 1, 1), Aabb.ofSize(0, -1, 9, 1))
                    .move(0.25, -0.02)
                    .expect(0.25, 0, true);
        }
    }

    @Test
    void itLeavesARampAtItsTipAndFitsUnderACeilingBeyondACrest() {
        new World(BOX, 1, Transform.of(0, 0, 0))
                .add(FLOOR, polygon(1, 0, 3, 0, 3, 1))
                .move(9, 0)
                .expect(9, 1, false);
        new World(BOX, 1, Transform.of(0, 0, 0))
                .add(FLOOR, polygon(1, 0, 20, 0, 20, 1, 3, 1), Aabb.ofSize(3.5, 3, 9, 1))
                .move(9, 0)
                .expect(9, 1, true);
    }

    @Test
    void amongAnyShapesItEndsFreeAndStandsStillOnGround() {
        int grounded = 0;
        for (int seed = 0; seed < 24 * ROUNDS; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            var world = new World(MOVERS.get(seed % MOVERS.size()), 1, Transform.of(0, 0, 0));
            world.stepHeight = seed % 3 * 0.5;
            world.snapDistance = seed % 4 * 0.5;
            List<Shape> shapes = random.scene(30, 40);
            shapes.forEach(world::add);
            world.add(Aabb.ofSize(-500, -23, 1000, 1));
            for (int step = 0; step < 40; step++) {
                Vec delta = random.offset(8).plus(new Vec(0, step % 5 == 0 ? 5 : -3));
                Result result = world.move(delta.x(), delta.y()).result;
                if (result.stuck()) {
                    assertThat(step).isZero();
                    break;
                }
                String story = "seed " + seed + ", step " + step;
                assertThat(step > 0 && !result.startedInside().isEmpty())
                        .as(story)
                        .isFalse();
                assertThat(result.truncated()).as(story).isFalse();
                assertThat(result.hits().stream().map(Hit::fraction))
                        .as(story)
                        .isSorted()
                        .allMatch(f -> f >= 0 && f <= 1);
                if (result.groundNormal() != null) {
                    grounded++;
                    assertThat(result.groundNormal().y()).as(story).isGreaterThan(0.7071);
                    world.move(0, -1).expect(0, 0, true);
                }
                if (world.mover instanceof Circle ball) {
                    assertThat(shapes).as(story).allMatch(shape -> Jts.distance(shape, ball) > -1e-9);
                }
            }
        }
        assertThat(grounded).isGreaterThan(200);
    }

    /** A mover among shapes that are given with y up and in tiles, and are then scaled and placed. */
    static final class World {
        private final double scale;
        private final Transform placement;
        private final List<TaggedShape> shapes = new ArrayList<>();
        private final Shape original;
        private Shape mover;
        private Vec place = Vec.ZERO;
        private Vec went = Vec.ZERO;
        private Result result;
        private double stepHeight;
        private double snapDistance;

        World(Shape mover, double scale, Transform placement) {
            this.scale = scale;
            this.placement = placement;
            this.original = mover;
            this.mover = placed(mover);
        }

        /** An empty world with the same mover, back at its start. */
        World again() {
            return new World(original, scale, placement);
        }

        private Shape placed(Shape shape) {
            return shape instanceof Compound compound
                    ? Compound.of(compound.parts().stream().map(this::placed).toList())
                    : placement.apply(RandomShapes.scaled(shape, scale));
        }

        World add(Shape... solids) {
            Stream.of(solids).map(this::placed).map(TaggedShape::of).forEach(shapes::add);
            return this;
        }

        void addOneWay(Shape shape) {
            shapes.add(new TaggedShape(placed(shape), new Tags(null, "ledge", null, null, Tags.NO_SCORE)));
        }

        World move(double x, double y) {
            Vec side = placement.axis();
            var character =
                    CharacterSettings.of(side.left(), 45, stepHeight * scale, snapDistance * scale, Set.of("ledge"));
            var move =
                    new Move(TaggedShape.of(mover), side.times(x * scale).plus(side.left(), y * scale), Set.of(), null);
            result = Answers.of(
                            new MoveQuery(
                                    Scenes.tagged(shapes),
                                    List.of(move),
                                    Response.SLIDE,
                                    character,
                                    Tolerance.ROUNDING),
                            Budget.standard(),
                            new Warnings())
                    .get(0);
            mover = result.shape().shape();
            went = new Vec(result.delta().dot(side), result.delta().dot(side.left())).times(1 / scale);
            place = place.plus(went);
            return this;
        }

        void expect(double x, double y, boolean grounded) {
            assertThat(went.minus(new Vec(x, y)).length())
                    .as("went %s to %s: %s", went, place, result)
                    .isLessThan(1e-9 + 1e-13 * placement.translation().length());
            assertThat(result.groundNormal() != null)
                    .as("grounded at %s", place)
                    .isEqualTo(grounded);
        }

        @Override
        public String toString() {
            return mover.type() + " at scale " + scale + ", turned by " + placement.angleDegrees();
        }
    }
}
