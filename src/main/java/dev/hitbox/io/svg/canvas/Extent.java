package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.scene.Scene;
import org.jspecify.annotations.Nullable;

/**
 * The bounding box of what a picture shows. It is kept relative to its first point, since far from zero a radius
 * added to a coordinate may round away.
 */
public final class Extent {
    private Vec origin = Vec.ZERO;
    private Bounds bounds = new Bounds(0, 0, 0, 0);
    private boolean empty = true;

    private boolean onEarth;

    /** On the Earth, the same with the western hemisphere moved a turn to the east; null until something is added. */
    private @Nullable Bounds pacific;

    /** Comes before any shape is added. */
    public Extent in(CoordinateSystem coordinates) {
        onEarth = coordinates == CoordinateSystem.LONLAT;
        return this;
    }

    public Extent add(Scene scene) {
        onEarth |= scene.isLonLat();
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
        Bounds box = (onEarth ? Earth.grown(core, radius) : core).translated(origin.negated());
        bounds = bounds.union(onEarth ? box : box.grown(radius));
        if (onEarth) {
            Bounds turned = box.translated(new Vec(core.center().x() < 0 ? 360 : 0, 0));
            pacific = pacific == null ? turned : pacific.union(turned);
        }
        return this;
    }

    Vec origin() {
        return origin;
    }

    /** Relative to {@link #origin}, and with some size even for a single point. */
    Bounds bounds() {
        if (pacific != null && spansAntimeridian()) {
            return pacific;
        }
        return bounds.width() > 0 || bounds.height() > 0 ? bounds : bounds.grown(1);
    }

    boolean isOnEarth() {
        return onEarth;
    }

    /** Whether the scene is best shown with the antimeridian in its middle. */
    boolean spansAntimeridian() {
        return pacific != null && bounds.width() > 180 && pacific.width() < 180 && pacific.diagonal() > 0;
    }
}
