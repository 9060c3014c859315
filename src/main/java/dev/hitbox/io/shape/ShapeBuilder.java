package dev.hitbox.io.shape;

import static dev.hitbox.io.shape.ShapeField.ANGLE_DEGREES;
import static dev.hitbox.io.shape.ShapeField.BOTTOM;
import static dev.hitbox.io.shape.ShapeField.CENTER_X;
import static dev.hitbox.io.shape.ShapeField.CENTER_Y;
import static dev.hitbox.io.shape.ShapeField.HEIGHT;
import static dev.hitbox.io.shape.ShapeField.LEFT;
import static dev.hitbox.io.shape.ShapeField.MAX_X;
import static dev.hitbox.io.shape.ShapeField.MAX_Y;
import static dev.hitbox.io.shape.ShapeField.MIN_X;
import static dev.hitbox.io.shape.ShapeField.MIN_Y;
import static dev.hitbox.io.shape.ShapeField.RADIUS;
import static dev.hitbox.io.shape.ShapeField.RIGHT;
import static dev.hitbox.io.shape.ShapeField.TOP;
import static dev.hitbox.io.shape.ShapeField.WIDTH;
import static dev.hitbox.io.shape.ShapeField.X;
import static dev.hitbox.io.shape.ShapeField.X1;
import static dev.hitbox.io.shape.ShapeField.X2;
import static dev.hitbox.io.shape.ShapeField.Y;
import static dev.hitbox.io.shape.ShapeField.Y1;
import static dev.hitbox.io.shape.ShapeField.Y2;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import java.util.List;

/** The geometry of one shape while it is being read, field by field. A reader reuses one builder for all its shapes. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every number of every shape.
public final class ShapeBuilder {
    private static final Points NO_POINTS = Points.of();

    private final Budget budget;
    private final double[] numbers = new double[ShapeField.values().length];
    private Points points = NO_POINTS;
    private List<Points> holes = List.of();
    private int given;

    public ShapeBuilder(Budget budget) {
        this.budget = budget;
    }

    public void clear() {
        given = 0;
        holes = List.of();
    }

    /** The set of {@link ShapeField#bit}s given since the builder was cleared. */
    public int given() {
        return given;
    }

    /** The value must be {@linkplain dev.hitbox.geometry.Coordinates#inRange in range}. −0, on which parsers differ, is 0. */
    public void set(ShapeField field, double value) {
        numbers[field.ordinal()] = value + 0.0;
        given |= field.bit();
    }

    /** Of the numbers given. */
    public double sum() {
        double sum = 0;
        for (int rest = given & (ShapeField.POINTS.bit() - 1); rest != 0; rest &= rest - 1) {
            sum += numbers[Integer.numberOfTrailingZeros(rest)];
        }
        return sum;
    }

    public void setPoints(Points points) {
        this.points = points;
        given |= ShapeField.POINTS.bit();
    }

    public void setHoles(List<Points> holes) {
        this.holes = holes;
        given |= ShapeField.HOLES.bit();
    }

    /**
     * The shape in a schema that is {@linkplain ShapeSchema#isCompleteIn complete}, counted against the budget. A
     * polygon's outline is left to {@link InvalidOutlines}.
     *
     * @throws InvalidInputException with a pointer relative to the shape, such as {@code /radius}
     */
    public Shape build(ShapeSchema schema) {
        Shape shape = shapeOf(schema);
        budget.countShape();
        return shape;
    }

    /** The parts, placed by whichever of x, y and the angle were given. It counts as one shape more than they do. */
    public Compound compound(List<Shape> parts) {
        budget.countShape();
        return new Compound(List.copyOf(parts), orZero(X), orZero(Y), orZero(ANGLE_DEGREES));
    }

    public double orZero(ShapeField field) {
        return (given & field.bit()) == 0 ? 0 : get(field);
    }

    private Shape shapeOf(ShapeSchema schema) {
        return switch (schema) {
            case POINT -> new Point(get(X), get(Y));
            case CIRCLE -> new Circle(get(X), get(Y), size(RADIUS));
            case CIRCLE_BY_CENTER -> new Circle(get(CENTER_X), get(CENTER_Y), size(RADIUS));
            case BOX -> Aabb.ofSize(get(X), get(Y), get(WIDTH), get(HEIGHT));
            case BOX_BY_RANGE -> corners(atMost(MIN_X, MAX_X), atMost(MIN_Y, MAX_Y), MAX_X, MAX_Y);
            case BOX_BY_SIDES -> corners(atMost(LEFT, RIGHT), TOP, RIGHT, BOTTOM);
            case BOX_BY_TOP_LEFT -> Aabb.ofSize(get(LEFT), get(TOP), get(WIDTH), get(HEIGHT));
            case BOX_BY_CENTER ->
                Aabb.ofSize(get(CENTER_X) - size(WIDTH) / 2, get(CENTER_Y) - size(HEIGHT) / 2, get(WIDTH), get(HEIGHT));
            case BOX_BY_CORNERS -> corners(X1, Y1, X2, Y2);
            case OBB -> new Obb(get(CENTER_X), get(CENTER_Y), size(WIDTH), size(HEIGHT), get(ANGLE_DEGREES));
            case SEGMENT -> new Segment(get(X1), get(Y1), get(X2), get(Y2));
            case CAPSULE -> new Capsule(get(X1), get(Y1), get(X2), get(Y2), size(RADIUS));
            case POLYLINE -> polyline();
            case POLYGON -> new Polygon(points, List.copyOf(holes));
        };
    }

    private double get(ShapeField field) {
        return numbers[field.ordinal()];
    }

    private double size(ShapeField field) {
        if (get(field) < 0) {
            throw fault(field, "must be 0 or more.");
        }
        return get(field);
    }

    private ShapeField atMost(ShapeField min, ShapeField max) {
        if (get(min) > get(max)) {
            throw fault(min, "must not be more than " + max.label() + ", " + Quote.number(get(max)) + ". Swap them.");
        }
        return min;
    }

    private Aabb corners(ShapeField x1, ShapeField y1, ShapeField x2, ShapeField y2) {
        return Aabb.of(Bounds.between(get(x1), get(y1), get(x2), get(y2)));
    }

    private Polyline polyline() {
        if (points.size() < 2) {
            throw InvalidInputException.at("/points", "A polyline needs at least 2 vertices. For one, use a point.");
        }
        return new Polyline(points);
    }

    private InvalidInputException fault(ShapeField field, String rule) {
        return InvalidInputException.at(
                "/" + field.label(), field.label() + " is " + Quote.number(get(field)) + " but " + rule);
    }
}
