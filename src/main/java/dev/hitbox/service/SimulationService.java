package dev.hitbox.service;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.budget.Reservation;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Batch;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.BatchResult;
import dev.hitbox.simulation.result.BatchResult.Outcome;
import dev.hitbox.simulation.result.BatchResult.Track;
import dev.hitbox.simulation.result.EvenSample;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/**
 * Runs simulations, and decides what is kept of each run: its end, a stream of frames, or a sample of them. A request
 * carries the whole state, so a run can resume on any replica.
 */
@Service
public final class SimulationService {
    private static final int MAX_TRACK_POINTS = 400;

    /** The end of the run, with the frames that the request asks for. */
    public SimulationResult run(SimulationRequest request, RequestContext context) {
        return keeping(request, context, Simulation::run);
    }

    /** Hands each frame to the sink as it is computed: by default, one for every step. */
    public SimulationResult stream(SimulationRequest request, RequestContext context, Consumer<Frame> sink) {
        int interval = Objects.requireNonNullElse(request.frameEvery(), 1);
        Budget budget = context.budget();
        return keeping(
                request,
                context,
                simulation -> simulation.run(step -> step % interval == 0, frame -> {
                    budget.stopwatch().enter(Phase.WRITE);
                    sink.accept(frame);
                    budget.stopwatch().enter(Phase.STEP);
                    budget.checkDeadline();
                }));
    }

    /** The end of the run, with evenly spaced frames from its first step to its last, whatever {@code frameEvery} is. */
    public SimulationResult sample(SimulationRequest request, RequestContext context, int maxIntervals) {
        var sample = new EvenSample<Frame>(request.leastSteps(), maxIntervals);
        return keeping(request, context, simulation -> {
            try (Reservation held = context.budget().hold(0)) {
                SimulationResult result = simulation.run(sample::wants, frame -> {
                    Frame poses = frame.withoutWarmStarts();
                    sample.add(poses);
                    held.resize(sample.size() * Frame.bytes(poses.bodies()));
                });
                return result.withFrames(sample.endingWith(result.steps(), result.lastFrame()));
            }
        });
    }

    /** The solver's memory is given back before the answer is written. */
    private static SimulationResult keeping(
            SimulationRequest request, RequestContext context, Function<Simulation, SimulationResult> runner) {
        SimulationResult result =
                context.budget().scoped(own -> runner.apply(new Simulation(request, own, context.warnings())));
        context.budget().reserve(result.bytes());
        return result;
    }

    /** Each variant's whole result. */
    public BatchResult run(BatchRequest request, RequestContext context) {
        return keeping(request, context, batch -> {
            long bodies =
                    (long) request.variants().size() * request.base().bodies().size();
            context.budget().requireAnswerFits(bodies, "bodies", "Send fewer variants.");
            return new BatchResult(
                    batch.run((variant, run) -> new Outcome(run.run(), run.warnings()), Outcome::bytes),
                    List.of(),
                    List.of());
        });
    }

    /** Only the path of the body that each variant changes. */
    public BatchResult track(BatchRequest request, RequestContext context) {
        return keeping(
                request,
                context,
                batch -> new BatchResult(
                        List.of(),
                        batch.bodiesAtStart(),
                        batch.run((variant, simulation) -> track(variant.body(), simulation), Track::bytes)));
    }

    private static BatchResult keeping(
            BatchRequest request, RequestContext context, Function<Batch, BatchResult> runner) {
        BatchResult result = context.budget().scoped(own -> runner.apply(new Batch(request, own, context.warnings())));
        context.budget().reserve(result.bytes());
        return result;
    }

    private static Track track(int index, Simulation simulation) {
        var path = new EvenSample<Vec>(0, MAX_TRACK_POINTS);
        SimulationResult result = simulation.run(
                path::wants, frame -> path.add(center(frame.bodies().get(index))));
        Body last = result.bodies().get(index);
        return new Track(Points.of(path.endingWith(result.steps(), center(last))), index, last);
    }

    private static Vec center(Body body) {
        return body.rigidOrDefault().positionOr(body.shape().shape().bounds().center());
    }
}
