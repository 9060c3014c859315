package dev.hitbox.io;

import dev.hitbox.geometry.shape.TaggedShape;

/** Where a list of shapes goes as it is read. It reserves the memory of what it keeps. */
public interface ShapeSink {
    void add(TaggedShape shape);

    /** Whether a shape's {@code data} can reach the answer, and so is worth gathering. */
    boolean keepsData();
}
