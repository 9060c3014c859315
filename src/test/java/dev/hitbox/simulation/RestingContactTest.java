package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.FRAME;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.continuous;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestingContactTest {
    private static RequestBuilder falling(List<Body> bodies, double width) {
        return continuous()
                .bodies(bodies)
                .bounds(new Bounds(0, 0, width, 500))
                .gravity(GRAVITY)
                .dt(FRAME)
                .steps(3000)
                .untilRest(true);
    }

    @Test
    void fiveHundredBallsSettleAndStay() {
        var random = new Random(1);
        List<Body> balls = IntStream.range(0, 500)
                .mapToObj(i -> new Circle(
                        0.7 + 1.2 * (i % 20) + 0.15 * random.nextDouble(), 1 + 1.2 * Math.floorDiv(i, 20), 0.5))
                .map(ball -> body(ball, random.nextGaussian(), 0))
                .toList();
        var request = falling(balls, 24.5).restitution(0.3);
        // The clock stands still, so that a slow machine meets no deadline. The steps are limited.
        var untimed = new Budget(Limits.DEFAULT, Resources.UNMETERED, () -> 0);
        SimulationResult settled = new Simulation(request.build(), untimed, new Warnings()).run();
        assertThat(settled.atRest()).isTrue();
        assertThat(deepestOverlap(settled.bodies())).isLessThan(0.01 * 0.5);
        assertThat(settled.bodies()).allMatch(ball -> new Bounds(0, 0, 24.5, 21).contains(boundsOf(ball)));

        SimulationResult later =
                run(request.bodies(settled.bodies()).untilRest(false).steps(100));
        assertThat(later.stats().collisions()).isZero();
        for (int i = 0; i < balls.size(); i++) {
            Vec moved = boundsOf(later.bodies().get(i))
                    .center()
                    .minus(boundsOf(settled.bodies().get(i)).center());
            assertThat(moved.length()).isLessThan(0.01);
        }
    }

    /** Without deceleration, about one pile in three leaves a body that glides on a level box. */
    @Test
    void mixedShapesSettleInAConcaveCup() {
        List<TaggedShape> cup = shapes(new Polyline(Points.of(0, 50, 0, 0, 6, -4, 15, 0, 15, 50)));
        SimulationResult result = run(continuous()
                .bodies(lattice(30, 5, BODY_TYPES, 1, 1))
                .obstacles(cup)
                .deceleration(0.1)
                .gravity(GRAVITY)
                .restitution(0.3)
                .dt(FRAME)
                .steps(3000)
                .untilRest(true));
        assertThat(result.atRest()).isTrue();
        assertThat(deepestOverlap(result.bodies())).isLessThan(0.005);
        assertThat(deepestOverlap(result.bodies(), cup)).isLessThan(1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 2, 0.5})
    void fiftyBoxesStandWhateverTheirMasses(double growth) {
        List<Body> stack = IntStream.range(0, 50)
                .mapToObj(i -> body(Aabb.ofSize(1, 1.05 * i, 1, 1), 0, 0, Math.pow(growth, i)))
                .toList();
        SimulationResult result = run(falling(stack, 5).restitution(0));
        assertThat(result.atRest()).isTrue();
        assertThat(deepestOverlap(result.bodies())).isLessThan(0.01 * 0.5);
        assertThat(boundsOf(result.bodies().get(49)).minY()).isBetween(49 * (1 - 0.01 * 0.5), 49.01);
        assertThat(result.bodies()).allMatch(box -> boundsOf(box).minX() == 1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3, 0.6, 0.8, 0.9, 0.97})
    void aBouncingBallComesToRestOnTheFloor(double restitution) {
        for (double height = 1; height < 4; height += 0.37) {
            SimulationResult result = run(falling(List.of(body(new Circle(2, height, 0.5), 0, 0)), 4)
                    .restitution(restitution)
                    .dt(0.05));
            assertThat(result.atRest()).isTrue();
            assertThat(boundsOf(result.bodies().get(0)).minY()).isCloseTo(0, within(1e-3));
        }
    }

    @Test
    void aSlowSliderStillBouncesOffAWall() {
        var request = falling(List.of(body(Aabb.ofSize(0.2, 0, 1, 1), -0.3, 0)), 5)
                .dt(0.05)
                .steps(40);
        SimulationResult result = run(request);
        assertThat(result.bodies().get(0).velocity()).isEqualTo(new Vec(0.3, 0));
        assertThat(result.stats().collisions()).isEqualTo(1);
    }
}
