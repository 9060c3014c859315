package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.search.QuantizedAabb;

/** How a node of the quadtree is divided: how many times it is halved on each axis. Cells are numbered by rows. */
record Subdivision(int levelsX, int levelsY) {
    static final Subdivision UNDIVIDED = new Subdivision(0, 0);

    /**
     * Assigns each binary split to the axis whose borders cut fewer boxes. Square boxes give
     * quadrants; long boxes, and boxes on a line, give strips.
     *
     * @param width that of the mean box, in steps; likewise {@code height}
     */
    static Subdivision of(int splits, double width, double height) {
        int levelsX = 0;
        int levelsY = 0;
        while (levelsX + levelsY < splits) {
            boolean alongX = width * (1 << levelsX) <= height * (1 << levelsY);
            if (levelsY == QuantizedAabb.BITS || (alongX && levelsX < QuantizedAabb.BITS)) {
                levelsX++;
            } else {
                levelsY++;
            }
        }
        return new Subdivision(levelsX, levelsY);
    }

    int cells() {
        return 1 << (levelsX + levelsY);
    }

    int columns() {
        return 1 << levelsX;
    }

    int column(int step) {
        return step >> (QuantizedAabb.BITS - levelsX);
    }

    /** The first cell of the row that holds a step. */
    int rowStart(int step) {
        return (step >> (QuantizedAabb.BITS - levelsY)) << levelsX;
    }

    int firstCell(long key) {
        return rowStart(QuantizedAabb.minY(key)) + column(QuantizedAabb.minX(key));
    }

    int lastCell(long key) {
        return rowStart(QuantizedAabb.maxY(key)) + column(QuantizedAabb.maxX(key));
    }
}
