package dev.hitbox.io.option;

import dev.hitbox.io.value.Names;

/** Everything that may be given in the query string. Each route takes some of these, in its body too. */
public enum Option {
    TOLERANCE,
    TOUCHING,
    IGNORE_UNKNOWN,
    INVALID,
    BROAD_PHASE,
    CLEARANCE,
    MIN_IOU,
    MIN_AREA,
    MATCH,
    FIELDS,
    DETAIL,
    LAYER_PAIRS,
    ALL,
    RESPONSE,
    PRECISION,
    IDLE,
    TURNS,

    DT,
    STEPS,
    DECELERATION,
    UNTIL_REST,
    RESTITUTION,
    FRICTION,
    ROLLING_RESISTANCE,
    SOLVER,
    FRAME_EVERY,
    EVENTS,

    TYPE,
    ID_COLUMN,
    LAYER_COLUMN,
    GROUP_COLUMN,
    SCORE_COLUMN,
    GEOMETRY_COLUMN,
    COLUMNS,
    IGNORE_COLUMNS,
    GEOMETRY,
    DECIMAL,
    CHARSET,
    LAYERS,
    SOLID_LAYERS,
    MERGE,

    FORMAT,
    Y_AXIS,
    CELLS,
    SNAPSHOTS;

    private final String label = Names.label(this);

    /** Whether its value is names with commas between, which JSON may also give as a list. */
    public boolean isList() {
        return this == FIELDS;
    }

    /** Whether its value names columns, layers or fields, so that an empty one says to take none. */
    public boolean takesNames() {
        return switch (this) {
            case FIELDS, ID_COLUMN, LAYER_COLUMN, GROUP_COLUMN, SCORE_COLUMN, GEOMETRY_COLUMN, SOLID_LAYERS -> true;
            default -> false;
        };
    }

    public String label() {
        return label;
    }
}
