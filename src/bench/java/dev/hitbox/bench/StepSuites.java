package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.option.Options;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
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
        return suite(Solver.DISCRETE, "dyn4j runs a full contact solver, with continuous detection off.");
    }

    static Suite continuous() {
        return suite(Solver.CONTINUOUS, "dyn4j has continuous detection on, with every body a bullet.");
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
        return run(request(bodies, "solver=continuous&steps=30"));
    }

    private static SimulationRequest request(List<Body> bodies, String query) {
        var options = new Options(Options.named(SimulationRequest.OPTIONS));
        options.putQuery(query);
        return SimulationRequest.of(
                bodies,
                List.of(),
                List.of(),
                room(bodies.size()),
                Vec.ZERO,
                Set.of(),
                List.of(),
                List.of(),
                options,
                Integer.MAX_VALUE);
    }

    private static Suite suite(Solver solver, String peer) {
        String name = solver.name().toLowerCase(Locale.ROOT);
        var one = new Suite.Row("10,000 circles, 1 step", () -> contenders(solver, 1));
        var ten = new Suite.Row("10,000 circles, 10 steps", () -> contenders(solver, 10));
        return new Suite(name, "Steps of 1/60 s, on one thread. " + peer, List.of(one, ten));
    }

    private static List<Contender> contenders(Solver solver, int steps) {
        List<Body> gas = gas(CIRCLES);
        SimulationRequest request = request(gas, "solver=" + solver + "&steps=" + steps + "&dt=" + DT);
        World<org.dyn4j.dynamics.Body> world = world(gas, solver == Solver.CONTINUOUS);
        return List.of(
                new Contender(
                        "Hitbox", Role.SUBJECT, cutoff -> bodies(run(request).size())),
                broadPhaseAlone(gas, steps),
                new Contender("dyn4j", Role.PEER, cutoff -> {
                    world.step(steps, DT);
                    return bodies(world.getBodyCount() - 4);
                }));
    }

    /** Finding the pairs of bounds once a step, which every solver must. */
    private static Contender broadPhaseAlone(List<Body> gas, int steps) {
        var boxes = new Boxes(gas.size());
        for (int i = 0; i < gas.size(); i++) {
            boxes.set(i, gas.get(i).shape().shape().bounds());
        }
        return new Contender("quadtree alone", Role.FLOOR, cutoff -> {
            for (int step = 0; step < steps; step++) {
                BroadPhase.QUADTREE.within(boxes, Budget.standard(), own -> (pairs, count) -> {});
            }
            return bodies(gas.size());
        });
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
        walls(gas.size()).forEach(world::addBody);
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

    private static Bounds room(int circles) {
        double side = Math.ceil(Math.sqrt(circles)) * PITCH;
        return new Bounds(0, 0, side, side);
    }

    /** dyn4j's world runs on from turn to turn, and without walls its gas would thin out. */
    private static List<org.dyn4j.dynamics.Body> walls(int circles) {
        Bounds room = room(circles);
        return IntStream.range(0, 4)
                .mapToObj(side -> {
                    var wall = new org.dyn4j.dynamics.Body();
                    wall.addFixture(Geometry.createSquare(room.width()), 1, 0, 1);
                    wall.setMass(MassType.INFINITE);
                    wall.translate(Dyn4jScene.vector(room.center().plus(Vec.atDegrees(90 * side), room.width())));
                    return wall;
                })
                .toList();
    }
}
