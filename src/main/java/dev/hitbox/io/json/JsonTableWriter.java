package dev.hitbox.io.json;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.util.List;
import java.util.function.IntConsumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

/** Writes a table as a list of objects, one for each row. A text that is null is left out. */
public final class JsonTableWriter {
    private JsonTableWriter() {}

    public static void write(JsonOut out, String name, Table table) {
        List<IntConsumer> members =
                table.columns().stream().map(column -> member(out, column)).toList();
        JsonGenerator json = out.generator();
        json.writeArrayPropertyStart(name);
        for (int row = 0; row < table.rows(); row++) {
            json.writeStartObject();
            for (IntConsumer member : members) {
                member.accept(row);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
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
            return row -> out.vector(
                    column.name(),
                    new Vec(vectors.x().applyAsDouble(row), vectors.y().applyAsDouble(row)));
        }
        var regions = (Column.Regions) column;
        return row -> out.object(
                column.name(),
                () -> ShapeWriter.write(out, TaggedShape.of(regions.values().apply(row))));
    }
}
