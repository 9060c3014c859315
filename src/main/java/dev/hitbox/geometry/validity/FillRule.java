package dev.hitbox.geometry.validity;

/** Which points a ring that crosses itself encloses, by how often it winds round them. */
public enum FillRule {
    NONZERO,
    EVEN_ODD;

    boolean encloses(int winding) {
        return this == NONZERO ? winding != 0 : winding % 2 != 0;
    }
}
