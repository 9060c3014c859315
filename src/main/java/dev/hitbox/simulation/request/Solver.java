package dev.hitbox.simulation.request;

/** How a step finds and resolves collisions. */
public enum Solver {
    /** Move, then push apart what overlaps, with the classic loop's quirks. */
    TEXTBOOK,
    /** The same with the quirks mended. */
    DISCRETE,
    /** Each impact at its exact time. */
    CONTINUOUS,
    /** Bodies that turn, rub and may be jointed. */
    RIGID;

    public double defaultRestitution() {
        return this == RIGID ? 0 : 1;
    }
}
