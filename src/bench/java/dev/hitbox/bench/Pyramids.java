package dev.hitbox.bench;

import dev.hitbox.bench.Contender.Role;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.SimulationResult;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.world.World;

/** The rigid solver on pyramids of unit boxes that are still settling, so that every contact is solved in every step. */
final class Pyramids {
    private static final double DT = 1 / 60.0;
    private static final Vec GRAVITY = new Vec(0, -9.81);
    private static final double FLOOR_WIDTH = 400;

    /** Rows for 1,830 boxes, and for ten times as many. */
    private static final int SMALL = 60;

    private static final int LARGE = 191;
    private static final int STEPS = 50;

    private Pyramids() {}

    static Suite besideDyn4j() {
        return new Suite(
                "rigid",
                "Steps of 1/60 s, on one thread, with default settings and no sleeping. Hitbox also builds its world"
                        + " from the bodies and makes the answer's; dyn4j keeps its world.",
                List.of(new Suite.Row(
                        "pyramid of 1,830 boxes, " + STEPS + " steps",
                        () -> List.of(hitbox(settling(SMALL)), dyn4j()))));
    }

    /** How time grows with the boxes, and what a step allocates. */
    static void print() {
        System.out.printf(
                "%n### pyramids%n%n%d steps of the rigid solver, on one thread. Bytes are those that one more step"
                        + " allocates.%n%n",
                STEPS);
        System.out.println("| boxes | ms | growth | bytes a step | a box |");
        System.out.println("| --: | --: | --: | --: | --: |");
        List<SimulationRequest.Builder> requests = List.of(settling(SMALL), settling(LARGE));
        List<Race.Time> times =
                Race.run(requests.stream().map(Pyramids::hitbox).toList()).times();
        for (int i = 0; i < requests.size(); i++) {
            SimulationRequest.Builder request = requests.get(i);
            int boxes = request.build().bodies().size();
            double growth = times.get(i).millis() / times.get(0).millis();
            double bytes = (allocated(request.steps(2 * STEPS)) - allocated(request.steps(STEPS))) / STEPS;
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %,.1f | %.1f× | %,.0f | %.1f |%n",
                    boxes,
                    times.get(i).millis(),
                    growth,
                    bytes,
                    bytes / boxes);
        }
    }

    private static List<Body> boxes(int rows) {
        var boxes = new ArrayList<Body>();
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < rows - row; i++) {
                boxes.add(new Body(TaggedShape.of(Aabb.ofSize(i + (row - rows) / 2.0, row, 1, 1)), Vec.ZERO, 1, false));
            }
        }
        return boxes;
    }

    /** A request that resumes a pyramid after its first steps. */
    private static SimulationRequest.Builder settling(int rows) {
        SimulationRequest.Builder request = SimulationRequest.builder()
                .solver(Solver.RIGID)
                .bodies(boxes(rows))
                .obstacles(List.of(TaggedShape.of(Aabb.ofSize(-FLOOR_WIDTH / 2, -1, FLOOR_WIDTH, 1))))
                .gravity(GRAVITY)
                .dt(DT)
                .steps(STEPS);
        return request.bodies(run(request.build()).bodies());
    }

    private static Contender hitbox(SimulationRequest.Builder builder) {
        SimulationRequest request = builder.build();
        return new Contender(
                "Hitbox", Role.SUBJECT, cutoff -> moving(!run(request).atRest()));
    }

    private static SimulationResult run(SimulationRequest request) {
        return new Simulation(request, Budget.standard(), new Warnings()).run();
    }

    private static Contender.Answer moving(boolean moving) {
        return () -> moving ? "moving" : "at rest";
    }

    private static double allocated(SimulationRequest.Builder request) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        run(request.build());
        return (double) (threads.getCurrentThreadAllocatedBytes() - before);
    }

    private static Contender dyn4j() {
        var world = new World<org.dyn4j.dynamics.Body>();
        world.setGravity(Dyn4jScene.vector(GRAVITY));
        world.getSettings().setAtRestDetectionEnabled(false);
        world.addBody(box(FLOOR_WIDTH, new Vec(0, -0.5), MassType.INFINITE));
        boxes(SMALL)
                .forEach(body ->
                        world.addBody(box(1, body.shape().shape().bounds().center(), MassType.NORMAL)));
        return new Contender("dyn4j", Role.PEER, cutoff -> {
            world.step(STEPS, DT);
            return moving(world.getBodies().stream()
                    .anyMatch(body -> !body.getLinearVelocity().isZero()));
        });
    }

    private static org.dyn4j.dynamics.Body box(double width, Vec center, MassType mass) {
        var body = new org.dyn4j.dynamics.Body();
        body.addFixture(Geometry.createRectangle(width, 1), 1, 0.5, 0);
        body.setMass(mass);
        body.translate(Dyn4jScene.vector(center));
        return body;
    }
}
