package dev.hitbox.io.table;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables for formats whose cells hold one plain value: a vector becomes two columns, and a region WKT. */
public final class FlatTables {
    private FlatTables() {}

    /** The result has only integers, numbers, flags and texts, and values that are not text. */
    public static Table of(Table table) {
        return new Table(
                table.rows(),
                table.columns().stream().flatMap(FlatTables::flatten).toList());
    }

    private static Stream<Column> flatten(Column column) {
        if (column instanceof Column.Vectors vectors) {
            return Stream.of(
                    new Column.Numbers(column.name() + "X", vectors.x()),
                    new Column.Numbers(column.name() + "Y", vectors.y()));
        }
        if (column instanceof Column.Regions regions) {
            return Stream.of(
                    new Column.Texts(column.name(), row -> wkt(regions.values().apply(row))));
        }
        if (column instanceof Column.Values values && values.type() == Attributes.Type.TEXT) {
            return Stream.of(
                    new Column.Texts(column.name(), row -> text(values.values().apply(row))));
        }
        return Stream.of(column);
    }

    /** One of a column's {@linkplain Column.Values values}, as in JSON but without quotes. */
    public static @Nullable String text(@Nullable Object value) {
        return value instanceof Double number ? NumberText.text(number) : Objects.toString(value, null);
    }

    /** JTS's writer rounds to 16 decimals, where every other number in an answer reads back exactly. */
    private static String wkt(Shape region) {
        if (!(region instanceof Compound compound)) {
            return "POLYGON " + rings(region);
        }
        var text = new StringJoiner(", ", "MULTIPOLYGON (", ")").setEmptyValue("POLYGON EMPTY");
        compound.placedParts().forEach(part -> text.add(rings(part)));
        return text.toString();
    }

    private static String rings(Shape polygon) {
        var text = new StringJoiner(", ", "(", ")").add(ring(polygon.vertices()));
        polygon.holes().forEach(hole -> text.add(ring(hole)));
        return text.toString();
    }

    private static String ring(Points ring) {
        var text = new StringJoiner(", ", "(", ")");
        for (int i = 0; i <= ring.size(); i++) {
            text.add(NumberText.text(ring.x(i % ring.size())) + " " + NumberText.text(ring.y(i % ring.size())));
        }
        return text.toString();
    }
}
