package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * A tile of a tileset.
 *
 * @param parts its collision shapes
 */
record Tile(Tileset tileset, Vec size, Labels labels, List<Tile.Part> parts) {
    /** A figure, and the way from its coordinates to those of whatever holds it. */
    record Part(Figure figure, Affine placement, Labels labels) {}

    /** The collision shapes, or else the rectangle, of the tile drawn into a box whose bottom left is (0, 0). */
    List<Part> drawn(int gid, Vec box) {
        Vec scale = new Vec(box.x() / size.x(), box.y() / size.y());
        Vec image = box;
        if (tileset.keepsAspect() && scale.x() != scale.y()) {
            double least = Math.min(scale.x(), scale.y());
            scale = new Vec(least, least);
            image = size.times(least);
        }
        Vec margin = Gid.flipped(gid, box.minus(image)).times(0.5);
        Affine fromImage = Gid.flips(gid, image)
                .moved(margin.x(), margin.y() - Gid.flipped(gid, box).y())
                .moved(tileset.offset().x() * scale.x(), tileset.offset().y() * scale.y());
        if (parts.isEmpty()) {
            return List.of(new Part(Figure.rectangle(image), fromImage, labels));
        }
        Affine fromTile = Affine.scaling(scale.x(), scale.y()).then(fromImage);
        return parts.stream()
                .map(part -> new Part(part.figure, part.placement.then(fromTile), part.labels))
                .toList();
    }
}
