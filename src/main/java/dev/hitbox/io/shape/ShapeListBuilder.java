package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.TaggedShape;
import java.util.ArrayList;
import java.util.List;

/** Collects shapes whole, for a route that gives them back or needs them as objects. */
public final class ShapeListBuilder implements ShapeSink {
    private static final int BYTES_PER_REFERENCE = 16;

    private final List<TaggedShape> shapes = new ArrayList<>();
    private final Budget budget;

    public ShapeListBuilder(Budget budget) {
        this.budget = budget;
    }

    @Override
    public void add(TaggedShape shape) {
        budget.reserve(BYTES_PER_REFERENCE + shape.bytes());
        shapes.add(shape);
    }

    @Override
    public boolean keepsData() {
        return true;
    }

    public List<TaggedShape> build() {
        return shapes;
    }
}
