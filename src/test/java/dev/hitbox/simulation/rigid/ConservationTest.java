package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.G;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.angle;
import static dev.hitbox.simulation.rigid.RigidScenes.angularMomentum;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.crowd;
import static dev.hitbox.simulation.rigid.RigidScenes.energy;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.inertias;
import static dev.hitbox.simulation.rigid.RigidScenes.onFloor;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the laws of motion demand of any scene. */
class ConservationTest {
    @ParameterizedTest
    @CsvSource({"0,0", "0,0.5", "0.5,0.5", "1,0", "1,0.5"})
    void freeBodiesKeepTheirMomentumAndAngularMomentum(double restitution, double friction) {
        for (int seed = 0; seed < 4; seed++) {
            List<Body> bodies = crowd(16, 4, 5, 1, seed);
            var request = inSpace(bodies).restitution(restitution).friction(friction);
            SimulationResult start = run(request.steps(0));
            SimulationResult end = run(request.steps(90));
            assertThat(end.stats().collisions()).isGreaterThan(3);
            assertThat(end.stats().momentum().minus(start.stats().momentum()).length())
                    .isLessThan(1e-11);
            // Each body has about 30 of it; a sliding contact keeps its lever arms for a tick.
            double[] inertias = inertias(bodies);
            assertThat(angularMomentum(end.bodies(), inertias))
                    .isCloseTo(angularMomentum(start.bodies(), inertias), within(0.15));
        }
    }

    @Test
    void jointedBodiesKeepThemToo() {
        List<Body> bodies = List.of(
                body(Aabb.ofSize(0, 0, 2, 0.4), 1, 0, 90, 1),
                body(Aabb.ofSize(2, 0, 2, 0.4), 0, 3, -200, 2),
                body(new Circle(6, 0.2, 0.4), 0, -4, 0, 3),
                body(Aabb.ofSize(-2, -0.3, 1, 1), -1, 0, 0, 1));
        var request = inSpace(bodies)
                .joints(List.of(
                        new Joint.Revolute(
                                new Anchors(0, 1, Vec.X, Vec.X.negated()),
                                new Joint.Limits(-60, 60),
                                new Joint.Motor(100, 2)),
                        new Joint.Distance(new Anchors(1, 2, Vec.X, Vec.ZERO), 2.0, new Joint.Spring(1, 0.1), 3),
                        new Joint.Prismatic(
                                new Anchors(3, 0, Vec.ZERO, Vec.ZERO), Vec.X, 0, new Joint.Limits(-3, -2), null)));
        SimulationResult start = run(request.steps(0));
        SimulationResult end = run(request.steps(300));
        assertThat(end.stats().momentum().minus(start.stats().momentum()).length())
                .isLessThan(1e-10);
        double[] inertias = inertias(bodies);
        assertThat(angularMomentum(end.bodies(), inertias))
                .isCloseTo(angularMomentum(start.bodies(), inertias), withinPercentage(1e-3));
    }

