package dev.hitbox.scene;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.Tags;
import java.util.List;

/**
 * Boxes, or points, in bulk.
 *
 * @param type a box or a point
 * @param bounds minX, minY, maxX and maxY for each
 * @param runs their tags, run-length encoded
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TaggedBoxes(ShapeType type, double[] bounds, List<Run> runs) {
    /** The tags of the boxes from the end of the run before up to, but not including, {@code end}. */
    public record Run(Tags tags, int end) {}

    public int size() {
        return bounds.length / 4;
    }

    /** An upper estimate of the heap that keeping them takes. */
    public long bytes() {
        long bytes = (long) Double.BYTES * bounds.length;
        for (Run run : runs) {
            bytes += 72 + run.tags.bytes();
        }
        return bytes;
    }
}
