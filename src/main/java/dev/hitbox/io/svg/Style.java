package dev.hitbox.io.svg;

/** The part that a shape plays in a picture. No two differ by colour alone. */
enum Style {
    PLAIN("shape"),
    HIT("shape hit"),
    /** What the question is about: a mover, a query's shape, or one of a second list. */
    PROBE("shape probe"),
    PROBE_HIT("shape probe hit"),
    /** Where a shape was, or would be. */
    GHOST("ghost"),
    FIXED("shape fixed"),
    SINK("shape sink"),
    WALLS("walls");

    private final String classes;

    Style(String classes) {
        this.classes = classes;
    }

    static Style hitIf(boolean hit) {
        return hit ? HIT : PLAIN;
    }

    String classes() {
        return classes;
    }
}
