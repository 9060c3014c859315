package dev.hitbox.io.table;

import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.option.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The questions about columns that have two readings. Their remedies keep what the options already say. */
public final class Remedies {
    private static final Pattern COMPASS = Pattern.compile("(?i)heading|bearing|azimuth|hdg");

    private Remedies() {}

    /** What to ask of four numbers that might be a box by its size or by its corners. */
    public static String ofBox(String label, String typed, Options options) {
        return "The column " + Quote.of(label) + " has two readings. Add "
                + mapping(List.of("bbox:" + typed), options) + " for x, y, width, height, or "
                + mapping(List.of("corners:" + typed), options) + " for minX, minY, maxX, maxY.";
    }

    /** One question for all the columns that could change the shapes. */
    static String ofColumns(Columns columns, Map<Integer, Role> suspects, ShapeSchema schema, Options options) {
        Header header = columns.header();
        List<String> names = suspects.keySet().stream().map(header::label).toList();
        // An angle beside an upright box's own position, as in ImageJ's tables, is that of something else.
        boolean turns = schema.type() == ShapeType.AABB
                && suspects.values().stream()
                        .noneMatch(role -> role.fields() == ShapeField.X.bit() || role.fields() == ShapeField.Y.bit());
        var usable = new TreeMap<>(suspects);
        usable.values().removeIf(role -> role.isAngle() && !turns);
        List<String> rest = suspects.keySet().stream()
                .filter(column -> !usable.containsKey(column))
                .map(header::label)
                .toList();
        String use = usable.entrySet().stream()
                .filter(suspect -> suspect.getValue().equals(Role.GEOMETRY))
                .map(suspect -> geometryChoice(header, suspect.getKey()))
                .findFirst()
                .orElseGet(() -> mapping(columns, usable, schema, options)
                        + (rest.isEmpty() ? "" : "&" + ignoring(rest, options)));
        return ofColumns(names, usable.isEmpty() ? null : use, options);
    }

    /** The option that uses the columns is null if there is none. */
    static String ofColumns(List<String> names, @Nullable String use, Options options) {
        String them = names.size() == 1 ? "it" : "them";
        String compass = use != null && names.stream().anyMatch(COMPASS.asPredicate())
                ? " Angles run from +x toward +y, so a compass heading must first be changed to 90 - heading."
                : "";
        return (names.size() == 1 ? "The column " : "The columns ") + Quote.all(names) + " could change the shapes"
                + (use == null ? ", but only a box can be turned. Add " : ". Add " + use + " to use " + them + ", or ")
                + ignoring(names, options) + " to go without " + them + "." + compass;
    }

    private static String ignoring(List<String> names, Options options) {
        return Stream.concat(Stream.ofNullable(options.find(FileOptions.IGNORE_COLUMNS)), names.stream())
                .map(name -> Ambiguities.typed(name).replace("%2C", ","))
                .collect(Collectors.joining(",", "ignoreColumns=", ""));
    }

    /** The option {@code columns} with these pairs of a field and a column, after those that it already has. */
    static String mapping(List<String> pairs, Options options) {
        return Stream.concat(
                        Stream.ofNullable(options.find(TableOptions.COLUMNS))
                                .map(given -> Ambiguities.typed(given)
                                        .replace("%2C", ",")
                                        .replace("%3A", ":")),
                        pairs.stream())
                .collect(Collectors.joining(",", "columns=", ""));
    }

    private static String geometryChoice(Header header, int column) {
        String name = header.typed(column);
        return (name.equals(String.valueOf(column + 1)) ? "columns=geometry:" : "geometryColumn=") + name;
    }

    private static String mapping(Columns columns, Map<Integer, Role> suspects, ShapeSchema schema, Options options) {
        var pairs = new ArrayList<String>();
        var seen = new HashSet<Integer>();
        suspects.forEach((column, role) -> {
            if (role.isVertex() || seen.add(role.fields())) {
                pairs.add(role.label() + ":" + columns.header().typed(column));
            }
            if (role.equals(SuspectNames.LENGTH) && seen.add(ShapeField.HEIGHT.bit())) {
                pairs.add("height:" + columns.header().typed(columns.of(ShapeField.WIDTH)));
            }
        });
        String note = suspects.values().stream().anyMatch(role -> role.isVertex() && role.fields() == 0)
                ? " and type=polygon"
                : "";
        if (suspects.values().stream().anyMatch(Role::isAngle)) {
            note = " (the unit is angleDegrees or angleRadians"
                    + (schema == ShapeSchema.BOX_BY_CENTER ? ")" : ", and a box turns about its centre)");
            if (!columns.turns(schema)) {
                pairs.add("centerX:" + columns.header().typed(columns.of(ShapeField.X)));
                pairs.add("centerY:" + columns.header().typed(columns.of(ShapeField.Y)));
            }
        }
        return mapping(pairs, options) + note;
    }
}
