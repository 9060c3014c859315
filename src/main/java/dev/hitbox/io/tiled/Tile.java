package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * A tile of a tileset.
 *
 * @param colliders its collision shapes
 */
record Tile(Tileset tileset, Vec size, Metadata metadata, List<Tile.Collider> colliders) {
    /** A collision object, with the transform from its local coordinates to its parent's. */
    record Collider(ObjectGeometry geometry, Affine placement, Metadata metadata) {}

    /** The collision shapes, or else the rectangle, of the tile drawn into a box whose bottom left is (0, 0). */
    List<Collider> collidersIn(int gid, Vec box) {
        Vec scale = new Vec(box.x() / size.x(), box.y() / size.y());
        Vec image = box;
        if (tileset.preservesAspect() && scale.x() != scale.y()) {
            double uniform = Math.min(scale.x(), scale.y());
            scale = new Vec(uniform, uniform);
            image = size.times(uniform);
        }
        Vec margin = Gid.flipped(gid, box.minus(image)).times(0.5);
        Affine fromImage = Gid.flips(gid, image)
                .translated(margin.x(), margin.y() - Gid.flipped(gid, box).y())
                .translated(tileset.offset().x() * scale.x(), tileset.offset().y() * scale.y());
        if (colliders.isEmpty()) {
            return List.of(new Collider(ObjectGeometry.rectangle(image), fromImage, metadata));
        }
        Affine fromTile = Affine.scaling(scale.x(), scale.y()).then(fromImage);
        return colliders.stream()
                .map(collider -> new Collider(collider.geometry, collider.placement.then(fromTile), collider.metadata))
                .toList();
    }
}
