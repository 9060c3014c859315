package dev.hitbox.query.pairs;

import dev.hitbox.value.Names;
import java.util.EnumSet;
import java.util.List;

/** What an answer can tell of a pair. */
public enum PairField implements Field {
    COLLIDES,
    RELATION,
    DISTANCE,
    DEPTH,
    NORMAL,
    POINT_A,
    POINT_B,
    AREA,
    IOU,
    A_INSIDE_B,
    B_INSIDE_A,
    BOUNDS_OVERLAP,
    COVERAGE_A,
    COVERAGE_B,
    LAYER_A,
    LAYER_B,
    GROUP,
    REGION;

    public static final List<Field> CONTACT = List.copyOf(EnumSet.range(COLLIDES, BOUNDS_OVERLAP));

    static Names<Field> names() {
        return Names.of(List.of(values()), field -> List.of(field.label()));
    }

    @Override
    public String label() {
        return Names.label(this);
    }
}
