package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.energy;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.inertias;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joints hold and keep their energy, whatever the arms, masses and motors. Energies are in falls of the whole weight. */
class MechanismsTest {
    private static final int SEEDS = 20 * Integer.getInteger("rounds", 1);

    private static DoubleSummaryStatistics energyChanges(RandomMechanism mechanism, List<Frame> frames) {
        double[] inertias = inertias(mechanism.bodies);
        double start = energy(frames.get(0).bodies(), inertias, GRAVITY);
        return frames.stream()
                .mapToDouble(frame -> (energy(frame.bodies(), inertias, GRAVITY) - start) / mechanism.weight())
                .summaryStatistics();
    }

    private static void assertHeld(RandomMechanism mechanism, List<Frame> frames, int seed) {
        assertThat(frames.stream()
                        .mapToDouble(frame -> mechanism.worstError(frame.bodies()))
                        .max()
                        .orElseThrow())
                .as("seed %d", seed)
                .isLessThan(0.01);
    }

    /** A crack like a whip's may be too quick for any substep, and then costs energy. That is rare. */
    @ParameterizedTest
    @ValueSource(doubles = {10, 1e4})
    void aFreeMechanismKeepsItsEnergy(double massRatio) {
        int bleeding = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            var mechanism = new RandomMechanism(seed, massRatio, false, false);
            List<Frame> frames = frames(mechanism.request().steps(90));
            assertHeld(mechanism, frames, seed);
            assertThat(energyChanges(mechanism, frames).getMax())
                    .as("seed %d", seed)
                    .isLessThan(0.02);
            bleeding += energyChanges(mechanism, frames).getMin() < -0.02 ? 1 : 0;
        }
        assertThat(bleeding).isLessThanOrEqualTo(SEEDS / 25);
    }

    @ParameterizedTest
    @CsvSource({"10,false", "1e4,false", "10,true", "1e4,true"})
    void limitsAndAnchorsHoldAboveAFloorAndOnlyMotorsAddEnergy(double massRatio, boolean motors) {
        for (int seed = 0; seed < SEEDS; seed++) {
            var mechanism = new RandomMechanism(seed, massRatio, true, motors);
            double floor = mechanism.bodies.stream()
                            .mapToDouble(body -> body.shape().shape().bounds().minY())
                            .min()
                            .orElseThrow()
                    - 0.1;
            List<Frame> frames = frames(mechanism
                    .request()
                    .obstacles(shapes(Aabb.ofSize(-50, floor - 1, 100, 1)))
                    .steps(90));
            assertHeld(mechanism, frames, seed);
            assertThat(frames)
                    .flatMap(Frame::bodies)
                    .allMatch(body -> position(body).y() > floor);
            if (!motors) {
                assertThat(energyChanges(mechanism, frames).getMax())
                        .as("seed %d", seed)
                        .isLessThan(0.02);
            }
        }
    }

    @Test
    void aMechanismResumesBitForBit() {
        for (int seed = 0; seed < SEEDS / 2; seed++) {
            var request = new RandomMechanism(seed, 100, true, seed % 2 == 0)
                    .request()
                    .obstacles(shapes(Aabb.ofSize(-50, -3, 100, 1)));
            List<Body> whole = run(request.steps(60)).bodies();
            for (int call = 0; call < 20; call++) {
                request.bodies(run(request.steps(3)).bodies());
            }
            assertThat(request.build().bodies()).as("seed %d", seed).isEqualTo(whole);
        }
    }

    /** Ten planks of length 1 span a gap that leaves them slack, level, or too short. */
    @ParameterizedTest
    @CsvSource({"9.9,1", "10,1", "10,1000", "10.01,1"})
    void aBridgeBearsALoadThatFallsOnIt(double gap, double load) {
        var bodies = new ArrayList<Body>();
        var joints = new ArrayList<Joint>();
        var half = new Vec(0.5, 0);
        for (int i = 0; i < 10; i++) {
            bodies.add(body(new Obb(gap / 10 * (i + 0.5), 0, 1, 0.2, 0)));
            joints.add(hinge(i, i - 1, half.negated(), i == 0 ? Vec.ZERO : half));
        }
        joints.add(hinge(9, Anchors.WORLD, half, new Vec(gap, 0)));
        bodies.add(body(Aabb.ofSize(4.2, 0.5, 1, 1), 0, 0, 0, load));
        List<Frame> frames =
                frames(inSpace(bodies).joints(joints).gravity(GRAVITY).steps(120));
        assertThat(frames.subList(30, 121)).allSatisfy(frame -> {
            assertThat(position(frame.bodies().get(10)).y()).isBetween(-0.3, 0.8);
            assertThat(joints).allMatch(joint -> RandomMechanism.error(joint, frame.bodies()) < 0.01);
        });
    }

    /** Two fingers on hinges of their own squeeze a light box between them. */
    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e9, 1e100})
    void aGripperOfAnyStrengthHoldsABoxAndDoesNotSinkIn(double torque) {
        var top = new Vec(0, 1);
        List<Joint> hinges = IntStream.of(0, 1)
                .<Joint>mapToObj(i -> new Joint.Revolute(
                        new Anchors(i, Anchors.WORLD, top, new Vec(0.6 * (2 * i - 1), 2)),
                        Joint.Limits.NONE,
                        new Joint.Motor(90 * (1 - 2 * i), torque)))
                .toList();
        List<Body> bodies = List.of(
                body(Aabb.ofSize(-0.7, 0, 0.2, 2)),
                body(Aabb.ofSize(0.5, 0, 0.2, 2)),
                body(Aabb.ofSize(-0.5, 0, 1, 0.5), 0, 0, 0, 0.1));
        SimulationResult result =
                run(inSpace(bodies).joints(hinges).gravity(GRAVITY).steps(120));
        assertThat(position(result, 2).minus(new Vec(0, 0.25)).length()).isLessThan(0.01);
        assertThat(position(result, 1).x() - position(result, 0).x()).isCloseTo(1.2, within(0.002));
    }

    /** Links that land flat on each other have redundant contacts, on which Newton's method can diverge. */
    @Test
    void chainsThatFallInHeapsGainNoEnergy() {
        var bodies = new ArrayList<Body>();
        var joints = new ArrayList<Joint>();
        var half = new Vec(0.25, 0);
        for (int i = 0; i < 8 * 60; i++) {
            int level = i / 48;
            bodies.add(body(
                    new Obb(4.5 * (Math.floorDiv(i, 8) % 6) + level % 2 + i % 8 / 2.0, 1 + 1.5 * level, 0.5, 0.2, 0)));
            if (i % 8 > 0) {
                joints.add(new Joint.Revolute(
                        new Anchors(i, i - 1, half.negated(), half), new Joint.Limits(-45, 45), null));
            }
        }
        double[] inertias = inertias(bodies);
        List<Frame> frames = frames(RigidScenes.onFloor(bodies).joints(joints).steps(80));
        double start = energy(frames.get(0).bodies(), inertias, GRAVITY);
        assertThat(frames).allMatch(frame -> energy(frame.bodies(), inertias, GRAVITY) <= start * (1 + 1e-6));
    }

    /** It is too wide to factorise, so its joints are soft. */
    @Test
    void aLargeNetThatIsStruckHoldsTogether() {
        var bodies = new ArrayList<Body>();
        var joints = new ArrayList<Joint>();
        for (int i = 0; i < 400; i++) {
            bodies.add(body(new Circle(i % 20, -Math.floorDiv(i, 20), 0.3), i == 399 ? 20 : 0, 0));
            joints.add(
                    i < 20
                            ? hinge(i, Anchors.WORLD, new Vec(0, 0.5), new Vec(i, 0.5))
                            : hinge(i, i - 20, new Vec(0, 0.5), new Vec(0, -0.5)));
            if (i % 20 > 0) {
                joints.add(hinge(i, i - 1, new Vec(-0.5, 0), new Vec(0.5, 0)));
            }
        }
        SimulationResult result =
                run(inSpace(bodies).joints(joints).gravity(GRAVITY).steps(60));
        assertThat(joints).allMatch(joint -> RandomMechanism.error(joint, result.bodies()) < 0.02);
        assertThat(result.stats().kineticEnergy()).isBetween(1e-6, 200.0);
    }

    private static Joint hinge(int a, int b, Vec onA, Vec onB) {
        return new Joint.Revolute(new Anchors(a, b, onA, onB), Joint.Limits.NONE, null);
    }
}
