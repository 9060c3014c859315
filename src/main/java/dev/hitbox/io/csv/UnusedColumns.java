package dev.hitbox.io.csv;

import dev.hitbox.error.Quote;
import dev.hitbox.io.JsonStrings;
import dev.hitbox.io.Names;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells that are no part of a shape: kept as its data, or else named in a warning. */
final class UnusedColumns {
    private static final int TAGS =
            ShapeField.TYPE.bit() | ShapeField.ID.bit() | ShapeField.LAYER.bit() | ShapeField.GROUP.bit();

    private final Columns columns;
    private final boolean keep;
    private final List<String> keys = new ArrayList<>();
    private final Map<ShapeSchema, int[]> bySchema = new EnumMap<>(ShapeSchema.class);
    private final boolean[] ignored;

    UnusedColumns(Columns columns, boolean keep) {
        this.columns = columns;
        this.keep = keep;
        this.ignored = new boolean[columns.size()];
        var taken = new HashSet<String>();
        for (int i = 0; i < columns.size(); i++) {
            String key = columns.name(i);
            while (key.isEmpty() || !taken.add(key)) {
                key = (key + " column " + (i + 1)).strip();
            }
            keys.add(key);
        }
    }

    /** The row's other cells as a JSON object of strings, or null if there are none or they are not kept. */
    @Nullable
    String take(Row row, ShapeSchema schema) {
        int[] others = bySchema.get(schema);
        if (others == null) {
            others = outside(schema);
            bySchema.put(schema, others);
        }
        if (keep) {
            return json(row, others);
        }
        for (int i = 0; i < others.length && others[i] < row.size(); i++) {
            ignored[others[i]] |= row.has(others[i]);
        }
        return null;
    }

    private int[] outside(ShapeSchema schema) {
        List<Integer> used =
                ShapeField.in(schema.allowed() | TAGS).stream().map(columns::of).toList();
        return IntStream.range(0, columns.size()).filter(i -> !used.contains(i)).toArray();
    }

    private @Nullable String json(Row row, int[] others) {
        var cells = new LinkedHashMap<String, String>();
        for (int i = 0; i < others.length && others[i] < row.size(); i++) {
            if (row.has(others[i])) {
                cells.put(keys.get(others[i]), JsonStrings.quoted(row.text(others[i])));
            }
        }
        return cells.isEmpty() ? null : JsonStrings.object(cells);
    }

    Optional<String> warning() {
        return keep ? misspeltSize() : ignoredColumns();
    }

    /** A misspelt size would turn circles or boxes into points in silence. */
    private Optional<String> misspeltSize() {
        return Stream.of(ShapeField.RADIUS, ShapeField.WIDTH)
                .filter(size -> bySchema.containsKey(ShapeSchema.POINT) && columns.of(size) == Columns.ABSENT)
                .flatMap(size -> keys.stream()
                        .filter(key -> Names.isMisspelling(key, size.label()))
                        .map(key -> "The column " + Quote.of(key) + " went into data, and the rows are points."
                                + " Did you mean '" + size.label() + "'?"))
                .findFirst();
    }

    private Optional<String> ignoredColumns() {
        List<String> names = IntStream.range(0, ignored.length)
                .filter(i -> ignored[i])
                .mapToObj(keys::get)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of("Ignored columns: " + Quote.all(names) + ".");
    }
}
