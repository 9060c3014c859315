package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.FRAME;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.onFloor;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.dyn4j.dynamics.BodyFixture;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.dynamics.joint.RevoluteJoint;
import org.dyn4j.dynamics.joint.WheelJoint;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.World;
import org.junit.jupiter.api.Test;

/** Bodies end where dyn4j puts them, when that engine is given steps short enough to be accurate. */
class SecondEngineTest {
    private static final int SEEDS = 6 * Integer.getInteger("rounds", 1);
    private static final int FINER = 20;

    @Test
    void armsWithLimitsAndMotorsSwingAlike() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed * 0x9E3779B97F4A7C15L);
            var bodies = new ArrayList<Body>();
            var joints = new ArrayList<Joint>();
            double reached = 0;
            double last = 0;
            for (int i = 0; i < 3; i++) {
                double length = random.nextDouble(0.5, 2);
                bodies.add(body(Aabb.ofSize(reached, -0.05, length, 0.1), 0, 0, 0, random.nextDouble(1, 4)));
                joints.add(new Joint.Revolute(
                        new Anchors(i, i - 1, new Vec(-length / 2, 0), new Vec(last / 2, 0)),
                        new Joint.Limits(-random.nextDouble(20, 80), random.nextDouble(20, 80)),
                        random.nextBoolean()
                                ? new Joint.Motor(random.nextDouble(-90, 90), random.nextDouble(1, 40))
                                : null));
                reached += length;
                last = length;
            }
            assertAlike(inSpace(bodies).joints(joints).gravity(GRAVITY).steps(50), 0.03, seed);
        }
    }

    @Test
    void aCarOnSprungWheelsDrivesAlike() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed * 0x9E3779B97F4A7C15L);
            var spring = new Joint.Spring(random.nextDouble(3, 6), 0.7);
            var motor = new Joint.Motor(-random.nextDouble(200, 600), random.nextDouble(2, 8));
            var request = onFloor(
                            body(Aabb.ofSize(-1.5, 0.85, 3, 0.5), 0, 0, 0, random.nextDouble(2, 6)),
                            body(new Circle(-1, 0.5, 0.5)),
                            body(new Circle(1, 0.5, 0.5)))
                    .joints(List.of(wheel(1, -1, spring, motor), wheel(2, 1, spring, null)));
            assertAlike(request.steps(120), 0.05, seed);
        }
    }

    @Test
    void aThrownBoxSlidesAndTumblesAlike() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed * 0x9E3779B97F4A7C15L);
            Body box = body(
                    Aabb.ofSize(0, 1, random.nextDouble(1, 2), 0.5),
                    random.nextDouble(6),
                    0,
                    random.nextDouble(-60, 60),
                    1);
            assertAlike(onFloor(box).steps(90), 0.05, seed);
        }
    }

    private static Joint wheel(int body, double x, Joint.Spring spring, Joint.Motor motor) {
        return new Joint.Wheel(
                new Anchors(body, 0, Vec.ZERO, new Vec(x, -0.6)), new Vec(0, 1), Joint.Limits.NONE, spring, motor);
    }

    private static void assertAlike(RequestBuilder scene, double tolerance, int seed) {
        SimulationRequest request = scene.build();
        var world = new World<org.dyn4j.dynamics.Body>();
        world.setGravity(request.gravity().x(), request.gravity().y());
        world.getSettings().setAtRestDetectionEnabled(false);
        world.getSettings().setContinuousDetectionMode(ContinuousDetectionMode.NONE);
        world.getSettings().setAngularTolerance(1e-4);
        world.getSettings().setVelocityConstraintSolverIterations(30);
        request.bodies().forEach(body -> add(world, body.shape().shape(), body));
        request.obstacles().forEach(obstacle -> add(world, obstacle.shape(), null));
        var ground = add(world, new Circle(0, 1e3, 1), null);
        for (Joint joint : request.joints()) {
            var a = world.getBody(joint.anchors().a());
            var b = joint.anchors().b() == Anchors.WORLD
                    ? ground
                    : world.getBody(joint.anchors().b());
            world.addJoint(convert(joint, a, b));
        }
        world.step(request.steps() * FINER, FRAME / FINER);
        SimulationResult result = run(scene);
        for (int i = 0; i < request.bodies().size(); i++) {
            Vector2 theirs = world.getBody(i).getWorldCenter();
            assertThat(position(result, i).minus(new Vec(theirs.x, theirs.y)).length())
                    .as("seed %d, body %d: %s against %s", seed, i, position(result, i), theirs)
                    .isLessThan(tolerance);
        }
    }

    /** Without a body, the shape is immovable. */
    private static org.dyn4j.dynamics.Body add(World<org.dyn4j.dynamics.Body> world, Shape shape, Body body) {
        Bounds box = shape.bounds();
        var added = new org.dyn4j.dynamics.Body();
        BodyFixture fixture = added.addFixture(
                shape instanceof Circle
                        ? Geometry.createCircle(shape.radius())
                        : Geometry.createRectangle(box.width(), box.height()));
        fixture.setFriction(0.5);
        added.translate(box.center().x(), box.center().y());
        added.setAngularDamping(0);
        if (body != null) {
            fixture.setDensity(body.mass() / shape.area());
            added.setLinearVelocity(body.velocity().x(), body.velocity().y());
            added.setAngularVelocity(Math.toRadians(body.rigid().degreesPerSecond()));
        }
        added.setMass(body == null ? MassType.INFINITE : MassType.NORMAL);
        world.addBody(added);
        return added;
    }

    private static org.dyn4j.dynamics.joint.Joint<org.dyn4j.dynamics.Body> convert(
            Joint joint, org.dyn4j.dynamics.Body a, org.dyn4j.dynamics.Body b) {
        Vector2 anchor = a.getWorldCenter()
                .sum(joint.anchors().onA().x(), joint.anchors().onA().y());
        if (joint instanceof Joint.Wheel wheel) {
            var theirs = new WheelJoint<>(b, a, anchor, new Vector2(0, 1));
            theirs.setSpringEnabled(true);
            theirs.setSpringDamperEnabled(true);
            theirs.setSpringFrequency(wheel.spring().hertz());
            theirs.setSpringDampingRatio(wheel.spring().dampingRatio());
            if (wheel.motor() != null) {
                theirs.setMotorEnabled(true);
                theirs.setMotorSpeed(Math.toRadians(wheel.motor().speed()));
                theirs.setMaximumMotorTorqueEnabled(true);
                theirs.setMaximumMotorTorque(wheel.motor().maxForce());
            }
            return theirs;
        }
        var hinge = (Joint.Revolute) joint;
        var theirs = new RevoluteJoint<>(b, a, anchor);
        theirs.setLimitsEnabled(
                Math.toRadians(hinge.limits().lower()),
                Math.toRadians(hinge.limits().upper()));
        if (hinge.motor() != null) {
            theirs.setMotorEnabled(true);
            theirs.setMotorSpeed(Math.toRadians(hinge.motor().speed()));
            theirs.setMaximumMotorTorqueEnabled(true);
            theirs.setMaximumMotorTorque(hinge.motor().maxForce());
        }
        return theirs;
    }
}
