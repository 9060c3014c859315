package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.JsonStrings;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.table.RowGeometry.NumberLists;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** The start of a point in WKT, or in WKB of either byte order. */
    private static final Pattern POINT =
            Pattern.compile("(?i)(?:SRID=\\d+;|\\\\x|0x)?\\s*(?:POINT|01(?:0100|E903)|00..000001)");

    /** Matches a name's words, joined by spaces. Those with other meanings too must stand alone, or have a unit. */
    private static final Pattern ANGLE = Pattern.compile(
            "(?:.* )?(?:angle|theta|θ|phi|yaw|heading|bearing|azimuth|rotation|rot|orientation)\\d?(?: .*)?"
                    + "|(?:ang|rotate|hdg|rz|euler ?z)(?: .*)?|(?:(?:psi|alpha|direction|dir) )?(?:deg|degrees?|°|rad|radians?)");

    /** The third size of a solid, whose footprint is its length by its width, or its width by its depth. */
    private static final Role LENGTH = new Role("width", ShapeField.WIDTH.bit() | ShapeField.HEIGHT.bit());

    private static final int RADIUS_AND_ANGLE = ShapeField.RADIUS.bit() | ShapeField.ANGLE_DEGREES.bit();

    /** The fields in which a 0 stands for no value, as it does not in a position. */
    private static final int ZERO_IS_NONE = RADIUS_AND_ANGLE | LENGTH.fields();

    /** The relative difference up to which two descriptions are of the same box. */
    private static final double SAME = 1e-6;

    /** These have a size or an x and y of their own. */
    private static final Pattern OTHER_SUBJECT =
            Pattern.compile("image|img?|page|frame|canvas|video|stroke|v|vel|velocity|speed|acc|acceleration");

    private static final Map<String, String> ABBREVIATIONS = Map.of(
            "bx", "x", "by", "y", "bw", "w", "bh", "h", "xc", "cx", "yc", "cy", "xsize", "w", "sizex", "w", "ysize",
            "h", "sizey", "h");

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
    private final Budget budget;
    private final List<String> keys = new ArrayList<>();

    /** The last is for rows that have no schema. */
    private final @Nullable Leftover[] bySchema = new Leftover[ShapeSchema.values().length + 1];

    /** The columns that could hold the whole shape, as WKT or WKB. */
    private final Set<Integer> geometries;

    /** The columns with numbers in rows that were read as points. */
    private final BitSet besidePoints = new BitSet();

    private final SortedMap<Integer, Role> suspects = new TreeMap<>();
    private ShapeSchema suspectedIn = ShapeSchema.POINT;

    UnusedColumns(Columns columns, Set<Integer> geometries, boolean keep, Budget budget) {
        this.budget = budget;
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

    /**
     * The row's other cells as a JSON object of strings, or null if there are none or they are not kept.
     *
     * @param shape the row's own, or the empty shape if it is not built yet
     */
    @Nullable
    String take(Row row, @Nullable ShapeSchema schema, Shape shape) {
        Leftover leftover = leftover(schema);
        if (!leftover.watched.isEmpty()
                && leftover.watched.entrySet().removeIf(entry -> confirm(row, entry.getKey(), entry.getValue(), shape))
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
            leftover = watching(schema);
            bySchema[index] = leftover;
        }
        return leftover;
    }

    private Leftover watching(@Nullable ShapeSchema schema) {
        boolean wellKnown = columns.has(Role.GEOMETRY);
        int fields = schema != null ? schema.allowed() : wellKnown ? 0 : columns.geometry();
        var leftover = new Leftover(columns.used(fields | (columns.stated() & RADIUS_AND_ANGLE)), keys.size());
        if (schema != null) {
            leftover.watched.putAll(suspects(columns, leftover.columns, schema));
        }
        boolean mayLackRadius = schema == null && wellKnown && columns.stated() == 0;
        for (int column : leftover.columns) {
            if (geometries.contains(column)) {
                leftover.watched.put(column, Role.GEOMETRY);
            } else if (mayLackRadius && isRadius(columns.header().names().get(column))) {
                leftover.watched.put(column, Role.of(ShapeField.RADIUS));
            }
        }
        return leftover;
    }

    /** The columns that could change a shape of that schema, whatever they hold. */
    Set<Integer> watchedIn(ShapeSchema schema) {
        return watching(schema).watched.keySet();
    }

    private boolean confirm(Row row, int column, Role role, Shape shape) {
        boolean matters = row.has(column) && changes(row, column, role, shape);
        if (matters && suspects.size() < MAX_SUSPECTS) {
            suspects.put(column, role);
        }
        return matters;
    }

    /** Whether the cell, in that role, would give the row another shape. */
    private boolean changes(Row row, int column, Role role, Shape shape) {
        String cell = row.text(column);
        if (role.equals(Role.GEOMETRY)) {
            return WellKnownGeometry.isIn(cell) && !(shape instanceof Aabb box && outlines(cell, box));
        }
        if (columns.has(Role.GEOMETRY)
                && !POINT.matcher(row.text(columns.of(Role.GEOMETRY))).lookingAt()) {
            return false;
        }
        if (role.isBoxCell() && shape instanceof Aabb box && NumberLists.isBox(cell)) {
            double[] n = NumberLists.box(row, column);
            return !isSame(box, new Bounds(n[0], n[1], n[2], n[3]))
                    && !isSame(box, new Bounds(n[0], n[1], n[0] + n[2], n[1] + n[3]));
        }
        boolean repeats = !shape.isEmpty()
                && role.fields() != 0
                && !role.equals(Role.DIAMETER)
                && !isAngle(role)
                && ShapeField.in(role.fields()).stream().allMatch(field -> row.holds(columns.of(field), cell));
        return !repeats && isMeasure(cell) && (isNonZero(cell) || (role.fields() & ZERO_IS_NONE) == 0);
    }

    /** Whether a cell of WKT or WKB is just that box. */
    private boolean outlines(String cell, Aabb box) {
        try {
            Shape other = WellKnownGeometry.read(cell, budget);
            return isSame(box, other.bounds()) && Math.abs(other.area() - box.area()) <= SAME * box.area();
        } catch (InvalidInputException e) {
            return false;
        }
    }

    private static boolean isSame(Aabb box, Bounds other) {
        Bounds own = box.bounds();
        double margin = SAME * own.diagonal();
        return own.grown(margin).contains(other) && other.grown(margin).contains(own);
    }

    static boolean isMeasure(String cell) {
        return MEASURE.matcher(cell).lookingAt();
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
    private static Map<Integer, Role> suspects(Columns columns, int[] unused, ShapeSchema schema) {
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
                        && !isAngle(role)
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
                || (!isAngle(role) && schema != ShapeSchema.POINT && schema.isCompleteIn(stated));
    }

    static boolean isAngle(Role role) {
        return role.fields() == ShapeField.ANGLE_DEGREES.bit();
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

    /** One question for all such columns, whose remedies include what the options already say. */
    private static String question(Columns columns, Map<Integer, Role> suspects, ShapeSchema schema, Options options) {
        Header header = columns.header();
        List<String> names = suspects.keySet().stream().map(header::label).toList();
        // An angle beside an upright box's own position, as in ImageJ's tables, is that of something else.
        boolean turns = schema.type() == ShapeType.AABB
                && suspects.values().stream()
                        .noneMatch(role -> role.fields() == ShapeField.X.bit() || role.fields() == ShapeField.Y.bit());
        var usable = new TreeMap<>(suspects);
        usable.values().removeIf(role -> isAngle(role) && !turns);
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
        return question(names, usable.isEmpty() ? null : use, options);
    }

    /** The option that uses the columns is null if there is none. */
    static String question(List<String> names, @Nullable String use, Options options) {
        String them = names.size() == 1 ? "it" : "them";
        return (names.size() == 1 ? "The column " : "The columns ") + Quote.all(names) + " could change the shapes"
                + (use == null ? ", but only a box can be turned. Add " : ". Add " + use + " to use " + them + ", or ")
                + ignoring(names, options) + " to go without " + them + ".";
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
            if (role.equals(LENGTH) && seen.add(ShapeField.HEIGHT.bit())) {
                pairs.add("height:" + columns.header().typed(columns.of(ShapeField.WIDTH)));
            }
        });
        String note = suspects.values().stream().anyMatch(role -> role.isVertex() && role.fields() == 0)
                ? " and type=polygon"
                : "";
        if (suspects.values().stream().anyMatch(UnusedColumns::isAngle)) {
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
