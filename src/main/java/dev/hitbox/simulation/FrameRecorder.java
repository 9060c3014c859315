package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The frames that an answer keeps, within the request's budget. */
final class FrameRecorder {
    private final Budget budget;
    private final List<Frame> frames = new ArrayList<>();
    private long verticesEach;

    FrameRecorder(SimulationRequest request, int interval, Budget budget) {
        this.budget = budget;
        for (Body body : request.bodies()) {
            verticesEach += body.shape().shape().vertexCount();
        }
        if (!request.untilRest()) {
            requireRoomFor(request.steps() / interval + 1L);
        }
    }

    void add(Frame frame) {
        requireRoomFor(frames.size() + 1L);
        budget.reserve(Frame.bytes(frame.bodies()));
        frames.add(frame);
    }

    List<Frame> frames() {
        return Collections.unmodifiableList(frames);
    }

    private void requireRoomFor(long frameCount) {
        budget.requireAnswerFits(
                frameCount * verticesEach,
                "frame vertices",
                "Raise frameEvery, take fewer steps, or stream the frames with format=ndjson.");
    }
}
