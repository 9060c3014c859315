package dev.hitbox.query.table;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.scene.Attributes;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** A named, typed column of a {@link Table}. Its values are read by row, and are computed already. */
public sealed interface Column {
    String name();

    record Integers(@Override String name, IntToLongFunction values) implements Column {}

    record Numbers(@Override String name, IntToDoubleFunction values) implements Column {}

    record Flags(@Override String name, IntPredicate values) implements Column {}

    /**
     * Null where a row has no value.
     *
     * @param isAllNull whether that is known of every row, so that a writer need not ask for each
     */
    record Texts(@Override String name, IntFunction<@Nullable String> values, boolean isAllNull) implements Column {
        public Texts(String name, IntFunction<@Nullable String> values) {
            this(name, values, false);
        }
    }

    record Vectors(@Override String name, IntToDoubleFunction x, IntToDoubleFunction y) implements Column {
        public Vec at(int row) {
            return new Vec(x.applyAsDouble(row), y.applyAsDouble(row));
        }
    }

    /** Values that may be null, of the classes that {@link Attributes.Values} holds. Under text, they may be of several. */
    record Values(@Override String name, Attributes.Type type, IntFunction<@Nullable Object> values)
            implements Column {}

    /** Each row's place on a map, as points, chains and polygons. Only GeoJSON has it, as a table's last column. */
    record Geometries(@Override String name, IntFunction<List<Shape>> parts) implements Column {}

    /** Polygons, and compounds of them. */
    record Regions(@Override String name, IntFunction<Shape> values) implements Column {}
}
