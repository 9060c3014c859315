package dev.hitbox.narrowphase.area;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import java.util.function.Consumer;

/** The area and the points that two circles share, in forms that keep their digits when the lens is thin or the sizes differ. */
public final class CircleIntersection {
    private CircleIntersection() {}

    static double area(Circle a, Circle b) {
        double large = Math.max(a.radius(), b.radius());
        double small = Math.min(a.radius(), b.radius());
        double apart = Vec.length(a.x() - b.x(), a.y() - b.y());
        if (apart >= large + small) {
            return 0;
        }
        if (apart <= large - small) {
            return Math.min(a.area(), b.area());
        }
        double smallToChord = toChord(small, large, apart);
        double halfChord = Math.sqrt(Math.max(0, (small - smallToChord) * (small + smallToChord)));
        return segmentArea(small, halfChord, smallToChord) + segmentArea(large, halfChord, apart - smallToChord);
    }

    private static double segmentArea(double radius, double halfChord, double toChord) {
        return segmentArea(radius, 2 * StrictMath.atan2(halfChord, toChord));
    }

    /** Visits the two points where circles cross, or come within {@code slack}. */
    public static void forEachPoint(
            Vec center, double radius, Vec otherCenter, double otherRadius, double slack, Consumer<Vec> visitor) {
        Vec between = otherCenter.minus(center);
        double apart = between.length();
        if (otherRadius < radius) {
            forEachPoint(otherCenter, otherRadius, center, radius, slack, visitor);
        } else if (apart > slack && apart <= radius + otherRadius + slack && apart >= otherRadius - radius - slack) {
            double along = Math.max(-radius, Math.min(radius, toChord(radius, otherRadius, apart)));
            double aside = Math.sqrt((radius - along) * (radius + along));
            Vec middle = center.plus(between.unit(), along);
            visitor.accept(middle.plus(between.unit().right(), aside));
            visitor.accept(middle.plus(between.unit().left(), aside));
        }
    }

    /** How far the chord that two circles share lies from the centre of the smaller, toward the larger. */
    private static double toChord(double small, double large, double apart) {
        return ((apart - large) * (apart + large) + small * small) / (2 * apart);
    }

    /** The area between an arc of this angle, in radians, and its chord. */
    static double segmentArea(double radius, double angle) {
        return radius * radius * minusSine(angle) / 2;
    }

    private static double minusSine(double x) {
        if (x > 0.1) {
            return x - StrictMath.sin(x);
        }
        double square = x * x;
        return x * square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72 * (1 - square / 110))));
    }
}
