package dev.hitbox.io.table;

import static dev.hitbox.io.shape.ShapeField.ANGLE_DEGREES;
import static dev.hitbox.io.shape.ShapeField.HOLES;

import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.value.Names;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a column can stand for: a field of a shape, or something that converts to one or more.
 *
 * @param fields the set of {@link ShapeField#bit}s that it gives
 */
record Role(String label, int fields) {
    /** Those that a column's name alone binds. */
    static final Set<ShapeField> FIELDS = fieldsOfTables();

    static final List<ShapeSchema> SCHEMAS = List.copyOf(EnumSet.range(ShapeSchema.POINT, ShapeSchema.POLYGON));

    static final Role ANGLE_RADIANS = new Role("angleRadians", ANGLE_DEGREES.bit());
    static final Role DIAMETER = new Role("diameter", ShapeField.RADIUS.bit());
    static final Role BBOX = new Role("bbox", ShapeSchema.BOX.required());
    static final Role CORNERS = new Role("corners", ShapeSchema.BOX_BY_RANGE.required());
    static final Role GEOMETRY = new Role("geometry", 0);
    static final Role SCORE = new Role("score", 0);
    static final Role TIME = new Role("time", 0);
    static final Role TYPE = of(ShapeField.TYPE);
    static final Role ID = of(ShapeField.ID);
    static final Role LAYER = of(ShapeField.LAYER);
    static final Role GROUP = of(ShapeField.GROUP);

    static final Names<Role> NAMES = Names.of(
            Stream.concat(
                            FIELDS.stream().map(Role::of),
                            Stream.of(SCORE, TIME, ANGLE_RADIANS, DIAMETER, BBOX, CORNERS, GEOMETRY))
                    .toList(),
            role -> List.of(role.label));

    private static final Pattern VERTEX = Pattern.compile("[xy](?:0|[1-9][0-9]{0,3})");

    /** The same words in another order or cut short. Vendors' own names are for the option {@code columns}. */
    private static final Map<String, Role> RESPELLINGS = Map.of(
            "xcenter", of(ShapeField.CENTER_X),
            "xcentre", of(ShapeField.CENTER_X),
            "ycenter", of(ShapeField.CENTER_Y),
            "ycentre", of(ShapeField.CENTER_Y),
            "angledeg", of(ANGLE_DEGREES),
            "anglerad", ANGLE_RADIANS);

    private static Set<ShapeField> fieldsOfTables() {
        Set<ShapeField> fields = EnumSet.range(ShapeField.X, HOLES);
        fields.addAll(List.of(ShapeField.TYPE, ShapeField.ID, ShapeField.LAYER, ShapeField.GROUP));
        return fields;
    }

    static Role of(ShapeField field) {
        return new Role(field.label(), field.compareTo(HOLES) <= 0 ? field.bit() : 0);
    }

    /** One coordinate of a vertex, such as x3. Those of the first two are fields of their own. */
    static Role vertex(char axis, int number) {
        ShapeField field = ShapeField.NAMES.find("" + axis + number);
        return field != null ? of(field) : new Role("" + axis + number, 0);
    }

    static @Nullable Role find(String name) {
        ShapeField field = ShapeField.NAMES.find(name);
        if (field != null && FIELDS.contains(field)) {
            return of(field);
        }
        String folded = Names.fold(name);
        return VERTEX.matcher(folded).matches()
                ? new Role(folded, 0)
                : RESPELLINGS.getOrDefault(folded, NAMES.find(name));
    }

    /** What a column's name suggests, where "angle (deg)" is as good as "angle_deg". */
    static @Nullable Role find(Header.Name name) {
        Role role = find(name.word());
        return role != null ? role : find(name.word() + name.unit());
    }

    boolean isAngle() {
        return fields == ANGLE_DEGREES.bit();
    }

    boolean isVertex() {
        return VERTEX.matcher(label).matches();
    }

    /** Whether it bears on the shape, as opposed to its type or tags. */
    boolean isGeometry() {
        return fields != 0 || equals(GEOMETRY) || isVertex();
    }

    /** Whether its one cell holds the four numbers of a box. */
    boolean isBoxCell() {
        return equals(BBOX) || equals(CORNERS);
    }
}
