package dev.hitbox.io.svg;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.Frame;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** A simulation's result and the sample of its frames that a picture shows, including the first and the last. */
record SampledFrames(SimulationRequest request, List<Frame> frames, SimulationResult result) {
    /** Runs the request; {@code sampler} maps the number of steps to a filter of the steps to keep. */
    static SampledFrames capture(
            SimulationRequest request, IntFunction<IntPredicate> sampler, Budget budget, Warnings warnings) {
        // Only a first run can tell when the bodies will come to rest.
        int steps = request.untilRest()
                ? new Simulation(request.withFrameEvery(null), budget, warnings)
                        .run()
                        .steps()
                : request.steps();
        IntPredicate wanted = sampler.apply(steps);
        var frames = new ArrayList<Frame>();
        SimulationResult result = new Simulation(request.withFrameEvery(1), budget, warnings).stream(frame -> {
            if (frame.step() == 0 || frame.step() == steps || wanted.test(frame.step())) {
                budget.reserve(frame.bodies().stream().mapToLong(Body::bytes).sum());
                frames.add(frame);
            }
        });
        budget.stopwatch().enter(Phase.WRITE);
        return new SampledFrames(request, frames, result);
    }

    Extent extent() {
        var extent = new Extent();
        Bounds walls = request.bounds();
        if (walls != null) {
            extent.add(Aabb.of(walls));
        }
        request.obstacles().forEach(obstacle -> extent.add(obstacle.shape()));
        request.sinks().forEach(sink -> extent.add(sink.shape()));
        frames.forEach(
                frame -> frame.bodies().forEach(body -> extent.add(body.shape().shape())));
        return extent;
    }

    void drawStatics(Panel panel) {
        Bounds walls = request.bounds();
        if (walls != null) {
            panel.shape(Aabb.of(walls), Style.WALLS);
        }
        draw(panel, request.sinks(), Style.SINK);
        draw(panel, request.obstacles(), Style.FIXED);
    }

    private static void draw(Panel panel, List<TaggedShape> shapes, Style style) {
        for (int i = 0; i < shapes.size(); i++) {
            panel.shape(shapes.get(i).shape(), style, Captions.name(shapes.get(i), "#" + i));
        }
    }
}
