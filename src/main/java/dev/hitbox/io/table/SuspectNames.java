package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from their names which unused columns could have been meant as fields of the shapes. */
final class SuspectNames {
    /** Matches a name's words, joined by spaces. Those with other meanings too must stand alone, or have a unit. */
    private static final Pattern ANGLE = Pattern.compile(
            "(?:.* )?(?:angle|theta|θ|phi|yaw|heading|bearing|azimuth|rotation|rot|orientation)\\d?(?: .*)?"
                    + "|(?:ang|rotate|hdg|rz|euler ?z)(?: .*)?|(?:(?:psi|alpha|direction|dir) )?(?:deg|degrees?|°|rad|radians?)");

    /** The third size of a solid, whose footprint is its length by its width, or its width by its depth. */
    static final Role LENGTH = new Role("width", ShapeField.WIDTH.bit() | ShapeField.HEIGHT.bit());

    /** These have a size or an x and y of their own. */
    private static final Pattern OTHER_SUBJECT =
            Pattern.compile("image|img?|page|frame|canvas|video|stroke|v|vel|velocity|speed|acc|acceleration");

    private static final Map<String, String> ABBREVIATIONS = Map.of(
            "bx", "x", "by", "y", "bw", "w", "bh", "h", "xc", "cx", "yc", "cy", "xsize", "w", "sizex", "w", "ysize",
            "h", "sizey", "h");

    private SuspectNames() {}

    /** Those of the unused columns that could change a shape of that schema, with the roles that they would have. */
    static Map<Integer, Role> suspects(Columns columns, int[] unused, ShapeSchema schema) {
        var suspects = new TreeMap<Integer, Role>();
        for (int column : unused) {
            Role role = schema.requires(ShapeField.WIDTH) ? thirdSize(columns, column) : null;
            role = role != null ? role : suspectedRole(columns.header().names().get(column), schema);
            if (role != null && !isSettled(role, schema, columns.stated())) {
                suspects.put(column, role);
            }
        }
        int available = suspects.values().stream().mapToInt(Role::fields).reduce(columns.geometry(), (a, b) -> a | b);
        suspects.values()
                .removeIf(role -> role.fields() != 0
                        && !role.isAngle()
                        && Role.SCHEMAS.stream()
                                .noneMatch(other ->
                                        (other.required() & role.fields()) != 0 && other.isCompleteIn(available)));
        return suspects;
    }

    /** A length or depth is a solid's, not a text's or a well's, beside a z or with the width before the height. */
    private static @Nullable Role thirdSize(Columns columns, int column) {
        List<String> words = columns.header().names().get(column).words();
        String word = words.isEmpty() ? "" : words.get(0);
        boolean length = word.equals("length") || word.equals("l");
        int width = columns.of(ShapeField.WIDTH);
        boolean solid = (column < columns.of(ShapeField.HEIGHT) && column >= (length ? width - 1 : width))
                || columns.header().where(name -> Names.fold(name.word()).matches("c?z|center?z|zcenter")).length > 0;
        return !solid
                ? null
                : length ? LENGTH : word.equals("depth") || word.equals("d") ? Role.of(ShapeField.HEIGHT) : null;
    }

    /** Beside a whole geometry only this word counts: a feature's diameter is more often a trunk's, in another unit. */
    static boolean isRadius(Header.Name name) {
        return name.words().indexOf("radius") == 0
                && name.words().size() == (name.unitSymbol().isEmpty() ? 1 : 2);
    }

    /** Whether an angle that the schema lacks would change its shapes. */
    static boolean couldTurn(ShapeSchema schema) {
        return schema != ShapeSchema.POINT && schema != ShapeSchema.OBB && schema.type() != ShapeType.CIRCLE;
    }

    /** A caller who has mapped a field, or the whole of a description, has chosen its columns. */
    private static boolean isSettled(Role role, ShapeSchema schema, int stated) {
        return (role.fields() & stated) != 0
                || (!role.isAngle() && schema != ShapeSchema.POINT && schema.isCompleteIn(stated));
    }

    /**
     * The role that the column might have had in a row of that schema; null if it has a field's own name, and another
     * schema was just preferred.
     */
    static @Nullable Role suspectedRole(Header.Name name, ShapeSchema schema) {
        List<String> words = name.words();
        if ((name.field() != null && name.field() != ShapeField.ANGLE_DEGREES)
                || words.stream().anyMatch(OTHER_SUBJECT.asMatchPredicate())) {
            return null;
        }
        if (schema == ShapeSchema.POINT && words.equals(List.of("rad"))) {
            return Role.of(ShapeField.RADIUS);
        }
        if (name.field() != null || ANGLE.matcher(String.join(" ", words)).matches()) {
            boolean radians = words.stream().anyMatch(word -> word.matches("rad|radians?"));
            return !couldTurn(schema) ? null : radians ? Role.ANGLE_RADIANS : Role.of(ShapeField.ANGLE_DEGREES);
        }
        for (int length = 2; length >= 1; length--) {
            for (int first = words.size() - length; first >= 0; first--) {
                Role role = roleOf(String.join("", words.subList(first, first + length)));
                if (role != null
                        && role.isGeometry()
                        && !role.equals(Role.GEOMETRY)
                        && role.fields() < ShapeField.POINTS.bit()) {
                    return role;
                }
            }
        }
        boolean misspelt = schema == ShapeSchema.POINT;
        return Stream.of(
                        Role.of(ShapeField.RADIUS),
                        Role.of(ShapeField.WIDTH),
                        Role.of(ShapeField.HEIGHT),
                        Role.DIAMETER)
                .filter(size -> misspelt && !words.contains("weight") && Names.isMisspelling(name.word(), size.label()))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Role roleOf(String word) {
        return word.matches("diam?") ? Role.DIAMETER : Role.find(ABBREVIATIONS.getOrDefault(word, word));
    }
}
