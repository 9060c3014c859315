package dev.hitbox.io.tiled;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.document.Element;

/** A map's orientation, which decides how its objects and its cells are projected onto the screen. */
enum Orientation {
    ORTHOGONAL,
    ISOMETRIC,
    OBLIQUE,
    STAGGERED,
    HEXAGONAL;

    static Orientation of(Element map) {
        return switch (map.string("orientation")) {
            case "orthogonal", "" -> ORTHOGONAL;
            case "isometric" -> ISOMETRIC;
            case "oblique" -> OBLIQUE;
            case "staggered" -> STAGGERED;
            case "hexagonal" -> HEXAGONAL;
            default ->
                throw map.invalid("Unknown orientation " + Quote.of(map.string("orientation"))
                        + ". A map is orthogonal, isometric, oblique, staggered or hexagonal.");
        };
    }

    /** From the coordinates in which the map stores its objects to the screen. */
    Affine projection(Element map) {
        return switch (this) {
            case ORTHOGONAL, STAGGERED, HEXAGONAL -> Affine.IDENTITY;
            case ISOMETRIC -> isometric(TileGrid.tileSize(map), map.integer("height"));
            case OBLIQUE -> {
                Vec tile = TileGrid.tileSize(map);
                yield new Affine(
                        new Vec(1, map.number("skewy") / tile.x()),
                        new Vec(map.number("skewx") / tile.y(), 1),
                        Vec.ZERO);
            }
        };
    }

    /**
     * The isometric projection, in which a cell measures one tile height along both axes. Tiled shifts it right by
     * whole pixels, until the last row's first cell reaches x = 0.
     */
    static Affine isometric(Vec tile, long rows) {
        double slope = tile.x() / (2 * tile.y());
        return new Affine(new Vec(slope, 0.5), new Vec(-slope, 0.5), new Vec(Math.floor(rows * tile.x() / 2), 0));
    }

    /** Where a tile object's position lies in it if its tileset does not say, as fractions from its top left. */
    Vec defaultAnchor() {
        return new Vec(this == ISOMETRIC ? 0.5 : 0, 1);
    }
}
