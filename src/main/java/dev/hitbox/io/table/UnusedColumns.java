package dev.hitbox.io.table;

import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.JsonStrings;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells that are no part of a shape: kept as its data, and watched for what could change it. */
@SuppressWarnings("EnumOrdinal") // A lookup for every row.
final class UnusedColumns {
    /** The start of a number or a list of them, which may have a unit. */
    private static final Pattern MEASURE = Pattern.compile("[-+−.,(\\[\\s]*+\\p{Nd}");

    /** The most that one refusal names. */
    private static final int MAX_SUSPECTS = 100;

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

    /** The columns that rows of one schema leave unused. */
    private static final class Leftover {
        final int[] columns;

        /** Those that could change such a shape, until a row shows that they would. */
        final Map<Integer, Role> watched = new TreeMap<>();

        Leftover(BitSet used, int size) {
            columns = IntStream.range(0, size).filter(i -> !used.get(i)).toArray();
        }
    }

    private final Columns columns;
    private final boolean keep;
    private final List<String> keys = new ArrayList<>();

    /** The last is for rows that have no schema. */
    private final @Nullable Leftover[] bySchema = new Leftover[ShapeSchema.values().length + 1];

    /** The columns that could hold the whole shape, as WKT or WKB. */
    private final Set<Integer> geometries;

    /** The columns with numbers in rows that were read as points. */
    private final BitSet besidePoints = new BitSet();

    private final SortedMap<Integer, Role> suspects = new TreeMap<>();
    private ShapeSchema suspectedIn = ShapeSchema.POINT;

    UnusedColumns(Columns columns, Set<Integer> geometries, boolean keep) {
        this.geometries = geometries;
        this.columns = columns;
        this.keep = keep;
        var taken = new HashSet<String>();
        for (String name : columns.header().texts()) {
            String key = name;
            while (key.isEmpty() || !taken.add(key)) {
                key = (key + " column " + (keys.size() + 1)).strip();
            }
            keys.add(key);
        }
    }

    /** The same columns, with no row seen. */
    UnusedColumns fork() {
        return new UnusedColumns(columns, geometries, keep);
    }

    /** Whether it has seen all that the other has. */
    boolean includes(UnusedColumns other) {
        return suspects.entrySet().containsAll(other.suspects.entrySet());
    }

    /** The row's other cells as a JSON object of strings, or null if there are none or they are not kept. */
    @Nullable
    String take(Row row, @Nullable ShapeSchema schema) {
        Leftover leftover = leftover(schema);
        if (!leftover.watched.isEmpty()
                && leftover.watched.entrySet().removeIf(entry -> confirm(row, entry.getKey(), entry.getValue()))
                && schema != null) {
            suspectedIn = schema;
        }
        int[] unused = leftover.columns;
        if (keep) {
            return json(row, unused);
        }
        for (int i = 0; schema == ShapeSchema.POINT && i < unused.length && unused[i] < row.size(); i++) {
            if (!besidePoints.get(unused[i]) && row.has(unused[i]) && !Double.isNaN(row.numberOrNaN(unused[i]))) {
                besidePoints.set(unused[i]);
            }
        }
        return null;
    }

    private Leftover leftover(@Nullable ShapeSchema schema) {
        int index = schema == null ? bySchema.length - 1 : schema.ordinal();
        Leftover leftover = bySchema[index];
        if (leftover == null) {
            leftover = schema != null
                    ? watching(schema)
                    : new Leftover(columns.used(columns.has(Role.GEOMETRY) ? 0 : columns.geometry()), keys.size());
            for (int column : leftover.columns) {
                if (geometries.contains(column)) {
                    leftover.watched.put(column, Role.GEOMETRY);
                }
            }
            bySchema[index] = leftover;
        }
        return leftover;
    }

    private Leftover watching(ShapeSchema schema) {
        var leftover = new Leftover(columns.used(schema.allowed()), keys.size());
        leftover.watched.putAll(suspects(columns, leftover.columns, schema));
        return leftover;
    }

    /** The columns that could change a shape of that schema, whatever they hold. */
    Set<Integer> watchedIn(ShapeSchema schema) {
        return watching(schema).watched.keySet();
    }

    private boolean confirm(Row row, int column, Role role) {
        String cell = row.text(column);
        boolean matters = role.equals(Role.GEOMETRY)
                ? WellKnownGeometry.isIn(cell)
                : isNonZero(cell) && MEASURE.matcher(cell).lookingAt();
        if (matters && suspects.size() < MAX_SUSPECTS) {
            suspects.put(column, role);
        }
        return matters;
    }

