package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.FLOOR;
import static dev.hitbox.simulation.rigid.RigidScenes.G;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.crowd;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.onFloor;
import static dev.hitbox.simulation.rigid.RigidScenes.placed;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EquilibriumTest {
    private static List<Body> column(int boxes) {
        var random = new Random(boxes);
        return IntStream.range(0, boxes)
                .mapToObj(i -> body(Aabb.ofSize(0.05 * random.nextDouble(), i, 1, 1)))
                .toList();
    }

    private static SimulationResult settle(RequestBuilder request) {
        SimulationResult result = run(request.steps(3000).untilRest(true));
        assertThat(result.atRest()).isTrue();
        request.bodies(result.bodies()).untilRest(false);
        return result;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aHeapComesToRestApartAndStaysExactlyThere(int seed) {
        var request = inSpace(crowd(15, 4, 2, 1, seed))
                .gravity(GRAVITY)
                .bounds(new Bounds(0, 0, 8, 20))
                .restitution(0.2 * seed)
                .deceleration(0.1);
        List<Body> rested = settle(request).bodies();
        List<Body> later = run(request.steps(50)).bodies();
        assertThat(later)
                .extracting(Body::withoutWarmStart)
                .isEqualTo(rested.stream().map(Body::withoutWarmStart).toList());
        var narrowPhase = new NarrowPhase(Tolerance.of(0.01), Budget.standard());
        List<PreparedShape> placed =
                rested.stream().map(body -> PreparedShape.of(placed(body))).toList();
        for (int i = 0; i < placed.size(); i++) {
            for (int k = 0; k < i; k++) {
                assertThat(narrowPhase.intersectionArea(placed.get(i), placed.get(k)))
                        .isLessThan(0.003);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 14, 25})
    void aColumnStands(int boxes) {
        assertThat(position(settle(onFloor(column(boxes))), boxes - 1)
                        .minus(new Vec(0.5, boxes - 0.5))
                        .length())
                .isLessThan(0.1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {100, 1000})
    void aLightBoxBearsAHeavyOneAndIsNotThrownWhenThatIsTakenOff(double mass) {
        var bodies = new ArrayList<>(column(3));
        bodies.add(body(Aabb.ofSize(0, 3, 1, 1), 0, 0, 0, mass));
        var request = onFloor(bodies);
        SimulationResult loaded = settle(request);
        assertThat(position(loaded, 3).y()).isCloseTo(3.5, within(0.08));
        assertThat(frames(request.bodies(loaded.bodies().subList(0, 3)).steps(60)))
                .allMatch(frame -> position(frame.bodies().get(2)).y() < 2.52);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e4, 1e6, 1e8})
    void noLoadPressesBallsThroughEachOther(double mass) {
        List<Body> balls = IntStream.range(0, 12)
                .mapToObj(i -> body(new Circle(0.5, 0.5 + 1.01 * i, 0.5), 0, 0, 0, i == 11 ? mass : 1))
                .toList();
        var request = inSpace(balls).gravity(GRAVITY).bounds(new Bounds(0, 0, 1, 20));
        assertThat(frames(request.steps(90)))
                .allMatch(frame -> position(frame.bodies().get(11)).y() > 11.2);
    }

    @Test
    void whatRestsFallsWhenItsSupportIsGone() {
        var request = onFloor(column(4));
        List<Body> rested = settle(request).bodies();
        assertThat(position(run(request.bodies(rested.subList(1, 4)).steps(120)), 2)
                        .y())
                .isCloseTo(2.5, within(0.02));
        SimulationResult floorless =
                run(request.bodies(rested).obstacles(List.of()).steps(60));
        assertThat(floorless.stats().momentum().y()).isCloseTo(-4 * G, within(1e-9));
    }

    @Test
    void theLeastSlopeOrSpeedIsNoRest() {
        SimulationResult slope = run(onFloor(column(2))
                .friction(0)
                .gravity(Vec.atDegrees(-89.9).times(G))
                .steps(120));
        assertThat(velocity(slope, 0).x()).isCloseTo(2 * G * Math.sin(Math.toRadians(0.1)), withinPercentage(5));
        assertThat(velocity(run(inSpace(body(new Circle(0, 0, 1), 1e-12, 0)).steps(99)), 0)
                        .x())
                .isEqualTo(1e-12);
        SimulationResult glide =
                run(onFloor(body(Aabb.ofSize(0, 0, 1, 1), 1e-4, 0)).friction(0).steps(300));
        assertThat(velocity(glide, 0).x()).isCloseTo(1e-4, within(1e-12));
        SimulationResult lift = run(inSpace(body(Aabb.ofSize(0, 0, 1, 1)), kinematic(FLOOR, 1e-6, 0, 0))
                .gravity(GRAVITY)
                .steps(99));
        assertThat(velocity(lift, 0).x()).isCloseTo(1e-6, withinPercentage(1));
    }

    @Test
    void aBallThatIsStillAtTheTopOfItsFlightIsNotAtRest() {
        SimulationResult result = run(inSpace(body(new Circle(0, 0, 1), 0, 1))
                .gravity(new Vec(0, -8))
                .dt(1.0 / 64)
                .steps(20)
                .untilRest(true));
        assertThat(result.steps()).isEqualTo(20);
    }

    @Test
    void withoutGravityABoxThatHitsAWallFlatStopsDead() {
        assertThat(position(settle(inSpace(body(Aabb.ofSize(0, 0, 1, 1), 3, 0)).bounds(new Bounds(-5, -5, 5, 5))), 0)
                        .x())
                .isCloseTo(4.5, within(1e-6));
    }

    @Test
    void aBodyThatStartsInsideTheFloorIsPushedOutButNotThrown() {
        var request = onFloor(body(Aabb.ofSize(0, -0.4, 1, 1)), body(new Circle(0.5, 0.8, 0.5)))
                .deceleration(0.5);
        assertThat(frames(request.steps(60)))
                .allMatch(frame -> position(frame.bodies().get(1)).y() < 1.6);
        assertThat(position(settle(request), 0).y()).isCloseTo(0.5, within(0.01));
    }
}
