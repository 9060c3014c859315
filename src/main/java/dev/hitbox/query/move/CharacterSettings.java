package dev.hitbox.query.move;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Real;
import java.util.Set;

/**
 * What a character can walk on, climb and jump through.
 *
 * @param up of length 1
 * @param minGroundCosine the least cosine between {@code up} and the normal of ground
 */
public record CharacterSettings(
        Vec up, double minGroundCosine, double stepHeight, double snapDistance, Set<String> oneWayLayers) {
    public static final Option<Double> MAX_SLOPE_DEGREES =
            new Option<>("maxSlopeDegrees", new Real(0, 90), 45.0, "The steepest ground.");
    public static final Option<Double> STEP_HEIGHT =
            new Option<>("stepHeight", Real.MAGNITUDE, 0.0, "The highest step that it climbs.");
    public static final Option<Double> SNAP_DISTANCE =
            new Option<>("snapDistance", Real.MAGNITUDE, 0.0, "How far it follows ground that falls away.");

    /** Rounded coordinates tilt a short edge by up to this many radians, so a slope at the limit stays ground. */
    private static final double MAX_NORMAL_ERROR = 1e-7;

    public static CharacterSettings of(
            Vec up, double maxSlopeDegrees, double stepHeight, double snapDistance, Set<String> oneWayLayers) {
        if (up.isZero()) {
            throw InvalidInputException.at(
                    "/up", "up is (0, 0). Give the direction against gravity: [0, 1], or [0, -1] if y points down.");
        }
        MAX_SLOPE_DEGREES.check(maxSlopeDegrees);
        STEP_HEIGHT.check(stepHeight);
        SNAP_DISTANCE.check(snapDistance);
        double cosine = StrictMath.cos(StrictMath.toRadians(maxSlopeDegrees) + MAX_NORMAL_ERROR);
        return new CharacterSettings(
                up.unit(), Math.max(MAX_NORMAL_ERROR, cosine), stepHeight, snapDistance, oneWayLayers);
    }

    /** The unit vector along which sideways motion is measured. */
    Vec side() {
        return up.right();
    }

    /** Whether a surface with this normal is no steeper than the limit. A wall never is. */
    boolean isGround(Vec normal) {
        return normal.dot(up) >= minGroundCosine;
    }

    /** Whether a surface with this normal is a slope of any steepness, rather than a wall or a ceiling. */
    boolean facesUp(Vec normal) {
        return normal.dot(up) > MAX_NORMAL_ERROR;
    }
}
