package dev.hitbox.io;

/** Everything that may be given in the query string. Each route takes some of these, in its body too. */
public enum Option {
    TOLERANCE,
    TOUCHING,
    IGNORE_UNKNOWN,
    BROAD_PHASE,
    CLEARANCE,
    MIN_IOU,
    DETAIL,
    LAYER_PAIRS,
    ALL,
    RESPONSE,

    DT,
    STEPS,
    DECELERATION,
    UNTIL_REST,
    RESTITUTION,
    SOLVER,
    FRAME_EVERY,
    EVENTS,

    TYPE,
    ID_COLUMN,
    LAYER_COLUMN,
    GROUP_COLUMN,
    DECIMAL,
    LAYERS,
    SOLID_LAYERS,

    FORMAT,
    Y_AXIS,
    CELLS,
    SNAPSHOTS;

    private final String label = Names.label(this);

    public String label() {
        return label;
    }
}