    static boolean isNonZero(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (Character.digit(cell.charAt(i), 10) > 0) {
                return true;
            }
        }
        return false;
    }

    private @Nullable String json(Row row, int[] unused) {
        var cells = new LinkedHashMap<String, String>();
        for (int i = 0; i < unused.length && unused[i] < row.size(); i++) {
            if (row.has(unused[i])) {
                cells.put(keys.get(unused[i]), JsonStrings.quoted(row.text(unused[i])));
            }
        }
        return cells.isEmpty() ? null : JsonStrings.object(cells);
    }

    /** What to ask about the columns that could change the shapes. */
    Optional<Violation> ambiguity(Options options) {
        return suspects.isEmpty()
                ? Optional.empty()
                : Optional.of(columns.header()
                        .violation(suspects.firstKey(), question(columns, suspects, suspectedIn, options)));
    }

    /** The warning for numbers that may have been meant as the sizes of what were read as points. */
    Optional<String> warning(TagReader tags) {
        List<String> names = besidePoints.stream()
                .filter(column -> !tags.sources().includes(column)
                        && !columns.header().names().get(column).ignored())
                .mapToObj(keys::get)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("The rows were read as points, without the numbers in " + Quote.all(names)
                        + ". If those give a size, map them with columns; if not, type=point says so.");
    }

    /** Those of the unused columns that could change a shape of that schema, with the roles that they would have. */
    static Map<Integer, Role> suspects(Columns columns, int[] unused, ShapeSchema schema) {
        var suspects = new TreeMap<Integer, Role>();
        for (int column : unused) {
            Role role = suspectedRole(columns.header().names().get(column), schema);
            if (role != null && !isSettled(role, schema, columns.stated())) {
                suspects.put(column, role);
            }
        }
        int available = suspects.values().stream().mapToInt(Role::fields).reduce(columns.geometry(), (a, b) -> a | b);
        suspects.values()
                .removeIf(role -> role.fields() != 0
                        && !isAngle(role)
                        && Role.SCHEMAS.stream()
                                .noneMatch(other ->
                                        (other.required() & role.fields()) != 0 && other.isCompleteIn(available)));
        return suspects;
    }

    /** A caller who has mapped a field, or the whole of a description, has chosen its columns. */
    private static boolean isSettled(Role role, ShapeSchema schema, int stated) {
        return (role.fields() & stated) != 0
                || (!isAngle(role) && schema != ShapeSchema.POINT && schema.isCompleteIn(stated));
    }

    private static boolean isAngle(Role role) {
        return role.fields() == ShapeField.ANGLE_DEGREES.bit();
    }

    /**
     * The role that the column might have had in a row of that schema; null if it has a field's own name, and another
     * schema was just preferred.
     */
    private static @Nullable Role suspectedRole(Header.Name name, ShapeSchema schema) {
        List<String> words = Stream.of(ColumnInference.WORD_BREAK.split(name.word() + " " + name.unit()))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        if ((name.field() != null && name.field() != ShapeField.ANGLE_DEGREES)
                || !Collections.disjoint(words, OTHER_SUBJECTS)) {
            return null;
        }
        if (name.field() != null || !Collections.disjoint(words, ANGLES)) {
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

    /** One question for all such columns, whose remedies include what the options already say. */
    static String question(Columns columns, Map<Integer, Role> suspects, ShapeSchema schema, Options options) {
        Header header = columns.header();
        List<String> names = suspects.keySet().stream().map(header::label).toList();
        String ignored = Stream.concat(Stream.ofNullable(options.find(FileOptions.IGNORE_COLUMNS)), names.stream())
                .map(Ambiguities::typed)
                .collect(Collectors.joining(","));
        String use = suspects.entrySet().stream()
                .filter(suspect -> suspect.getValue().equals(Role.GEOMETRY))
                .map(suspect -> geometryChoice(header, suspect.getKey()))
                .findFirst()
                .orElseGet(() -> mapping(columns, suspects, schema, options));
        String them = names.size() == 1 ? "it" : "them";
        return (names.size() == 1 ? "The column " : "The columns ") + Quote.all(names)
                + " could change the shapes. Add " + use + " to use " + them + ", or ignoreColumns="
                + ignored.replace("%2C", ",") + " to go without " + them + ".";
    }

    private static String geometryChoice(Header header, int column) {
        String name = header.typed(column);
        return (name.equals(String.valueOf(column + 1)) ? "columns=geometry:" : "geometryColumn=") + name;
    }

    private static String mapping(Columns columns, Map<Integer, Role> suspects, ShapeSchema schema, Options options) {
        var pairs = new ArrayList<String>();
        if (options.has(TableOptions.COLUMNS)) {
            pairs.add(Ambiguities.typed(options.get(TableOptions.COLUMNS))
                    .replace("%2C", ",")
                    .replace("%3A", ":"));
        }
        var seen = new HashSet<Integer>();
        suspects.forEach((column, role) -> {
            if (role.isVertex() || seen.add(role.fields())) {
                pairs.add(role.label() + ":" + columns.header().typed(column));
            }
        });
        String note = suspects.values().stream().anyMatch(role -> role.isVertex() && role.fields() == 0)
                ? " and type=polygon"
                : "";
        if (suspects.values().stream().anyMatch(UnusedColumns::isAngle)) {
            String centre = schema == ShapeSchema.BOX_BY_CENTER
                    ? ""
                    : ", and a box turns about its centerX and centerY, so the file must have those";
            note = " (the unit is angleDegrees or angleRadians" + centre + ")";
            if (schema == ShapeSchema.BOX && !columns.has(Role.BBOX)) {
                pairs.add("centerX:" + columns.header().typed(columns.of(ShapeField.X)));
                pairs.add("centerY:" + columns.header().typed(columns.of(ShapeField.Y)));
            }
        }
        return "columns=" + String.join(",", pairs) + note;
    }
}
