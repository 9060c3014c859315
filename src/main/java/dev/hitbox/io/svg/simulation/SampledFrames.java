package dev.hitbox.io.svg.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** A simulation's result and the sample of its frames that a picture shows, including the first and the last. */
record SampledFrames(SimulationRequest request, SimulationScene scene, List<Frame> frames, SimulationResult result) {
    /** Runs a simulation; {@code sampler} maps the number of steps to a filter of the steps to keep. */
    static SampledFrames capture(Simulation simulation, IntFunction<IntPredicate> sampler, Budget budget) {
        int steps = simulation.countSteps();
        var frames = new ArrayList<Frame>();
        SimulationResult result = simulation.stream(sampler.apply(steps).or(step -> step == steps), frame -> {
            List<Body> poses =
                    frame.bodies().stream().map(Body::withoutWarmStart).toList();
            budget.reserve(poses.stream().mapToLong(Body::bytes).sum());
            frames.add(new Frame(frame.step(), frame.time(), poses));
        });
        budget.stopwatch().enter(Phase.WRITE);
        return new SampledFrames(
                simulation.request(), new SimulationScene(simulation.request(), budget), frames, result);
    }

    Extent extent() {
        Extent extent = scene.staticExtent();
        frames.forEach(frame -> scene.extend(extent, frame.bodies()));
        return extent;
    }
}
