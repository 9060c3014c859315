package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.Properties;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.table.TableOptions.ColumnRef;
import dev.hitbox.option.Option;
import dev.hitbox.value.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The option {@code columns} for JSON records, whose properties may give a point its radius or a box its angle. As in a
 * table, one that is only named like that is asked about.
 */
public final class MappedProperties {
    public static final Option<String> OPTION = TableOptions.COLUMNS;

    private static final int MAX_KEYS_REMEMBERED = 256;

    private final InputFile file;
    private final ReadContext context;
    private final ShapeSchema schema;
    private final List<ColumnRef> refs;
    private final @Nullable ColumnRef stated;
    private final Map<String, Optional<Role>> roles = new HashMap<>();

    /** The current record's number, and the key that it is under if the caller did not map that. */
    private double value = Double.NaN;

    private @Nullable String suspect;

    /** The schema is a point's or a box's. */
    public MappedProperties(InputFile file, ReadContext context, ShapeSchema schema) {
        this.file = file;
        this.context = context;
        this.schema = schema;
        refs = ColumnRef.stated(context.options());
        int field = (schema == ShapeSchema.POINT ? ShapeField.RADIUS : ShapeField.ANGLE_DEGREES).bit();
        stated = refs.stream()
                .filter(ref -> ref.role().fields() == field)
                .findFirst()
                .orElse(null);
    }

    /** Looks at the property at the cursor, and leaves the cursor there. */
    public void see(String key, JsonIn in) {
        if (roles.size() == MAX_KEYS_REMEMBERED) {
            roles.clear();
        }
        Role role = roles.computeIfAbsent(key, this::roleOf).orElse(null);
        String text = role == null ? null : Properties.scalar(in);
        if (role != null && text != null && isStated(key)) {
            value = role.equals(Role.ANGLE_RADIANS)
                    ? Math.toDegrees(in.number()) % 360
                    : role.equals(Role.DIAMETER) ? in.number() / 2 : in.number();
        } else if (text != null && Sample.isMeasure(text) && Sample.isNonZero(text)) {
            suspect = key;
        }
    }

    private boolean isStated(String key) {
        return stated != null && Names.fold(stated.column()).equals(Names.fold(key));
    }

    private Optional<Role> roleOf(String key) {
        context.budget().spend(1000);
        Header.Name name = Header.Name.of(key);
        if (schema == ShapeSchema.POINT && isStated(key)) {
            name.requireMetres(context.options());
        }
        Optional<Role> suggested = schema == ShapeSchema.POINT
                ? Optional.of(Role.of(ShapeField.RADIUS)).filter(role -> SuspectNames.isRadius(name))
                : Optional.ofNullable(SuspectNames.suspectedRole(name, schema)).filter(Role::isAngle);
        return stated != null && isStated(key)
                ? Optional.of(stated.role())
                : suggested.filter(role -> !TagReader.ignored(context).test(key));
    }

    /** Ends a record: its radius or degrees, or NaN. {@code applies} is whether its shape could have one. */
    public double take(boolean applies) {
        if (applies && suspect != null && Double.isNaN(value)) {
            String pair = roleOf(suspect).orElseThrow().label() + ":" + Ambiguities.typed(suspect);
            String unit = schema == ShapeSchema.POINT ? "" : " (the unit is angleDegrees or angleRadians)";
            String use = stated == null ? Remedies.mapping(List.of(pair), context.options()) : "columns=" + pair;
            context.ambiguities().add(file, Remedies.ofColumns(List.of(suspect), use + unit, context.options()));
            roles.put(suspect, Optional.empty());
        }
        double taken = value;
        value = Double.NaN;
        suspect = null;
        return taken;
    }

    /** A point as the circle round it, unless the radius is NaN. Any other shape stays as it is. */
    public static Shape withRadius(Shape shape, double radius) {
        if (!(shape instanceof Point point) || Double.isNaN(radius)) {
            return shape;
        }
        if (radius < 0) {
            throw InvalidInputException.of("The radius is " + Quote.number(radius) + " but must be 0 or more.");
        }
        return new Circle(point.x(), point.y(), radius);
    }

    /** Whether the caller maps a property to the field of that name. */
    public boolean maps(String field) {
        return refs.stream().anyMatch(ref -> ref.role().label().equals(field));
    }
}
