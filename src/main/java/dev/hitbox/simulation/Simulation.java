package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One run of one request: drives its solver's {@link Stepper}, and collects the frames and events. */
public final class Simulation {
    private final SimulationRequest request;
    private final PreparedScene scene;
    private final Budget budget;
    private final Warnings warnings;
    private final EventLog log;
    private final Stepper stepper;
    private int step;

    /**
     * Checks the request and prepares its scene.
     *
     * @throws dev.hitbox.error.InvalidInputException with pointers into the request
     */
    public Simulation(SimulationRequest request, Budget budget, Warnings warnings) {
        this(request, PreparedScene.of(request, budget, warnings), budget, warnings);
    }

    Simulation(SimulationRequest request, PreparedScene scene, Budget budget, Warnings warnings) {
        this.request = request;
        this.scene = scene;
        this.budget = budget;
        this.warnings = warnings;
        log = new EventLog(request, budget);
        stepper = scene.newStepper(request, log, budget, warnings);
    }

    public SimulationRequest request() {
        return request;
    }

    /** How many steps the run will take. With {@code untilRest}, only running a copy of it can tell. */
    public int countSteps() {
        if (!request.untilRest()) {
            return request.steps();
        }
        var copy = new Simulation(request, scene, budget, warnings);
        copy.finish();
        return copy.step;
    }

    /** Takes all the steps, and keeps the frames that the request asks for. */
    public SimulationResult run() {
        Integer interval = request.frameEvery();
        if (interval == null) {
            finish();
            return result(null);
        }
        var recorder = new FrameRecorder(request, interval, budget);
        runWithFrames(number -> number % interval == 0, recorder::add);
        return result(recorder.frames());
    }

    /** Takes all the steps, and hands over each frame as it is computed: by default, one for every step. */
    public SimulationResult stream(Consumer<Frame> viewer) {
        int interval = request.frameEvery() == null ? 1 : request.frameEvery();
        return stream(number -> number % interval == 0, viewer);
    }

    /** Takes all the steps, and hands over the frames of step 0 and of the steps that are wanted. */
    public SimulationResult stream(IntPredicate wanted, Consumer<Frame> viewer) {
        runWithFrames(wanted, frame -> {
            budget.stopwatch().enter(Phase.WRITE);
            viewer.accept(frame);
            budget.stopwatch().enter(Phase.STEP);
            budget.checkDeadline();
        });
        return result(null);
    }

    private void finish() {
        while (hasNextStep()) {
            takeStep();
        }
    }

    private void runWithFrames(IntPredicate wanted, Consumer<Frame> viewer) {
        viewer.accept(frame());
        while (hasNextStep()) {
            takeStep();
            if (wanted.test(step)) {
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
