package dev.hitbox.io.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;

/** Where a list of shapes goes as it is read. It reserves the memory of what it keeps. */
public interface ShapeSink {
    void add(TaggedShape shape);

    /** Takes untagged boxes in bulk, as minX, minY, maxX and maxY for each. It may keep the array. */
    default void addBoxes(double[] bounds) {
        for (int i = 0; i < bounds.length; i += 4) {
            add(new TaggedShape(
                    Aabb.of(new Bounds(bounds[i], bounds[i + 1], bounds[i + 2], bounds[i + 3])), Tags.NONE));
        }
    }

    /** Whether a shape's {@code data} can reach the answer, and so is worth gathering. */
    boolean keepsData();
}
