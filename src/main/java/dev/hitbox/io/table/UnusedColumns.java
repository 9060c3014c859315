package dev.hitbox.io.table;

import dev.hitbox.error.Quote;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.value.JsonStrings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells that are no part of a shape: kept as its data or else named in a warning, and watched for geometry. */
@SuppressWarnings("EnumOrdinal") // A lookup for every row.
final class UnusedColumns {
    /** The start of a number or a list of them, which may have a unit. */
    private static final Pattern MEASURE = Pattern.compile("[-+−.,(\\[\\s]*+\\p{Nd}");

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

    private final BitSet filled = new BitSet();
    private final Map<Integer, Role> suspects = new TreeMap<>();

    UnusedColumns(Columns columns, boolean keep) {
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
        return new UnusedColumns(columns, keep);
    }

    /** Whether it has seen all that the other has. */
    boolean includes(UnusedColumns other) {
        return other.filled.stream().allMatch(filled::get)
                && suspects.entrySet().containsAll(other.suspects.entrySet());
    }

    /** The row's other cells as a JSON object of strings, or null if there are none or they are not kept. */
    @Nullable
    String take(Row row, @Nullable ShapeSchema schema) {
        Leftover leftover = leftover(schema);
        if (!leftover.watched.isEmpty()) {
            leftover.watched.entrySet().removeIf(entry -> confirm(row, entry.getKey(), entry.getValue()));
        }
        int[] unused = leftover.columns;
        if (keep) {
            return json(row, unused);
        }
        for (int i = 0; i < unused.length && unused[i] < row.size(); i++) {
            if (!filled.get(unused[i]) && row.has(unused[i])) {
                filled.set(unused[i]);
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
            bySchema[index] = leftover;
        }
        return leftover;
    }

    private Leftover watching(ShapeSchema schema) {
        var leftover = new Leftover(columns.used(schema.allowed()), keys.size());
        for (int column : leftover.columns) {
            Role role = ColumnAdvice.suspectedRole(columns.header().names().get(column), schema);
            if (role != null && !isSettled(role, schema)) {
                leftover.watched.put(column, role);
            }
        }
        return leftover;
    }

    /** A caller who has mapped a field, or the whole of a description, has chosen its columns. */
    private boolean isSettled(Role role, ShapeSchema schema) {
        boolean isAngle = role.fields() == ShapeField.ANGLE_DEGREES.bit();
        return (role.fields() & columns.stated()) != 0
                || (!isAngle && schema != ShapeSchema.POINT && schema.isCompleteIn(columns.stated()));
    }

    private boolean confirm(Row row, int column, Role role) {
        String cell = row.text(column);
        boolean matters = isNonZero(cell) && MEASURE.matcher(cell).lookingAt();
        if (matters) {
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

    /** The warning for columns that could change the shapes. */
    Optional<String> advice() {
        var named = new LinkedHashMap<String, Role>();
        suspects.forEach((column, role) -> named.put(keys.get(column), role));
        return named.isEmpty() ? Optional.empty() : Optional.of(ColumnAdvice.warning(named));
    }

    /** The warning for the rest, but for a column that gave the score. */
    Optional<String> ignored(int scoreColumn) {
        List<String> names = filled.stream()
                .filter(column -> column != scoreColumn && !suspects.containsKey(column))
                .mapToObj(keys::get)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of("Ignored columns: " + Quote.all(names) + ".");
    }
}
