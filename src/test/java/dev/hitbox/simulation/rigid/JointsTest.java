package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.G;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.angle;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JointsTest {
    private static Anchors toWorld(Vec onBody, Vec point) {
        return new Anchors(0, Anchors.WORLD, onBody, point);
    }

    private static RequestBuilder hung(Body body, Joint joint) {
        return inSpace(body).gravity(GRAVITY).joints(List.of(joint));
    }

    @Test
    void aPendulumKeepsItsLengthAndItsSwing() {
        Body bob = body(new Circle(2, 0, 0.1));
        for (Joint joint : List.of(
                new Joint.Revolute(toWorld(new Vec(-2, 0), Vec.ZERO), Joint.Limits.NONE, null),
                new Joint.Distance(toWorld(Vec.ZERO, Vec.ZERO), 2.0, null, Double.POSITIVE_INFINITY))) {
            List<Vec> path = frames(hung(bob, joint).steps(600)).stream()
                    .map(frame -> position(frame.bodies().get(0)))
                    .toList();
            assertThat(path).allMatch(point -> Math.abs(point.length() - 2) < 0.002);
            assertThat(path.subList(480, 600).stream().mapToDouble(Vec::y).max().orElseThrow())
                    .isBetween(-0.1, 0.001);
        }
    }

    @Test
    void anUndampedSpringKeepsItsFrequencyAndAmplitude() {
        var spring =
                new Joint.Distance(toWorld(Vec.ZERO, Vec.ZERO), 2.0, new Joint.Spring(1, 0), Double.POSITIVE_INFINITY);
        SimulationResult result = run(inSpace(body(new Circle(3, 0, 0.1), 0, 0, 0, 7))
                .joints(List.of(spring))
                .steps(300));
        assertThat(position(result, 0).x()).isCloseTo(3, within(0.005));
    }

    @ParameterizedTest
    @ValueSource(doubles = {2, 60, 1e6})
    void aSpringOfAnyStiffnessSagsByGOverOmegaSquared(double hertz) {
        var spring = new Joint.Distance(
                toWorld(Vec.ZERO, Vec.ZERO), 2.0, new Joint.Spring(hertz, 0.7), Double.POSITIVE_INFINITY);
        SimulationResult result = run(hung(body(new Circle(0, -2, 0.1)), spring).steps(300));
        assertThat(position(result, 0).y()).isCloseTo(-2 - G / Math.pow(2 * Math.PI * hertz, 2), within(1e-4));
        assertThat(result.atRest()).isTrue();
    }

    /** The arm weighs G at a lever of 1. */
    @ParameterizedTest
    @CsvSource({"10.5,0", "9,-20"})
    void aMotorHoldsOnlyWhatItsTorqueCan(double torque, double degrees) {
        var hinge = new Joint.Revolute(
                toWorld(Vec.X.negated(), Vec.ZERO), new Joint.Limits(-20, 90), new Joint.Motor(0, torque));
        assertThat(angle(run(hung(body(Aabb.ofSize(0, -0.1, 2, 0.2)), hinge).steps(120)), 0))
                .isCloseTo(degrees, within(0.1));
    }

    @Test
    void aPistonDrivesAlongTheAxisOfItsTurningBaseToItsLimit() {
        var piston = new Joint.Prismatic(
                new Anchors(0, 1, Vec.ZERO, Vec.ZERO), Vec.X, 0, new Joint.Limits(0, 3), new Joint.Motor(2, 500));
        var request = inSpace(body(Aabb.ofSize(-0.5, -0.5, 1, 1)), kinematic(new Circle(0, 0, 1), 0, 0, 45))
                .joints(List.of(piston))
                .gravity(GRAVITY);
        assertThat(position(run(request.steps(60)), 0)
                        .minus(Vec.atDegrees(45).times(2))
                        .length())
                .isLessThan(0.01);
        SimulationResult result = run(request.steps(120));
        assertThat(position(result, 0).minus(new Vec(0, 3)).length()).isLessThan(0.01);
        assertThat(angle(result, 0)).isCloseTo(90, within(0.1));
    }

    @Test
    void aWeldTakesItsAngleByTheShortWayRound() {
        SimulationResult result =
                run(hung(body(Aabb.ofSize(-1, -0.1, 2, 0.2)), new Joint.Weld(toWorld(Vec.ZERO, Vec.ZERO), 330))
                        .steps(60));
        assertThat(angle(result, 0)).isCloseTo(-30, within(0.01));
    }

    @Test
    void aChainSwingsAWeightOfFiftyLinksWithoutComingApart() {
        var bodies = new ArrayList<Body>();
        var joints = new ArrayList<Joint>();
        var half = new Vec(0.25, 0);
        for (int i = 0; i < 10; i++) {
            bodies.add(body(new Capsule(0.5 * i, 0, 0.5 * i + 0.5, 0, 0.05), 0, 0, 0, i == 9 ? 50 : 1));
            joints.add(new Joint.Revolute(
                    new Anchors(i, i - 1, half.negated(), i == 0 ? Vec.ZERO : half), Joint.Limits.NONE, null));
        }
        assertThat(frames(inSpace(bodies).joints(joints).gravity(GRAVITY).steps(240)))
                .extracting(frame -> position(frame.bodies().get(9)))
                .allMatch(end -> end.length() < 4.75 * 1.02 && end.y() < 0.05);
    }

    @Test
    void aBallBouncesOffAHingedDoorAsTheirInertiasSay() {
        var hinge = new Joint.Revolute(toWorld(new Vec(0, 1), new Vec(0, 2)), Joint.Limits.NONE, null);
        List<Body> bodies =
                List.of(body(Aabb.ofSize(-0.05, 0, 0.1, 2), 0, 0, 0, 6), body(new Circle(-1, 0.5, 0.1), 5, 0));
        SimulationResult result = run(inSpace(bodies)
                .joints(List.of(hinge))
                .restitution(1)
                .friction(0)
                .steps(15));
        double door = 6 * ((4 + 0.01) / 12 + 1) / (1.5 * 1.5);
        assertThat(velocity(result, 1).x()).isCloseTo(5 * (1 - door) / (1 + door), within(0.01));
    }

    @Test
    void aBodyThatCannotTurnSlidesOnItsRail() {
        Body sent = body(Aabb.ofSize(-0.5, -0.5, 1, 1));
        var fixed = new Body(
                sent.shape(),
                Vec.ZERO,
                1,
                false,
                new RigidState(null, 0, 99, RigidScenes.traits(false, true), List.of(), null));
        var rail = new Joint.Prismatic(
                toWorld(new Vec(0.5, 0), new Vec(0.5, 0)), Vec.atDegrees(-30), 0, Joint.Limits.NONE, null);
        SimulationResult result = run(hung(fixed, rail).steps(60));
        assertThat(velocity(result, 0).length()).isCloseTo(G / 2, within(1e-6));
        assertThat(angle(result, 0)).isZero();
    }

    /** The arm's corner meets the obstacle at 27.1 degrees. */
    @ParameterizedTest
    @CsvSource({"90,1e2", "1200,1e9", "20000,1e30"})
    void anObstacleStallsAMotorOfAnySpeedAndStrength(double speed, double torque) {
        var hinge = new Joint.Revolute(
                toWorld(Vec.X.negated(), Vec.ZERO), Joint.Limits.NONE, new Joint.Motor(speed, torque));
        SimulationResult result = run(inSpace(body(Aabb.ofSize(0, -0.1, 2, 0.2)))
                .joints(List.of(hinge))
                .obstacles(RigidScenes.shapes(Aabb.ofSize(1, 1, 4, 0.5)))
                .steps(60));
        assertThat(angle(result, 0)).isCloseTo(27.1, within(0.1));
        assertThat(position(result, 0).length()).isCloseTo(1, within(1e-3));
    }
}
