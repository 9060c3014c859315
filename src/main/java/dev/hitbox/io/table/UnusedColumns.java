package dev.hitbox.io.table;

import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.io.JsonStrings;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.wkt.WellKnownGeometry;
import dev.hitbox.option.Options;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells that are no part of a shape: kept as its data, and watched for what could change it. */
@SuppressWarnings("EnumOrdinal") // A lookup for every row.
final class UnusedColumns {
    /** The start of a number or a list of them, which may have a unit. */
    private static final Pattern MEASURE = Pattern.compile("[-+−.,(\\[\\s]*+\\p{Nd}");

    /** The most that one refusal names. */
    private static final int MAX_SUSPECTS = 100;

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
        leftover.watched.putAll(ColumnAdvice.suspects(columns, leftover.columns, schema));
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
                        .violation(
                                suspects.firstKey(), ColumnAdvice.question(columns, suspects, suspectedIn, options)));
    }

    /** The warning for numbers that may have been meant as the sizes of what were read as points. */
    Optional<String> warning(RowTags tags) {
        List<String> names = besidePoints.stream()
                .filter(column -> !tags.reads(column)
                        && !columns.header().names().get(column).ignored())
                .mapToObj(keys::get)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("The rows were read as points, without the numbers in " + Quote.all(names)
                        + ". If those give a size, map them with columns; if not, type=point says so.");
    }
}
