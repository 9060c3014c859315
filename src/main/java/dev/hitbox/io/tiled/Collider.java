package dev.hitbox.io.tiled;

/** A collision object, with the transform from its local coordinates to its parent's. */
record Collider(ObjectGeometry geometry, Affine placement, Metadata metadata) {
    Collider transformed(Affine next) {
        return new Collider(geometry, placement.then(next), metadata);
    }

    Collider overriddenBy(Metadata overrides) {
        return new Collider(geometry, placement, overrides.withDefaults(metadata));
    }
}
