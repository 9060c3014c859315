package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;

/** How far a query must go to meet a box: never more than the true value, and NaN if it never does. */
sealed interface Reach {
    double to(Boxes boxes, int i);

    /** A value lowered by more than the few roundings, or the underflow, that made it. */
    private static double lowered(double value) {
        return Math.max(0, value * (1 - 0x1p-49) - Double.MIN_NORMAL);
    }

    /** The distance from a box at rest. */
    record Distance(Bounds from) implements Reach {
        @Override
        public double to(Boxes boxes, int i) {
            double x = Math.max(boxes.minX(i) - from.maxX(), from.minX() - boxes.maxX(i));
            double y = Math.max(boxes.minY(i) - from.maxY(), from.minY() - boxes.maxY(i));
            return lowered(Vec.length(Math.max(0, x), Math.max(0, y)));
        }
    }

    /** The time at which a moving box arrives. It divides, because the inverse of a tiny speed overflows. */
    record Time(Bounds moving, Vec velocity) implements Reach {
        @Override
        public double to(Boxes boxes, int i) {
            double lowX = boxes.minX(i) - moving.maxX();
            double highX = boxes.maxX(i) - moving.minX();
            double lowY = boxes.minY(i) - moving.maxY();
            double highY = boxes.maxY(i) - moving.minY();
            double enter = lowered(Math.max(enter(lowX, highX, velocity.x()), enter(lowY, highY, velocity.y())));
            double leave = Math.min(leave(lowX, highX, velocity.x()), leave(lowY, highY, velocity.y()));
            return enter <= leave ? enter : Double.NaN;
        }

        private static double enter(double low, double high, double speed) {
            return speed == 0 ? 0 : (speed > 0 ? low : high) / speed;
        }

        private static double leave(double low, double high, double speed) {
            if (speed == 0) {
                return low <= 0 && high >= 0 ? Double.POSITIVE_INFINITY : -1;
            }
            return (speed > 0 ? high : low) / speed;
        }
    }
}
