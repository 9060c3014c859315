package dev.hitbox.geometry.shape;

import java.util.Locale;

/** The kinds of {@link Shape}. */
public enum ShapeType {
    POINT,
    CIRCLE,
    AABB,
    OBB,
    SEGMENT,
    CAPSULE,
    POLYLINE,
    POLYGON,
    COMPOUND;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in the API. */
    public String label() {
        return label;
    }

    /** Whether shapes of this type never have area. */
    boolean isThin() {
        return this == POINT || this == SEGMENT || this == POLYLINE;
    }

    public boolean isRound() {
        return this == CIRCLE || this == CAPSULE;
    }
}
