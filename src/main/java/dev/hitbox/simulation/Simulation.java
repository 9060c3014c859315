package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** One run of one request: drives its solver's {@link Stepper}, and collects the frames and events. */
public final class Simulation {
    private final SimulationRequest request;
    private final Budget budget;
    private final Warnings warnings;
    private final EventLog log;
    private final Stepper stepper;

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
        this.budget = budget;
        this.warnings = warnings;
        log = new EventLog(request, budget);
        stepper = scene.newStepper(request, log, budget, warnings);
    }

    public Warnings warnings() {
        return warnings;
    }

    /** Takes all the steps, and keeps the frames that the request asks for. */
    public SimulationResult run() {
        Integer interval = request.frameEvery();
        if (interval == null) {
            return run(number -> false, frame -> {});
        }
        long vertices = request.bodies().stream()
                .mapToLong(body -> body.shape().shape().vertexCount())
                .sum();
        requireFramesFit((request.leastSteps() / interval + 1L) * vertices);
        var frames = new ArrayList<Frame>();
        return run(number -> number % interval == 0, frame -> {
                    requireFramesFit((frames.size() + 1L) * vertices);
                    budget.reserve(Frame.bytes(frame.bodies()));
                    frames.add(frame);
                })
                .withFrames(frames);
    }

    private void requireFramesFit(long vertices) {
        budget.requireAnswerFits(
                vertices,
                "frame vertices",
                "Raise frameEvery, take fewer steps, or stream the frames with format=ndjson.");
    }

    /** Takes all the steps, and hands over the frames of those that are wanted, where step 0 is the start. */
    public SimulationResult run(IntPredicate wanted, Consumer<Frame> sink) {
        for (int step = 0; ; step++) {
            if (wanted.test(step)) {
                sink.accept(frame(step));
            }
            if (step == request.steps() || (request.untilRest() && step > 0 && stepper.isAtRest())) {
                Frame last = frame(step);
                return new SimulationResult(
                        step, last.time(), stepper.isAtRest(), last.bodies(), stepper.stats(), null, log.events());
            }
            budget.spend(16L * (1 + request.bodies().size()));
            log.beginStep(step + 1);
            stepper.step(step + 1);
        }
    }

    private Frame frame(int step) {
        return new Frame(step, step * request.dt(), stepper.snapshot(step));
    }
}
