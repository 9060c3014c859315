package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.TaggedBoxes;
import java.util.ArrayList;
import java.util.List;

/** Collects shapes into the columns of a {@link Scene}, which has none for their data. */
public final class SceneBuilder implements ShapeSink {
    /** Boxes wait until they take this much, since each step by which a scene grows copies all of it. */
    private static final long MAX_WAITING_BYTES = 16 << 20;

    private final Budget budget;
    private final Scene scene;
    private final List<TaggedBoxes> waiting = new ArrayList<>();
    private long waitingBytes;

    public SceneBuilder(Budget budget) {
        this.budget = budget;
        this.scene = new Scene(budget);
    }

    @Override
    public void add(TaggedShape shape) {
        flush();
        scene.add(shape);
    }

    @Override
    public void addBoxes(TaggedBoxes boxes) {
        long bytes = boxes.bytes();
        budget.reserve(bytes);
        waitingBytes += bytes;
        waiting.add(boxes);
        if (waitingBytes > MAX_WAITING_BYTES) {
            flush();
        }
    }

    private void flush() {
        if (!waiting.isEmpty()) {
            scene.addBoxes(waiting);
            waiting.clear();
            budget.release(waitingBytes);
            waitingBytes = 0;
        }
    }

    @Override
    public boolean keepsData() {
        return false;
    }

    public Scene build() {
        flush();
        return scene;
    }
}
