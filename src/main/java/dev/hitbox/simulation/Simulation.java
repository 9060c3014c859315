package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.continuous.ContinuousStepper;
import dev.hitbox.simulation.discrete.DiscreteStepper;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.World;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of one request. */
public final class Simulation {
    private final SimulationRequest request;
    private final World world;
    private final Runnable motion;
    private int step;

    /**
     * Checks the request and builds its world.
     *
     * @throws dev.hitbox.error.InvalidInputException with pointers into the request
     */
    public Simulation(SimulationRequest request, Budget budget, Warnings warnings) {
        budget.stopwatch().enter(Phase.STEP);
        RequestValidator.require(request, budget, warnings);
        this.request = request;
        world = World.of(request, budget);
        motion = request.solver() == Solver.CONTINUOUS
                ? new ContinuousStepper(world)
                : new DiscreteStepper(world, warnings);
    }

    /** Takes all the steps, and keeps the frames that the request asks for. */
    public SimulationResult run() {
        Integer interval = request.frameEvery();
        if (interval == null) {
            while (hasNextStep()) {
                takeStep();
            }
            return result(null);
        }
        var film = new FrameRecorder(request, interval, world.budget());
        runWithFrames(interval, film::add);
        return result(film.frames());
    }

    /** Takes all the steps, and hands over each frame as it is computed: by default, one for every step. */
    public SimulationResult stream(Consumer<Frame> viewer) {
        Budget budget = world.budget();
        runWithFrames(request.frameEvery() == null ? 1 : request.frameEvery(), frame -> {
            budget.stopwatch().enter(Phase.WRITE);
            viewer.accept(frame);
            budget.stopwatch().enter(Phase.STEP);
            budget.checkDeadline();
        });
        return result(null);
    }

    private void runWithFrames(int interval, Consumer<Frame> viewer) {
        viewer.accept(frame());
        while (hasNextStep()) {
            takeStep();
            if (step % interval == 0) {
                viewer.accept(frame());
            }
        }
    }

    private boolean hasNextStep() {
        return step < request.steps()
                && !(request.untilRest() && step > 0 && world.bodies().areAtRest());
    }

    private void takeStep() {
        step++;
        world.budget().spend(16L * (1 + world.bodies().count));
        world.log().beginStep(step);
        world.bodies().accelerate(request.gravity().times(request.dt()), request.deceleration() * request.dt());
        motion.run();
        world.bodies().endStep(step);
    }

    private Frame frame() {
        return new Frame(step, step * request.dt(), world.bodies().snapshot(step));
    }

    private SimulationResult result(@Nullable List<Frame> frames) {
        Frame last = frame();
        return new SimulationResult(
                step,
                last.time(),
                world.bodies().areAtRest(),
                last.bodies(),
                stats(),
                frames,
                world.log().events());
    }

    private SimulationResult.Stats stats() {
        Bodies bodies = world.bodies();
        double energy = 0;
        double momentumX = 0;
        double momentumY = 0;
        for (int i = 0; i < bodies.count; i++) {
            energy += bodies.mass[i] * (bodies.vx[i] * bodies.vx[i] + bodies.vy[i] * bodies.vy[i]) / 2;
            momentumX += bodies.mass[i] * bodies.vx[i];
            momentumY += bodies.mass[i] * bodies.vy[i];
        }
        return new SimulationResult.Stats(world.log().collisions(), energy, new Vec(momentumX, momentumY));
    }
}
