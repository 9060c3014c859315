package dev.hitbox.query.pairs;

import java.util.EnumSet;
import java.util.List;

/** What an answer can tell of a pair. */
public enum PairField {
    COLLIDES("collides"),
    RELATION("relation"),
    DISTANCE("distance"),
    DEPTH("depth"),
    NORMAL("normal"),
    POINT_A("pointA"),
    POINT_B("pointB"),
    AREA("area"),
    IOU("iou"),
    A_INSIDE_B("aInsideB"),
    B_INSIDE_A("bInsideA"),
    BOUNDS_OVERLAP("boundsOverlap"),
    COVERAGE_A("coverageA"),
    COVERAGE_B("coverageB"),
    LAYER_A("layerA"),
    LAYER_B("layerB"),
    GROUP("group"),
    REGION("region");

    public static final List<PairField> CONTACT = List.copyOf(EnumSet.range(COLLIDES, BOUNDS_OVERLAP));

    private final String label;

    PairField(String label) {
        this.label = label;
    }

    /** The name in the API. */
    public String label() {
        return label;
    }
}
