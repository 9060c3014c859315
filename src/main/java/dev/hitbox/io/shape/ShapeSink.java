package dev.hitbox.io.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.TaggedBoxes;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Where a list of shapes goes as it is read. It reserves the memory of what it keeps. */
public interface ShapeSink {
    void add(TaggedShape shape);

    /** It may keep the array and the runs, so the caller must not change them afterwards. */
    default void addBoxes(TaggedBoxes boxes) {
        double[] bounds = boxes.bounds();
        int at = 0;
        for (TaggedBoxes.Run run : boxes.runs()) {
            for (; at < 4 * run.end(); at += 4) {
                Shape shape = boxes.type() == ShapeType.POINT
                        ? new Point(bounds[at], bounds[at + 1])
                        : Aabb.of(new Bounds(bounds[at], bounds[at + 1], bounds[at + 2], bounds[at + 3]));
                add(new TaggedShape(shape, run.tags()));
            }
        }
    }

    /** Whether a shape's {@code data} can reach the answer, and so is worth gathering. */
    boolean keepsData();

    /**
     * Told of each column or property, says whether it is wanted as an attribute. A table then gives it to {@link
     * #putAttribute}, and other formats put it in {@code data}.
     */
    default boolean keepsAttribute(String name) {
        return false;
    }

    /** Told after each file of its name, which is an attribute of the shapes that were added since the last. */
    default void endFile(String stem) {}

    /** Gives an attribute to the last {@code count} shapes that were added. */
    default void putAttribute(String name, int count, IntFunction<@Nullable Object> values) {}
}
