package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.simulation.RequestValidator;
import org.jspecify.annotations.Nullable;

/** Refuses a run that has carried a body to where it would no longer be valid input. */
final class RangeCheck {
    private RangeCheck() {}

    static void requireInRange(int body, int step, double x, double y, double vx, double vy) {
        if (!(Coordinates.inRange(x) && Coordinates.inRange(y))) {
            throw outOfRange(body, step, "position");
        }
        if (!(Coordinates.inRange(vx) && Coordinates.inRange(vy))) {
            throw outOfRange(body, step, "velocity");
        }
    }

    static void requireValid(int body, int step, Shape shape, @Nullable Bounds walls) {
        if (!(shape instanceof Obb)
                && !Coordinates.inRange(shape.vertices().bounds().magnitude())) {
            throw outOfRange(body, step, "position");
        }
        if (shape instanceof Aabb box && !Coordinates.inRange(Math.max(box.width(), box.height()))) {
            throw outOfRange(body, step, "size");
        }
        if (!isIntact(shape) || RequestValidator.faultOf(shape, walls) != null) {
            throw LimitException.work(
                    "By step %s, rounding has deformed /bodies/%s: it is too small for its distance from the origin."
                            + " Keep it nearer with bounds, take fewer steps, or make it a circle.",
                    step, body);
        }
    }

    private static boolean isIntact(Shape shape) {
        try {
            return !(shape instanceof Polygon polygon)
                    || PolygonValidity.filledArea(polygon, Budget.standard()).equals(polygon);
        } catch (InvalidInputException deformed) {
            return false;
        }
    }

    private static LimitException outOfRange(int body, int step, String quantity) {
        return LimitException.work(
                "By step %s the %s of /bodies/%s leaves the valid range of ±1e15. Add bounds, or lower dt, steps,"
                        + " gravity or the speeds.",
                step, quantity, body);
    }
}
