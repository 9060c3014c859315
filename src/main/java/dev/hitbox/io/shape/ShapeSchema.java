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
import static dev.hitbox.io.shape.ShapeField.POINTS;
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

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sets of fields that each describe a shape completely. A type's first schema is the one that answers use. */
public enum ShapeSchema {
    POINT(ShapeType.POINT, X, Y),
    CIRCLE(ShapeType.CIRCLE, X, Y, RADIUS),
    CIRCLE_BY_CENTER(ShapeType.CIRCLE, CENTER_X, CENTER_Y, RADIUS),
    BOX(ShapeType.AABB, X, Y, WIDTH, HEIGHT),
    BOX_BY_RANGE(ShapeType.AABB, MIN_X, MIN_Y, MAX_X, MAX_Y),
    BOX_BY_SIDES(ShapeType.AABB, LEFT, TOP, RIGHT, BOTTOM),
    BOX_BY_TOP_LEFT(ShapeType.AABB, LEFT, TOP, WIDTH, HEIGHT),
    BOX_BY_CENTER(ShapeType.AABB, CENTER_X, CENTER_Y, WIDTH, HEIGHT),
    BOX_BY_CORNERS(ShapeType.AABB, X1, Y1, X2, Y2),
    OBB(ShapeType.OBB, CENTER_X, CENTER_Y, WIDTH, HEIGHT, ANGLE_DEGREES),
    SEGMENT(ShapeType.SEGMENT, X1, Y1, X2, Y2),
    CAPSULE(ShapeType.CAPSULE, X1, Y1, X2, Y2, RADIUS),
    POLYLINE(ShapeType.POLYLINE, POINTS),
    POLYGON(ShapeType.POLYGON, POINTS);

    public static final Names<ShapeType> TYPES = Names.of(
            List.of(ShapeType.values()),
            type -> type == ShapeType.AABB ? List.of("aabb", "rect", "rectangle", "box") : List.of(type.label()));

    private static final ShapeSchema[] ALL = values();

    private final ShapeType type;
    private final int required;

    ShapeSchema(ShapeType type, ShapeField... fields) {
        this.type = type;
        this.required = Stream.of(fields).mapToInt(ShapeField::bit).sum();
    }

    /** The schema of that type which requires just these {@link ShapeField#bit}s, if there is one. */
    public static @Nullable ShapeSchema exactly(ShapeType type, int fields) {
        for (ShapeSchema schema : ALL) {
            if (schema.type == type && schema.required == fields) {
                return schema;
            }
        }
        return null;
    }

    public static List<ShapeSchema> of(ShapeType type) {
        return Stream.of(values()).filter(schema -> schema.type == type).toList();
    }

    public ShapeType type() {
        return type;
    }

    /** The set of {@link ShapeField#bit}s that must be given. */
    public int required() {
        return required;
    }

    /** The set of {@link ShapeField#bit}s that may be given. */
    public int allowed() {
        return this == POLYGON ? required | ShapeField.HOLES.bit() : required;
    }

    public boolean requires(ShapeField field) {
        return (required & field.bit()) != 0;
    }

    public boolean isCompleteIn(int fields) {
        return (fields & required) == required;
    }

    /** The required fields, for a message. */
    public String describe() {
        return ShapeField.in(required).stream().map(ShapeField::label).collect(Collectors.joining(" "));
    }

    /** Every way to describe a type, for a message. */
    public static String describeAll(ShapeType type) {
        return of(type).stream().map(ShapeSchema::describe).collect(Collectors.joining(", or "));
    }
}
