package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * A tile of a tileset.
 *
 * @param colliders its collision shapes
 */
record Tile(Tileset tileset, Vec size, Metadata metadata, List<Collider> colliders) {
    /** The collision shapes, or else the rectangle, of the tile drawn into a box whose bottom left is (0, 0). */
    List<Collider> collidersIn(int gid, Vec box, Orientation orientation) {
        Vec scale = new Vec(box.x() / size.x(), box.y() / size.y());
        Vec image = box;
        if (tileset.preservesAspect() && scale.x() != scale.y()) {
            double uniform = Math.min(scale.x(), scale.y());
            scale = new Vec(uniform, uniform);
            image = size.times(uniform);
        }
        boolean hexagonal = orientation == Orientation.HEXAGONAL;
        int flags = hexagonal ? Gid.withoutDiagonalFlip(gid) : gid;
        Vec margin = Gid.flipped(flags, box.minus(image)).times(0.5);
        Affine fromImage = turned(Gid.flips(flags, image), image.times(0.5), hexagonal ? Gid.hexagonalDegrees(gid) : 0)
                .translated(margin.x(), margin.y() - Gid.flipped(flags, box).y())
                .translated(tileset.offset().x() * scale.x(), tileset.offset().y() * scale.y());
        if (colliders.isEmpty()) {
            return List.of(new Collider(ObjectGeometry.rectangle(image), fromImage, metadata));
        }
        Affine fromTile = Affine.scaling(scale.x(), scale.y()).then(fromImage);
        return colliders.stream()
                .map(collider -> collider.transformed(fromTile))
                .toList();
    }

    private static Affine turned(Affine transform, Vec center, int degrees) {
        return degrees == 0
                ? transform
                : transform
                        .translated(center.negated())
                        .then(Affine.rotation(degrees))
                        .translated(center);
    }
}
