package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.scattered;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static dev.hitbox.simulation.Scenes.warningsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscreteStepperTest {
    @ParameterizedTest
    @EnumSource(BroadPhase.class)
    void equalsThePlainDoubleLoopInACrush(BroadPhase broadPhase) {
        for (Solver solver : List.of(Solver.TEXTBOOK, Solver.DISCRETE)) {
            for (int side : new int[] {3, 20, 60}) {
                var request = discrete()
                        .bodies(scattered(150, side, List.of(ShapeType.CIRCLE), side))
                        .solver(solver)
                        .broadPhase(broadPhase)
                        .restitution(0.8);
                assertThat(run(request).bodies()).isEqualTo(PlainLoop.step(request.build()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 40})
    void aBodyThatIsPushedFarMeetsWhatLiesThere(int bystanders) {
        var bodies = new ArrayList<>(List.of(
                body(new Circle(-20, 0, 1), 0, 0),
                body(new Circle(-25, 0, 10), 2, 0, 1000),
                body(new Circle(-13, 0, 1), 0, 0)));
        bodies.addAll(lattice(bystanders, 8, List.of(ShapeType.CIRCLE), 1, 1));
        var request = discrete().bodies(bodies);
        SimulationResult result = run(request);
        assertThat(result.bodies().get(2).velocity().x()).isCloseTo(4 * 1000 / 1001.0, within(1e-12));
        assertThat(result.bodies()).isEqualTo(PlainLoop.step(request.build()));
    }

    @ParameterizedTest
    @EnumSource(BroadPhase.class)
    void equalsThePlainDoubleLoopForEveryShapeAndObstacle(BroadPhase broadPhase) {
        assertEqualsPlainLoop(discrete()
                .bodies(scattered(60, 20, BODY_TYPES, 5))
                .obstacles(clutter())
                .solver(Solver.TEXTBOOK)
                .broadPhase(broadPhase));
    }

    /** From bodies so slow that neighbour lists last for many steps, to some so fast that none does. */
    @ParameterizedTest
    @ValueSource(doubles = {0.3, 2, 8, 60})
    void aLongRunEqualsSingleSteps(double speed) {
        for (List<ShapeType> types : List.of(List.of(ShapeType.CIRCLE), BODY_TYPES)) {
            var request = discrete()
                    .bodies(lattice(400, 20, types, speed, 3))
                    .sinks(shapes(new Circle(30, 30, 4)))
                    .bounds(new Bounds(0, 0, 60, 60))
                    .gravity(new Vec(0, -speed))
                    .dt(1 / 60.0);
            SimulationResult whole = run(request.steps(60));
            assertThat(whole.stats().collisions()).isPositive();
            for (int step = 0; step < 60; step++) {
                request.bodies(run(request.steps(1)).bodies());
            }
            assertThat(whole.bodies()).isEqualTo(request.build().bodies());
        }
    }

    /** Each step starts afresh from the solver's own bodies, since rounding differences grow without bound. */
    private static void assertEqualsPlainLoop(RequestBuilder request) {
        for (int step = 0; step < 3; step++) {
            List<Body> expected = PlainLoop.step(request.build());
            List<Body> actual = run(request).bodies();
            for (int i = 0; i < actual.size(); i++) {
                assertThat(boundsOf(actual.get(i))
                                .center()
                                .minus(boundsOf(expected.get(i)).center())
                                .length())
                        .isLessThan(1e-7);
                assertThat(actual.get(i)
                                .velocity()
                                .minus(expected.get(i).velocity())
                                .length())
                        .isLessThan(1e-6);
            }
            request.bodies(actual);
        }
    }

    @ParameterizedTest
    @FieldSource("dev.hitbox.simulation.Scenes#BODY_TYPES")
    void leavesALoneBodyInsideTheWallsAndOutsideEveryObstacle(ShapeType type) {
        SimulationResult result = run(discrete()
                .bodies(List.of(body(shape(type, 10, 11, 0.6), 4.3, -3.1)))
                .obstacles(clutter())
                .bounds(new Bounds(0, 0, 20, 20))
                .steps(800)
                .frameEvery(1));
        assertThat(result.stats().collisions()).isGreaterThan(10);
        assertThat(result.stats().kineticEnergy()).isCloseTo((4.3 * 4.3 + 3.1 * 3.1) / 2, within(1e-9));
        for (Frame frame : result.frames()) {
            assertThat(deepestOverlap(frame.bodies(), clutter())).isLessThan(1e-9);
            assertThat(new Bounds(0, 0, 20, 20)
                            .grown(1e-12)
                            .contains(boundsOf(frame.bodies().get(0))))
                    .isTrue();
        }
    }

    @Test
    void bouncesOffBothSidesOfACorner() {
        SimulationResult result = run(discrete()
                .bodies(List.of(body(Aabb.ofSize(0.05, 0.05, 1, 1), -2, -4)))
                .obstacles(shapes(Aabb.ofSize(-1, -1, 5, 1), Aabb.ofSize(-1, 0, 1, 5))));
        assertThat(result.bodies().get(0).velocity()).isEqualTo(new Vec(2, 4));
        assertThat(result.stats().collisions()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 90, 180, 270})
    void anElasticBodyKeepsBouncingOnEveryWall(double degrees) {
        Vec down = Vec.atDegrees(degrees);
        for (ShapeType type : BODY_TYPES) {
            for (double height = 1.5; height < 900; height *= 1.37) {
                Vec floor = down.times(height % 2 < 1 ? 0 : 600);
                Vec start = floor.plus(down, -height);
                List<Event> bounces = run(discrete()
                                .bodies(List.of(body(shape(type, start.x(), start.y(), 0.5), 0, 0)))
                                .bounds(Bounds.between(
                                        floor.plus(down.left(), 5),
                                        floor.plus(down, -2000).plus(down.right(), 5)))
                                .gravity(down.times(9.81))
                                .steps(2000)
                                .events(true))
                        .events();
                assertThat(bounces).hasSizeGreaterThan(3);
                assertThat(bounces.get(bounces.size() - 1).impulse())
                        .as("%s from %s", type, height)
                        .isCloseTo(bounces.get(0).impulse(), within(1e-6));
            }
        }
    }

    @Test
    void aDecelerationOfExactlyTheSpeedLeavesNoRemainder() {
        for (int vy = 1; vy < 30; vy++) {
            Body ball = body(new Circle(0, 0, 1), 7, vy);
            var request = discrete().bodies(List.of(ball)).dt(1);
            assertThat(run(request.deceleration(ball.velocity().length())).bodies())
                    .containsExactly(body(new Circle(0, 0, 1), 0, 0));
        }
    }

    @Test
    void aLongBodyMayMoveFarAlongItsLength() {
        assertThat(warningsOf(discrete().bodies(List.of(body(Aabb.ofSize(0, 0, 10, 0.1), 90, 0)))))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE"})
    void noBodyPassesAThinWallWithoutAWarning(Solver solver) {
        var random = new Random(1);
        int tunnelled = 0;
        int quiet = 0;
        for (int round = 0; round < 600; round++) {
            Shape shape = round % 6 == 5
                    ? new Obb(-3, 0, 3, 0.4, random.nextInt(180))
                    : shape(BODY_TYPES.get(round % 6), -3, 0, 0.5);
            Vec wall = new Vec(random.nextDouble() - 0.5, 1).times(1000);
            var request = discrete()
                    .solver(solver)
                    .bodies(List.of(body(shape, 0.1 + random.nextDouble(), 0)))
                    .obstacles(shapes(new Segment(-wall.x(), -wall.y(), wall.x(), wall.y())))
                    .dt(1)
                    .steps(40);
            if (boundsOf(run(request).bodies().get(0)).center().cross(wall) > 0) {
                assertThat(warningsOf(request)).singleElement().asString().contains("continuous");
                tunnelled++;
            }
            quiet += warningsOf(request).isEmpty() ? 1 : 0;
        }
        assertThat(tunnelled).isGreaterThan(50);
        assertThat(quiet).isGreaterThan(100);
    }

    @Test
    void warnsOfABodyThatAnotherPushesThroughAWall() {
        var request = discrete()
                .bodies(List.of(body(new Circle(-0.1, 0, 0.1), 0, 0), body(new Circle(-5.2, 0, 5), 4, 0, 1000)))
                .obstacles(shapes(new Segment(0, -9, 0, 9)));
        assertThat(boundsOf(run(request.steps(2)).bodies().get(0)).minX()).isPositive();
        assertThat(warningsOf(request.steps(1))).singleElement().asString().contains("Body 0 is pushed");
    }

    @Test
    void warnsOfASinkThatIsSteppedOver() {
        var request =
                discrete().bodies(List.of(body(new Circle(0, 0, 1), 18, 0))).steps(10);
        assertThat(warningsOf(request.sinks(shapes(new Circle(2.25, 0, 0.3)))))
                .singleElement()
                .asString()
                .contains("sink");
        assertThat(warningsOf(request.sinks(shapes(new Circle(2.25, 0, 0.6))))).isEmpty();
    }

    private static RequestBuilder discrete() {
        return new RequestBuilder().solver(Solver.DISCRETE);
    }
}
