package dev.hitbox.io.table;

import dev.hitbox.error.Quote;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.value.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from its name whether an unused column could change the shapes, and how the caller would have it read. */
final class ColumnAdvice {
    private static final Set<String> ANGLES =
            Set.of("angle", "theta", "phi", "yaw", "heading", "bearing", "azimuth", "rotation", "rot", "orientation");

    /** These have a size or an x and y of their own. */
    private static final Set<String> OTHER_SUBJECTS = Set.of(
            "image",
            "img",
            "im",
            "page",
            "frame",
            "canvas",
            "video",
            "stroke",
            "v",
            "vel",
            "velocity",
            "speed",
            "acc",
            "acceleration");

    private static final Map<String, ShapeField> ABBREVIATIONS = Map.of(
            "bx", ShapeField.X,
            "by", ShapeField.Y,
            "bw", ShapeField.WIDTH,
            "bh", ShapeField.HEIGHT,
            "xc", ShapeField.CENTER_X,
            "yc", ShapeField.CENTER_Y,
            "xsize", ShapeField.WIDTH,
            "sizex", ShapeField.WIDTH,
            "ysize", ShapeField.HEIGHT,
            "sizey", ShapeField.HEIGHT);

    private ColumnAdvice() {}

    /**
     * The role that the column might have had in a row of that schema; null if it has a field's own name, and another
     * schema was just preferred.
     */
    static @Nullable Role suspectedRole(Header.Name name, ShapeSchema schema) {
        List<String> words = Stream.of(ColumnInference.WORD_BREAK.split(name.word() + " " + name.unit()))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        if (name.field() != null || !Collections.disjoint(words, OTHER_SUBJECTS)) {
            return null;
        }
        if (!Collections.disjoint(words, ANGLES)) {
            boolean looksTheSame = schema == ShapeSchema.POINT
                    || schema.requires(ShapeField.ANGLE_DEGREES)
                    || schema.type() == ShapeSchema.CIRCLE.type();
            boolean radians = words.contains("rad") || words.contains("radians");
            return looksTheSame ? null : radians ? Role.ANGLE_RADIANS : Role.of(ShapeField.ANGLE_DEGREES);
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
        ShapeField field = ABBREVIATIONS.get(word);
        return field != null ? Role.of(field) : Role.find(word);
    }

    /** One warning for all such columns, by their names. */
    static String warning(Map<String, Role> suspects) {
        Collection<Role> roles = suspects.values();
        var seen = new HashSet<Integer>();
        String mapping = suspects.entrySet().stream()
                .filter(entry ->
                        entry.getValue().isVertex() || seen.add(entry.getValue().fields()))
                .limit(Quote.MAX_ITEMS)
                .map(entry -> entry.getValue().label() + ":" + entry.getKey())
                .collect(Collectors.joining(","));
        boolean one = suspects.size() == 1;
        return (one ? "The column " : "The columns ") + Quote.all(suspects.keySet())
                + " could change the shapes, but " + (one ? "was" : "were") + " not used. To use "
                + (one ? "it" : "them") + ", add columns=" + mapping + notes(roles) + ".";
    }

    private static String notes(Collection<Role> roles) {
        if (roles.contains(Role.of(ShapeField.ANGLE_DEGREES)) || roles.contains(Role.ANGLE_RADIANS)) {
            return " (the unit is angleDegrees or angleRadians, and a box turns about its centerX and centerY)";
        }
        return roles.stream().anyMatch(role -> role.isVertex() && role.fields() == 0) ? " and type=polygon" : "";
    }
}
