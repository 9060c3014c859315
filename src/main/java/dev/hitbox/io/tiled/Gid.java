package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.document.Element;

/** A global tile id: 32 bits, of which the top four say how the tile is flipped or turned. */
final class Gid {
    private static final int HORIZONTAL = 0x80000000;
    private static final int VERTICAL = 0x40000000;
    private static final int DIAGONAL = 0x20000000;
    private static final int ROTATED_120 = 0x10000000;
    private static final int TILE = 0x0FFFFFFF;

    private Gid() {}

    /** Gids are unsigned, but some tools write the same bits as a negative number. */
    static int of(long value, Element place) {
        if (value < Integer.MIN_VALUE || value > 0xFFFFFFFFL) {
            throw place.invalid("The gid " + value + " does not fit 32 bits. Save the map again from Tiled.");
        }
        return (int) value;
    }

    /** 0 for an empty cell. */
    static int tile(int gid) {
        return gid & TILE;
    }

    /** On a hexagonal map the diagonal flag means a turn by 60 degrees, and a further flag one by 120. */
    static int hexagonalDegrees(int gid) {
        return ((gid & DIAGONAL) == 0 ? 0 : 60) + ((gid & ROTATED_120) == 0 ? 0 : 120);
    }

    static int withoutDiagonalFlip(int gid) {
        return gid & ~DIAGONAL;
    }

    /** The size that a box has after the flips. */
    static Vec flipped(int gid, Vec size) {
        return (gid & DIAGONAL) == 0 ? size : new Vec(size.y(), size.x());
    }

    /** The flips of a box that extends from (0, 0), and does so afterwards. The diagonal one comes first. */
    static Affine flips(int gid, Vec size) {
        Vec after = flipped(gid, size);
        Affine flips = (gid & DIAGONAL) == 0 ? Affine.IDENTITY : Affine.TRANSPOSE;
        if ((gid & HORIZONTAL) != 0) {
            flips = flips.then(Affine.scaling(-1, 1)).translated(after.x(), 0);
        }
        if ((gid & VERTICAL) != 0) {
            flips = flips.then(Affine.scaling(1, -1)).translated(0, after.y());
        }
        return flips;
    }
}
