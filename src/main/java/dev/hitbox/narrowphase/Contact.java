package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/** Everything that the API tells about two shapes. */
public record Contact(
        boolean collides,
        Relation relation,
        double distance,
        double depth,
        Vec normal,
        Vec pointA,
        Vec pointB,
        double area,
        double iou,
        boolean aInsideB,
        boolean bInsideA,
        Vec boundsOverlap) {
    /** The heap that one takes, with its vectors. */
    public static final int BYTES = 208;

    public Contact withoutCollision() {
        return new Contact(
                false, relation, distance, depth, normal, pointA, pointB, area, iou, aInsideB, bInsideA, boundsOverlap);
    }
}