    /** A substep's velocity is that of its middle, so under gravity the reported energy wavers by a little. */
    @ParameterizedTest
    @CsvSource({"0,0.5,0,1e-9", "0.6,0.3,0,1e-9", "1,0,0,1e-6", "1,0.5,0,1e-6", "0.3,0.5,9.81,1e-9", "1,0,9.81,0.005"})
    void noEnergyIsGained(double restitution, double friction, double g, double allowed) {
        var gravity = new Vec(0, -g);
        for (int seed = 0; seed < 3; seed++) {
            List<Body> bodies = crowd(12, 4, 5, 1, seed);
            double[] inertias = inertias(bodies);
            List<Double> energies = frames(inSpace(bodies)
                            .bounds(new Bounds(0, 0, 8, 12))
                            .gravity(gravity)
                            .restitution(restitution)
                            .friction(friction)
                            .steps(200))
                    .stream()
                    .map(frame -> energy(frame.bodies(), inertias, gravity))
                    .toList();
            assertThat(energies).allMatch(energy -> energy <= energies.get(0) * (1 + allowed));
            if (restitution == 1 && friction == 0) {
                assertThat(energies.get(200)).isCloseTo(energies.get(0), withinPercentage(0.5));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0.0166", "1,0.05", "0.5,0.0166", "0.5,0.004"})
    void aBallBouncesToTheSquareOfItsRestitution(double restitution, double dt) {
        double highest =
                frames(onFloor(body(new Circle(0, 5.5, 0.5)))
                                .restitution(restitution)
                                .dt(dt)
                                .steps((int) (2.5 / dt)))
                        .stream()
                        .filter(frame -> frame.time() > 1.1)
                        .mapToDouble(frame -> position(frame.bodies().get(0)).y() - 0.5)
                        .max()
                        .orElseThrow();
        assertThat(highest).isCloseTo(5 * restitution * restitution, withinPercentage(0.2));
    }

    @Test
    void newtonsCradlePassesTheMomentumOn() {
        List<Body> balls = IntStream.range(0, 6)
                .mapToObj(i -> body(new Circle(i == 0 ? -1 : i, 0, 0.5), i == 0 ? 3 : 0, 0))
                .toList();
        SimulationResult result = run(inSpace(balls).restitution(1).steps(40));
        IntStream.range(0, 6).forEach(i -> assertThat(velocity(result, i).x()).isCloseTo(i == 5 ? 3 : 0, within(1e-9)));
    }

    /** Each cue ball crosses the other several times over in a step. Half a ball's overlap sends it off at 30 degrees. */
    @ParameterizedTest
    @CsvSource({"0.1,30", "0.199,84.27", "0.2005,NaN"})
    void aFastCutHasItsTrueAngleAndANearMissIsNone(double offset, double degrees) {
        SimulationResult result = run(inSpace(body(new Circle(-5.3, 0, 0.1), 70, 0), body(new Circle(0, offset, 0.1)))
                .restitution(1)
                .friction(0)
                .steps(10));
        Vec struck = velocity(result, 1);
        if (Double.isNaN(degrees)) {
            assertThat(struck).isEqualTo(Vec.ZERO);
        } else {
            assertThat(Math.toDegrees(Math.atan2(struck.y(), struck.x()))).isCloseTo(degrees, within(0.3));
        }
    }

    @Test
    void aBoxThatLandsFlatOnTwoTilesBouncesWithoutTurning() {
        SimulationResult result = run(inSpace(body(Aabb.ofSize(-0.3, 1, 1, 1), 0, -4))
                .obstacles(shapes(Aabb.ofSize(-1, -1, 1, 1), Aabb.ofSize(0, -1, 1, 1)))
                .restitution(0.5)
                .steps(30));
        assertThat(velocity(result, 0).y()).isCloseTo(2, within(0.01));
        assertThat(angle(result, 0)).isCloseTo(0, within(0.1));
    }

    @Test
    void aBallBouncesOffACrateThatTheFloorSupports() {
        SimulationResult result = run(onFloor(body(Aabb.ofSize(-1, 0, 2, 1)), body(new Circle(0, 6.5, 0.5)))
                .restitution(0.8)
                .steps(62));
        assertThat(velocity(result, 1).y()).isCloseTo(0.8 * Math.sqrt(2 * G * 5), withinPercentage(5));
        assertThat(velocity(result, 0).length()).isLessThan(0.01);
    }

    /** A power of two scales every rounding too, so that even a chaotic heap must come out the same. */
    @Test
    void aHeapEndsAlikeInMetresAndPixels() {
        List<SimulationResult> results = Stream.of(1.0, 64.0)
                .map(unit -> run(inSpace(crowd(20, 5, 3, unit, 7))
                        .gravity(GRAVITY.times(unit))
                        .bounds(new Bounds(0, 0, 10 * unit, 20 * unit))
                        .restitution(0.3)
                        .steps(150)))
                .toList();
        for (int i = 0; i < 20; i++) {
            assertThat(position(results.get(1), i))
                    .isEqualTo(position(results.get(0), i).times(64));
            assertThat(angle(results.get(1), i)).isEqualTo(angle(results.get(0), i));
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0.05", "0.001,0.0166", "100,0.0333", "100,0.004", "1e6,0.05"})
    void aDiscRollsDownAtTwoThirdsInAnyUnitAndStep(double unit, double dt) {
        Vec down = Vec.atDegrees(-70).times(G * unit);
        SimulationResult result = run(inSpace(body(new Circle(0, 0.3 * unit, 0.3 * unit)))
                .gravity(down)
                .obstacles(shapes(new Segment(-unit, 0, 99 * unit, 0)))
                .dt(dt)
                .steps((int) (2 / dt)));
        assertThat(velocity(result, 0).x()).isCloseTo(down.x() * result.time() * 2 / 3, withinPercentage(0.2));
    }
}
