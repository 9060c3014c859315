package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.FRAME;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.continuous;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The continuous solver's energy under gravity. */
class GravityEnergyTest {
    /** Kinetic and potential energy. An answer's velocity is the last step's mean, so half a step's gravity is added. */
    private static double energy(List<Body> bodies, SimulationRequest request) {
        double energy = 0;
        for (Body body : bodies) {
            Vec velocity = body.velocity().plus(request.gravity(), request.dt() / 2);
            energy += body.mass()
                    * (velocity.dot(velocity) / 2
                            - request.gravity().dot(boundsOf(body).center()));
        }
        return energy;
    }

    private static void assertEnergyStays(RequestBuilder scene, double least, double most) {
        SimulationRequest request = scene.frameEvery(10).build();
        double start = energy(request.bodies(), request);
        for (Frame frame : run(scene).frames()) {
            assertThat(energy(frame.bodies(), request) / start)
                    .as("step %s", frame.step())
                    .isBetween(least, most);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, FRAME, 0.004})
    void anElasticBallKeepsItsEnergyToRounding(double dt) {
        for (double height = 1; height < 30; height *= 1.7) {
            var ball = continuous(body(new Circle(0.3, height, 0.5), 0, 0))
                    .gravity(GRAVITY)
                    .dt(dt)
                    .steps(3000);
            assertEnergyStays(ball.obstacles(shapes(new Segment(-9, 0, 9, 0))), 1 - 1e-9, 1 + 1e-9);
            assertEnergyStays(ball.obstacles(List.of()).bounds(new Bounds(-9, 0, 9, 99)), 1 - 1e-9, 1 + 1e-9);
        }
    }

    @ParameterizedTest
    @CsvSource({"12,1,0.05", "30,1,0.016", "20,6,0.05", "5,20,0.033"})
    void anElasticGasKeepsItsEnergy(int count, double weight, double dt) {
        assertEnergyStays(
                continuous()
                        .bodies(lattice(count, 4, count < 20 ? BODY_TYPES : List.of(ShapeType.CIRCLE), 1, count))
                        .bounds(new Bounds(0, 0, 12, 1e4))
                        .obstacles(shapes(new Polyline(Points.of(0, 0.4, 5, 0, 12, 0.3))))
                        .gravity(GRAVITY.times(weight))
                        .dt(dt)
                        .steps(1500),
                0.9,
                1.02);
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 1e3, 1e6})
    void aHeavyElasticBoxOnALightOneGainsNone(double mass) {
        assertEnergyStays(
                continuous(body(Aabb.ofSize(0, 0, 1, 1), 0, 0), body(Aabb.ofSize(0, 4, 1, 1), 0, 0, mass))
                        .bounds(new Bounds(-9, 0, 9, 1e9))
                        .gravity(GRAVITY)
                        .steps(1000),
                0.9,
                1.01);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.6, 0.9})
    void aBounceReachesTheSquareOfTheRestitutionTimesTheHeight(double restitution) {
        SimulationResult result = run(continuous(body(new Circle(0, 10.5, 0.5), 0, 0))
                .bounds(new Bounds(-9, 0, 9, 99))
                .gravity(GRAVITY)
                .restitution(restitution)
                .dt(0.005)
                .steps(700)
                .frameEvery(1));
        double apex = result.frames().stream()
                .filter(frame -> frame.time() > Math.sqrt(20 / 9.8))
                .mapToDouble(frame -> boundsOf(frame.bodies().get(0)).minY())
                .max()
                .orElseThrow();
        assertThat(apex).isCloseTo(10 * restitution * restitution, within(0.02));
    }
}
