package dev.hitbox.io.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.hitbox.query.table.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;

/** One column of an answer in Arrow's layout, filled for one record batch after another. */
final class ColumnBuffers {
    private final Column column;

    /** Flags, or which texts are not null. */
    private final BitSet bits = new BitSet();

    private ByteBuffer offsets = allocate(64).putInt(0);
    private ByteBuffer data = allocate(64);
    private int rows;

    /** The column holds integers, numbers, flags or texts. */
    ColumnBuffers(Column column) {
        this.column = column;
    }

    /** Adds the column's field to a schema, and returns its offset. */
    int field(FlatBufferBuilder schema) {
        if (column instanceof Column.Integers) {
            return field(schema, Type.Int, Int.createInt(schema, Long.SIZE, true));
        }
        if (column instanceof Column.Numbers) {
            return field(schema, Type.FloatingPoint, FloatingPoint.createFloatingPoint(schema, Precision.DOUBLE));
        }
        if (column instanceof Column.Flags) {
            Bool.startBool(schema);
            return field(schema, Type.Bool, Bool.endBool(schema));
        }
        Utf8.startUtf8(schema);
        return field(schema, Type.Utf8, Utf8.endUtf8(schema));
    }

    private int field(FlatBufferBuilder schema, byte type, int details) {
        int name = schema.createString(column.name());
        int children = Field.createChildrenVector(schema, new int[0]);
        return Field.createField(schema, name, type == Type.Utf8, type, details, 0, children, 0);
    }

    /** Whether its values may be of any length: it is of texts, and not known to be all null. */
    boolean hasText() {
        return column instanceof Column.Texts texts && !texts.isAllNull();
    }

    /** About how much a row takes, apart from its text. */
    int fixedBytesPerRow() {
        return column instanceof Column.Texts || column instanceof Column.Flags ? 1 : 1 + Long.BYTES;
    }

    /** Appends the table's rows from {@code from} up to {@code to}, to a column that has no text. */
    void appendAll(int from, int to) {
        if (column instanceof Column.Integers integers) {
            data = withRoom(data, Long.BYTES * (to - from));
            for (int row = from; row < to; row++) {
                data.putLong(integers.values().applyAsLong(row));
            }
        } else if (column instanceof Column.Numbers numbers) {
            data = withRoom(data, Long.BYTES * (to - from));
            for (int row = from; row < to; row++) {
                // Adding 0 turns −0 into 0, as in the other formats.
                data.putDouble(numbers.values().applyAsDouble(row) + 0.0);
            }
        } else if (column instanceof Column.Flags flags) {
            for (int row = from; row < to; row++) {
                bits.set(rows + row - from, flags.values().test(row));
            }
        } else {
            // Every offset of a column of nulls is 0.
            offsets = withRoom(offsets, Integer.BYTES * (to - from)).put(new byte[Integer.BYTES * (to - from)]);
        }
        rows += to - from;
    }

    /** Appends a row to a column of text, and returns the length of its value. */
    int appendText(int row) {
        int before = data.position();
        String text = ((Column.Texts) column).values().apply(row);
        if (text != null) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            data = withRoom(data, utf8.length).put(utf8);
            bits.set(rows);
        }
        offsets = withRoom(offsets, Integer.BYTES).putInt(data.position());
        rows++;
        return data.position() - before;
    }

    int nullCount() {
        return column instanceof Column.Texts ? rows - bits.cardinality() : 0;
    }

    /** The validity bitmap and then the values. Each is filled up to its position. */
    List<ByteBuffer> buffers() {
        if (column instanceof Column.Texts) {
            return List.of(bitmap(), offsets, data);
        }
        return List.of(allocate(0), column instanceof Column.Flags ? bitmap() : data);
    }

    private ByteBuffer bitmap() {
        ByteBuffer bitmap = allocate((rows + 7) / 8).put(bits.toByteArray());
        return bitmap.position(bitmap.limit());
    }

    void clear() {
        bits.clear();
        offsets.clear().putInt(0);
        data.clear();
        rows = 0;
    }

    private static ByteBuffer withRoom(ByteBuffer buffer, int bytes) {
        return buffer.remaining() >= bytes
                ? buffer
                : allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
    }

    static ByteBuffer allocate(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
