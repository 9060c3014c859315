package dev.hitbox.io.json;

import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

/** Writes a table as a list of objects, one for each row. A value that is null is left out. */
public final class JsonTableWriter {
    private JsonTableWriter() {}

    public static void write(JsonOut out, String name, Table table) {
        out.objects(name, 0, table.rows(), members(out, table.columns()));
    }

    /** Writes a row's values in these columns, as members of the current object. */
    public static IntConsumer members(JsonOut out, List<Column> columns) {
        IntConsumer[] members =
                columns.stream().map(column -> member(out, column)).toArray(IntConsumer[]::new);
        return row -> {
            for (IntConsumer member : members) {
                member.accept(row);
            }
        };
    }

    private static IntConsumer member(JsonOut out, Column column) {
        JsonGenerator json = out.generator();
        var key = new SerializedString(column.name());
        if (column instanceof Column.Integers integers) {
            return row -> json.writeName(key).writeNumber(integers.values().applyAsLong(row));
        }
        if (column instanceof Column.Numbers numbers) {
            return row -> {
                json.writeName(key);
                out.number(numbers.values().applyAsDouble(row));
            };
        }
        if (column instanceof Column.Flags flags) {
            return row -> json.writeName(key).writeBoolean(flags.values().test(row));
        }
        if (column instanceof Column.Texts texts) {
            return row -> out.text(column.name(), texts.values().apply(row));
        }
        if (column instanceof Column.Vectors vectors) {
            return row -> out.vector(column.name(), vectors.at(row));
        }
        if (column instanceof Column.Values values) {
            return row -> value(out, column.name(), values.values().apply(row));
        }
        var regions = (Column.Regions) column;
        return row -> out.object(
                column.name(),
                () -> ShapeWriter.write(out, TaggedShape.of(regions.values().apply(row))));
    }

    private static void value(JsonOut out, String name, @Nullable Object value) {
        if (value instanceof String text) {
            out.text(name, text);
        } else if (value instanceof Double number) {
            out.number(name, number);
        } else if (value != null) {
            out.generator().writeName(name).writeRawValue(value.toString());
        }
    }
}
