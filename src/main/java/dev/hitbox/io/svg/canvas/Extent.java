package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.scene.Scene;

/**
 * The bounding box of what a picture shows. It is kept relative to its first point, since far from zero a radius
 * added to a coordinate may round away.
 */
public final class Extent {
    private Vec origin = Vec.ZERO;
    private Bounds bounds = new Bounds(0, 0, 0, 0);
    private boolean empty = true;

    public Extent add(Scene scene) {
        for (int i = 0; i < scene.size(); i++) {
            add(scene.shape(i));
        }
        return this;
    }

    public Extent add(Shape shape) {
        shape.placedParts().forEach(part -> add(part.vertices().bounds(), part.radius()));
        return this;
    }

    public Extent add(Vec point) {
        return add(Bounds.at(point), 0);
    }

    private Extent add(Bounds core, double radius) {
        if (empty) {
            origin = new Vec(core.minX(), core.minY());
            empty = false;
        }
        bounds = bounds.union(core.translated(origin.negated()).grown(radius));
        return this;
    }

    Vec origin() {
        return origin;
    }

    /** Relative to {@link #origin}, and with some size even for a single point. */
    Bounds bounds() {
        return bounds.width() > 0 || bounds.height() > 0 ? bounds : bounds.grown(1);
    }
}
