package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.simulation.continuous.ContinuousStepper;
import dev.hitbox.simulation.discrete.DiscreteStepper;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of one request: drives its solver's {@link Stepper}, and collects the frames and events. */
public final class Simulation {
    private final SimulationRequest request;
    private final Budget budget;
    private final EventLog log;
    private final Stepper stepper;
    private int step;

    /**
     * Checks the request and prepares its scene.
     *
     * @throws dev.hitbox.error.InvalidInputException with pointers into the request
     */
    public Simulation(SimulationRequest request, Budget budget, Warnings warnings) {
        this(request, prepare(request, budget, warnings), budget, warnings);
    }

    /** Runs a request that differs at most in its bodies' velocities from one that was {@linkplain #prepare prepared}. */
    public Simulation(SimulationRequest request, StaticScene scene, Budget budget, Warnings warnings) {
        this.request = request;
        this.budget = budget;
        log = new EventLog(request, budget);
        stepper = switch (request.solver()) {
            case TEXTBOOK, DISCRETE -> new DiscreteStepper(request, scene, log, budget, warnings);
            case CONTINUOUS -> new ContinuousStepper(request, scene, log, budget);
        };
    }

    /** Checks a request, and indexes what never moves in it. */
    public static StaticScene prepare(SimulationRequest request, Budget budget, Warnings warnings) {
        budget.stopwatch().enter(Phase.STEP);
        RequestValidator.require(request, budget, warnings);
        return StaticScene.of(request, budget);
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
        var recorder = new FrameRecorder(request, interval, budget);
        runWithFrames(interval, recorder::add);
        return result(recorder.frames());
    }

    /** Takes all the steps, and hands over each frame as it is computed: by default, one for every step. */
    public SimulationResult stream(Consumer<Frame> viewer) {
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
        return step < request.steps() && !(request.untilRest() && step > 0 && stepper.isAtRest());
    }

    private void takeStep() {
        step++;
        budget.spend(16L * (1 + request.bodies().size()));
        log.beginStep(step);
        stepper.step(step);
    }

    private Frame frame() {
        return new Frame(step, step * request.dt(), stepper.snapshot(step));
    }

    private SimulationResult result(@Nullable List<Frame> frames) {
        Frame last = frame();
        return new SimulationResult(
                step, last.time(), stepper.isAtRest(), last.bodies(), stepper.stats(), frames, log.events());
    }
}
