package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Circle;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.Warnings;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.world.World;

/**
 * One step of a gas of circles, beside dyn4j. The two solve different problems, since dyn4j's bodies turn and rub, so
 * only the number of bodies is compared. Our time includes building the world; dyn4j keeps its world between steps.
 */
final class StepSuites {
    private static final int CIRCLES = 10_000;
    private static final double DT = 1 / 60.0;

    /** The side of the square that each circle starts in, so that circles cover a fifth of the area. */
    private static final double PITCH = 4.125;

    private StepSuites() {}

    static Suite discrete() {
        return suite(Solver.DISCRETE, "dyn4j runs a full contact solver, with continuous detection off.", 80);
    }

    static Suite continuous() {
        return suite(Solver.CONTINUOUS, "dyn4j has continuous detection on, with every body a bullet.", 10);
    }

    /** Radii U(0.5, 1.5) and speeds U(2, 4), run for long enough that the circles have left their grid. */
    static List<Body> gas(int count) {
        var random = new Random(3);
        int columns = (int) Math.ceil(Math.sqrt(count));
        var bodies = new ArrayList<Body>();
        for (int i = 0; i < count; i++) {
            var circle = new Circle(
                    (i % columns + 0.5) * PITCH,
                    (Math.floorDiv(i, columns) + 0.5) * PITCH,
                    random.nextDouble(0.5, 1.5));
            Vec velocity = Vec.atDegrees(random.nextDouble(360)).times(random.nextDouble(2, 4));
            bodies.add(new Body(TaggedShape.of(circle), velocity, 1, false));
        }
        var walls = new Bounds(0, 0, columns * PITCH, columns * PITCH);
        return run(SimulationRequest.builder()
                .bodies(bodies)
                .bounds(walls)
                .solver(Solver.CONTINUOUS)
                .steps(30)
                .build());
    }

    private static Suite suite(Solver solver, String peer, double target) {
        String name = solver.name().toLowerCase(Locale.ROOT);
        var row = new Suite.Row("10,000 circles", () -> contenders(solver));
        return new Suite(name, "One " + name + " step of 1/60 s, on one thread. " + peer, target, List.of(row));
    }

    private static List<Contender> contenders(Solver solver) {
        List<Body> gas = gas(CIRCLES);
        SimulationRequest request =
                SimulationRequest.builder().bodies(gas).dt(DT).solver(solver).build();
        World<org.dyn4j.dynamics.Body> world = world(gas, solver == Solver.CONTINUOUS);
        return List.of(
                new Contender(
                        "Hitbox", Role.SUBJECT, cutoff -> bodies(run(request).size())),
                new Contender("dyn4j", Role.PEER, cutoff -> {
                    world.step(1, DT);
                    return bodies(world.getBodyCount());
                }));
    }

    private static List<Body> run(SimulationRequest request) {
        return new Simulation(request, Budget.standard(), new Warnings()).run().bodies();
    }

    private static Contender.Answer bodies(int count) {
        return () -> String.format(Locale.ROOT, "%,d bodies", count);
    }

    private static World<org.dyn4j.dynamics.Body> world(List<Body> gas, boolean continuous) {
        var world = new World<org.dyn4j.dynamics.Body>();
        world.setGravity(0, 0);
        world.getSettings()
                .setContinuousDetectionMode(continuous ? ContinuousDetectionMode.ALL : ContinuousDetectionMode.NONE);
        for (Body ours : gas) {
            var body = new org.dyn4j.dynamics.Body();
            body.addFixture(Geometry.createCircle(ours.shape().shape().radius()), 1, 0, 1);
            body.setMass(MassType.NORMAL);
            body.translate(Dyn4jScene.vector(ours.shape().shape().anchor()));
            body.setLinearVelocity(Dyn4jScene.vector(ours.velocity()));
            body.setBullet(continuous);
            world.addBody(body);
        }
        return world;
    }
}
