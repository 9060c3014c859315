package dev.hitbox.io.svg.canvas;

/** The CSS classes for a shape's role in a picture. No two differ by colour alone. */
public enum Style {
    PLAIN("shape"),
    HIT("shape hit"),
    /** The subject of the query: a mover, a query's shape, or one of a second list. */
    PROBE("shape probe"),
    PROBE_HIT("shape probe hit"),
    /** Where a shape was, or would be. */
    GHOST("ghost"),
    FIXED("shape fixed"),
    SINK("shape sink"),
    ZONE("shape zone"),
    WALLS("walls");

    private final String classes;

    Style(String classes) {
        this.classes = classes;
    }

    public static Style hitIf(boolean hit) {
        return hit ? HIT : PLAIN;
    }

    String classes() {
        return classes;
    }
}
