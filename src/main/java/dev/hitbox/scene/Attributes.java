package dev.hitbox.scene;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The callers' own values for the shapes of a scene, in named columns: a table's cells, a feature's properties, or the
 * keys of {@code data}. Readers fill it while the scene is built; after that it is only read.
 */
public final class Attributes {
    /** The most names that are remembered for a message. */
    private static final int MAX_NAMES = 200;

    private static final int BYTES_PER_NAME = 160;
    private static final int BYTES_PER_ROW = 8;

    /** The narrowest type that holds all of a column's values. */
    public enum Type {
        BOOLEAN,
        INTEGER,
        NUMBER,
        TEXT;

        public Type with(@Nullable Type other) {
            boolean numeric = (this == INTEGER && other == NUMBER) || (this == NUMBER && other == INTEGER);
            return other == null || other == this ? this : numeric ? NUMBER : TEXT;
        }

        static Type of(Object value) {
            if (value instanceof Number) {
                return value instanceof Long ? INTEGER : NUMBER;
            }
            return value instanceof Boolean ? BOOLEAN : TEXT;
        }
    }

    /** A list, an object, or a number that no long or double holds, as JSON text. */
    public record Json(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** One attribute. Each value is a Boolean, Long, Double, String or {@link Json}; null where a shape has none. */
    public static final class Values {
        private final List<@Nullable Object> byRow = new ArrayList<>();
        private @Nullable Type type;

        public Type type() {
            return type == null ? Type.TEXT : type;
        }

        public @Nullable Object get(int row) {
            return row < byRow.size() ? byRow.get(row) : null;
        }
    }

    private final Map<String, Values> byName = new HashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    void note(String name, Reservation held) {
        if (names.size() < MAX_NAMES && names.add(name)) {
            held.add(BYTES_PER_NAME + Tags.bytes(name));
        }
    }

    void put(String name, int row, @Nullable Object value, Reservation held) {
        if (!byName.containsKey(name)) {
            held.add(BYTES_PER_NAME + Tags.bytes(name));
        }
        Values values = byName.computeIfAbsent(name, unused -> new Values());
        if (value != null) {
            held.add((long) BYTES_PER_ROW * Math.max(0, row + 1 - values.byRow.size())
                    + (value instanceof Number ? 24 : 16 + Tags.bytes(value.toString())));
            while (values.byRow.size() <= row) {
                values.byRow.add(null);
            }
            values.byRow.set(row, value);
            values.type = Type.of(value).with(values.type);
        }
    }

    /** Null if no shape has it, or it was not kept. */
    public @Nullable Values find(String name) {
        return byName.get(name);
    }

    /** A message for a name that no shape has, in which each name has a prefix. */
    public String unknown(String name, String prefix) {
        List<String> known = names.stream().map(one -> prefix + one).toList();
        return "No shape has the column, property or data key for " + Quote.of(prefix + name) + ". "
                + Names.of(known, List::of).guess(prefix + name)
                + (known.isEmpty() ? "That list has none." : "That list has " + Quote.all(known) + ".");
    }
}
