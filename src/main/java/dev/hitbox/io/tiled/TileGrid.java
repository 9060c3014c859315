package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The positions and the outline of a map's cells, in screen pixels. */
sealed interface TileGrid {
    /** Where the bottom left of a tile's image is drawn. */
    Vec imageOrigin(long column, long row);

    /** A cell's vertices, relative to its {@link #imageOrigin}. */
    List<Vec> outline();

    static TileGrid of(Element map, Orientation orientation) {
        Vec tile = tileSize(map);
        return switch (orientation) {
            case ORTHOGONAL -> Lattice.skewed(tile, Vec.ZERO);
            case OBLIQUE -> Lattice.skewed(tile, map.vector("skewx", "skewy"));
            case ISOMETRIC ->
                Lattice.isometric(tile, orientation.projection(map).origin());
            case STAGGERED -> Staggered.of(map, tile, 0);
            case HEXAGONAL -> Staggered.of(map, tile, map.number("hexsidelength"));
        };
    }

    static Vec tileSize(Element map) {
        return map.size("tilewidth", "tileheight");
    }

    /**
     * Parallelograms, each one step from the last.
     *
     * @param base the image origin of cell (0, −1)
     * @param corner the vertex from which a cell's sides are the two steps, relative to its image origin
     */
    record Lattice(Vec base, Vec columnStep, Vec rowStep, Vec corner) implements TileGrid {
        /** {@code skew} is the shift in x for each row, and in y for each column. */
        static Lattice skewed(Vec tile, Vec skew) {
            var rowStep = new Vec(skew.x(), tile.y());
            return new Lattice(Vec.ZERO, new Vec(tile.x(), skew.y()), rowStep, rowStep.negated());
        }

        static Lattice isometric(Vec tile, Vec top) {
            Vec half = tile.times(0.5);
            var rowStep = new Vec(-half.x(), half.y());
            return new Lattice(top.plus(new Vec(0, half.y())), half, rowStep, new Vec(half.x(), -tile.y()));
        }

        @Override
        public Vec imageOrigin(long column, long row) {
            return base.plus(columnStep, (double) column).plus(rowStep, row + 1.0);
        }

        @Override
        public List<Vec> outline() {
            return List.of(
                    corner, corner.plus(columnStep), corner.plus(columnStep).plus(rowStep), corner.plus(rowStep));
        }
    }

    /**
     * Hexagons in lines, of which every other is shifted by half a cell. With a side of 0 they are diamonds. The lines
     * are rows, or columns if the map's stagger axis is x.
     *
     * @param halfWidth half of a cell's size along its line
     * @param tip the height of each of a cell's pointed ends, which reach in between the cells of the next lines
     * @param side the length of the edge that two cells of a line share
     */
    record Staggered(boolean inColumns, boolean shiftsEven, double halfWidth, double tip, double side)
            implements TileGrid {
        /** Tiled rounds the half width and the tips down to whole pixels. */
        static Staggered of(Element map, Vec tile, double side) {
            if (side < 0) {
                throw map.invalid("hexsidelength is negative. Set it in Tiled's properties of the map.");
            }
            boolean inColumns = map.word("staggeraxis", List.of("x", "y")).equals("x");
            double width = inColumns ? tile.y() : tile.x();
            double height = inColumns ? tile.x() : tile.y();
            return new Staggered(
                    inColumns,
                    map.word("staggerindex", List.of("even", "odd")).equals("even"),
                    Math.floor(width / 2),
                    (double) (long) ((height - side) / 2),
                    side);
        }

        @Override
        public Vec imageOrigin(long column, long row) {
            long line = inColumns ? column : row;
            long place = inColumns ? row : column;
            int shift = (line % 2 == 0) == shiftsEven ? 1 : 0;
            return onScreen((2 * place + shift) * halfWidth, line * (tip + side))
                    .plus(topToBottom());
        }

        @Override
        public List<Vec> outline() {
            return Stream.of(
                            onScreen(halfWidth, 0),
                            onScreen(2 * halfWidth, tip),
                            onScreen(2 * halfWidth, tip + side),
                            onScreen(halfWidth, 2 * tip + side),
                            onScreen(0, tip + side),
                            onScreen(0, tip))
                    .distinct()
                    .map(vertex -> vertex.minus(topToBottom()))
                    .toList();
        }

        private Vec topToBottom() {
            return new Vec(0, inColumns ? 2 * halfWidth : 2 * tip + side);
        }

        private Vec onScreen(double along, double across) {
            return inColumns ? new Vec(across, along) : new Vec(along, across);
        }
    }

    /** A map's orientation, which decides how its objects and its cells are projected onto the screen. */
    enum Orientation {
        ORTHOGONAL,
        ISOMETRIC,
        OBLIQUE,
        STAGGERED,
        HEXAGONAL;

        static Orientation of(Element map) {
            List<String> words = Stream.of(values()).map(Names::label).toList();
            String word = map.word("orientation", words);
            return word.isEmpty() ? ORTHOGONAL : valueOf(word.toUpperCase(Locale.ROOT));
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
    }
}
