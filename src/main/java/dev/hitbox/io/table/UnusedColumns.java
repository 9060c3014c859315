package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.json.JsonText;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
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
import org.jspecify.annotations.Nullable;

/** The cells that are no part of a shape: kept as its data, and watched for what could change it. */
@SuppressWarnings("EnumOrdinal") // A lookup for every row.
final class UnusedColumns {
    /** The most that one refusal names. */
    private static final int MAX_SUSPECTS = 100;

    /** The start of a point in WKT, or in WKB of either byte order. */
    private static final Pattern POINT =
            Pattern.compile("(?i)(?:SRID=\\d+;|\\\\x|0x)?\\s*(?:POINT|01(?:0100|E903)|00..000001)");

    private static final int RADIUS_AND_ANGLE = ShapeField.RADIUS.bit() | ShapeField.ANGLE_DEGREES.bit();

    /** The fields in which a 0 stands for no value, as it does not in a position. */
    private static final int ZERO_IS_NONE = RADIUS_AND_ANGLE | SuspectNames.LENGTH.fields();

    /** The relative difference up to which two descriptions are of the same box. */
    private static final double SAME = 1e-6;

    /**
     * The columns that rows of one schema leave unused.
     *
     * @param watched those that could change such a shape, until a row shows that they would
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Leftover(int[] columns, Map<Integer, Role> watched) {}

    private final TableContext table;
    private final Columns columns;
    private final boolean keep;
    private final List<String> keys = new ArrayList<>();

    /** The last is for rows that have no schema. */
    private final @Nullable Leftover[] bySchema = new Leftover[ShapeSchema.values().length + 1];

    /** Whether the caller or the file has said where the shapes come from, so that no other geometry could be meant. */
    private final boolean chosen;

    /** The columns that could hold the whole shape, as WKT or WKB. */
    private final Set<Integer> geometries;

    /** The columns with numbers in rows that were read as points, and those that may yet show some. */
    private final BitSet besidePoints = new BitSet();

    private final BitSet unseenNumbers = new BitSet();

    private final SortedMap<Integer, Role> suspects = new TreeMap<>();
    private ShapeSchema suspectedIn = ShapeSchema.POINT;

    /** Sorts a table's unbound columns. {@code primary} is as in {@link TableReader.TablePreview}. */
    UnusedColumns(TableContext table, Sample sample, int primary) {
        this.table = table;
        columns = table.columns();
        keep = table.sink().keepsData();
        chosen = isChosen(primary);
        geometries = IntStream.range(0, columns.header().size())
                .filter(this::mayHoldGeometry)
                .filter(column -> column == primary
                        || ColumnInference.isNamedLikeGeometry(
                                columns.header().names().get(column))
                        || sample.values(column).stream().anyMatch(WellKnownGeometry::isIn))
                .boxed()
                .collect(Collectors.toSet());
        var taken = new HashSet<String>();
        for (String name : columns.header().texts()) {
            String key = name;
            while (key.isEmpty() || !taken.add(key)) {
                key = (key + " column " + (keys.size() + 1)).strip();
            }
            keys.add(key);
        }
    }

    private boolean isChosen(int primary) {
        return columns.has(Role.GEOMETRY)
                ? columns.isStated(Role.GEOMETRY)
                        || ColumnInference.isPreferredGeometry(columns.header(), columns.of(Role.GEOMETRY), primary)
                : table.options().declines(Role.GEOMETRY)
                        || Role.SCHEMAS.stream().anyMatch(schema -> schema.isCompleteIn(columns.stated()));
    }

    boolean mayHoldGeometry(int column) {
        return !chosen && !columns.header().names().get(column).ignored();
    }

    Set<Integer> geometries() {
        return geometries;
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
        for (int i = unseenNumbers.nextSetBit(0);
                i >= 0 && i < row.size() && schema == ShapeSchema.POINT;
                i = unseenNumbers.nextSetBit(i + 1)) {
            if (!row.isMissing(i)) {
                unseenNumbers.clear(i);
                besidePoints.set(i, !Double.isNaN(row.numberOrNaN(i)));
            }
        }
        return keep ? json(row, leftover.columns) : null;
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
        BitSet unused = columns.used(fields | (columns.stated() & RADIUS_AND_ANGLE));
        unused.flip(0, keys.size());
        var leftover = new Leftover(unused.stream().toArray(), new TreeMap<>());
        if (schema != null) {
            leftover.watched.putAll(SuspectNames.suspects(columns, leftover.columns, schema));
        }
        boolean mayLackRadius = schema == null && wellKnown && columns.stated() == 0;
        for (int column : leftover.columns) {
            if (geometries.contains(column)) {
                leftover.watched.put(column, Role.GEOMETRY);
            } else if (mayLackRadius
                    && SuspectNames.isRadius(columns.header().names().get(column))) {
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
                && !role.isAngle()
                && ShapeField.in(role.fields()).stream().allMatch(field -> row.holds(columns.of(field), cell));
        return !repeats && Sample.isMeasure(cell) && (Sample.isNonZero(cell) || (role.fields() & ZERO_IS_NONE) == 0);
    }

    /** Whether a cell of WKT or WKB is just that box. */
    private boolean outlines(String cell, Aabb box) {
        try {
            Shape other = WellKnownGeometry.read(cell, table.budget());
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

    private @Nullable String json(Row row, int[] unused) {
        var cells = new LinkedHashMap<String, String>();
        for (int i = 0; i < unused.length && unused[i] < row.size(); i++) {
            if (row.has(unused[i])) {
                cells.put(keys.get(unused[i]), JsonText.quoted(row.text(unused[i])));
            }
        }
        return cells.isEmpty() ? null : JsonText.object(cells);
    }

    /** Asks about the columns that could change the shapes. */
    void check() {
        if (!suspects.isEmpty()) {
            table.ask(
                    suspects.firstKey(),
                    Remedies.ofColumns(
                            columns, suspects, suspectedIn, table.request().options()));
        }
    }

    /** Watches the columns that hold nothing but numbers in the sample, in case the rows are read as points. */
    void watchForSizes(Sample sample, TagReader tags) {
        BitSet used = columns.used(ShapeSchema.POINT.required() | columns.optional());
        IntStream.range(0, keys.size())
                .filter(column -> !used.get(column) && !tags.sources().includes(column))
                .filter(column -> !columns.header().names().get(column).ignored() && sample.holdsOnlyNumbers(column))
                .forEach(unseenNumbers::set);
    }

    /** Whether a row of points may still add to the {@link #warning}. */
    boolean awaitsNumbers() {
        return !unseenNumbers.isEmpty();
    }

    /** For the numbers that may have been meant as the sizes of what were read as points. */
    Optional<String> warning() {
        return besidePoints.isEmpty()
                ? Optional.empty()
                : Optional.of("The rows were read as points, without the numbers in "
                        + Quote.all(besidePoints.stream().mapToObj(keys::get).toList())
                        + ". If those give a size, map them with columns; if not, type=point says so.");
    }
}
