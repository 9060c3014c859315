package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.crowd;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.placed;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shape;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TunnellingTest {
    static Stream<List<Shape>> thinRooms() {
        Points square = Points.of(0, 0, 8, 0, 8, 8, 0, 8);
        return Stream.of(
                List.of(new Polyline(Points.of(0, 0, 8, 0, 8, 8, 0, 8, 0, 0))),
                List.of(new Polygon(Points.of(-0.01, -0.01, 8.01, -0.01, 8.01, 8.01, -0.01, 8.01), List.of(square))),
                List.of(
                        new Segment(-1, 0, 9, 0),
                        new Capsule(8, -1, 8, 9, 0.01),
                        Aabb.ofSize(-1, 8, 10, 0.001),
                        new Segment(0, -1, 0, 9),
                        new Segment(8, 7, 0, 8),
                        new Point(4, 4),
                        new Circle(2, 2, 0.05)));
    }

    @ParameterizedTest
    @MethodSource("thinRooms")
    void nothingLeavesARoomAtAnySpeed(List<Shape> room) {
        int seed = 0;
        for (double speed : new double[] {20, 300, 10_000}) {
            for (double restitution : new double[] {0, 1}) {
                var request = inSpace(crowd(8, 4, speed, 1, seed++))
                        .obstacles(shapes(room.toArray(Shape[]::new)))
                        .restitution(restitution)
                        .friction(0.1)
                        .gravity(GRAVITY)
                        .dt(0.05)
                        .steps(10);
                assertAllInside(frames(request), new Bounds(0, 0, 8, 8));
            }
        }
    }

    @Test
    void nothingLeavesTheBoundsAndABodyOutsideIsSetBack() {
        var bodies = new ArrayList<>(crowd(8, 4, 3000, 1, 3));
        bodies.add(body(new Circle(4, 500, 0.5)));
        var room = new Bounds(0, 0, 8, 8);
        assertAllInside(
                frames(inSpace(bodies).bounds(room).restitution(1).steps(30)).subList(1, 31), room);
    }

    private static void assertAllInside(List<Frame> frames, Bounds room) {
        for (Frame frame : frames) {
            for (Body body : frame.bodies()) {
                assertThat(room.grown(0.2).contains(placed(body).bounds()))
                        .as("step %d: %s", frame.step(), body)
                        .isTrue();
            }
        }
    }

    @Test
    void aHeavyFastBodyCannotDriveALightOneThroughAWire() {
        for (int kind = 0; kind < 7; kind++) {
            var request = inSpace(body(shape(kind, 0, 0.3, 0.2)), body(Aabb.ofSize(-2, 2, 4, 2), 0, -60, 0, 1e5))
                    .obstacles(shapes(new Segment(-900, 0, 900, 0)))
                    .gravity(GRAVITY)
                    .steps(15);
            assertThat(frames(request))
                    .allMatch(frame -> frame.bodies().stream()
                            .allMatch(body -> position(body).y() > 0));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {5, 200, 5000})
    void aThinKinematicPaddleSweepsEveryShapeAhead(double speed) {
        for (int kind = 0; kind < 7; kind++) {
            var request = inSpace(
                            body(shape(kind, 1, 0, 0.2), -speed, 0),
                            kinematic(Aabb.ofSize(0, -900, 0.01, 1800), speed, 0, 0))
                    .steps(20);
            assertThat(frames(request))
                    .allMatch(frame -> position(frame.bodies().get(0)).x()
                            > position(frame.bodies().get(1)).x());
        }
    }

    @Test
    void aFlipperThatTurnsRightRoundInAStepStillHitsTheBall() {
        SimulationResult result =
                run(inSpace(body(new Circle(0, 1.5, 0.05)), kinematic(Aabb.ofSize(-2, -0.01, 4, 0.02), 0, 0, 7200))
                        .dt(0.05));
        assertThat(velocity(result, 0).length()).isGreaterThan(0.99 * 1.5 * Math.toRadians(7200));
    }

    @Test
    void aBulletHitsAThinDynamicPlankBeforeTheOneBehindIt() {
        SimulationResult result = run(inSpace(
                        body(new Circle(0, 0, 0.02), 2000, 0),
                        body(Aabb.ofSize(6, -1, 0.02, 2)),
                        body(Aabb.ofSize(5, -1, 0.02, 2)))
                .restitution(1)
                .events(true));
        assertThat(result.events())
                .extracting(Event::a, Event::b)
                .startsWith(tuple(0, 2))
                .doesNotContain(tuple(0, 1));
        assertThat(result.events().get(0).time()).isCloseTo(4.98 / 2000, within(1e-9));
    }

    /** Thin planks of any masses, some touching, stand in a corridor. The missile rebounds and spins among them. */
    @Test
    void aMissileAndARowOfPlanksKeepTheirOrder() {
        for (int seed = 0; seed < 60 * Integer.getInteger("rounds", 1); seed++) {
            var random = new Random(seed * 0x9E3779B97F4A7C15L);
            DoubleSupplier mass = () -> StrictMath.pow(10, random.nextDouble(-2, 3));
            double speed = StrictMath.pow(10, random.nextDouble(1, 3.3));
            Shape missile = shape(random.nextInt(5), 0, 0, random.nextDouble(0.02, 0.3));
            var bodies = new ArrayList<>(
                    List.of(body(missile, speed, speed * random.nextDouble(-1, 1), 0, mass.getAsDouble())));
            var upright = new RigidState(null, 0, 0, RigidScenes.traits(false, true), List.of(), null);
            double x = 0.5;
            for (int planks = 2 + random.nextInt(4); planks > 0; planks--) {
                double width = random.nextDouble(0.01, 0.1);
                bodies.add(new Body(
                        TaggedShape.of(Aabb.ofSize(x, -0.995, width, 1.99)),
                        Vec.ZERO,
                        mass.getAsDouble(),
                        false,
                        upright));
                x += width + (random.nextInt(4) == 0 ? 0 : random.nextDouble(0.2));
            }
            var request = inSpace(bodies)
                    .bounds(new Bounds(-1, -1, x + 1, 1))
                    .restitution(random.nextInt(3) / 2.0)
                    .steps(6);
            for (Frame frame : frames(request)) {
                assertThat(frame.bodies().stream()
                                .map(body -> position(body).x())
                                .toList())
                        .as("seed %d", seed)
                        .isSorted();
            }
        }
    }
}
