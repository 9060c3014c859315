package dev.hitbox.io.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.hitbox.io.FlatTables;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Attributes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;
import org.jspecify.annotations.Nullable;

/** Writes a table as an Arrow IPC stream, in record batches small enough that its memory does not grow with the table. */
public final class ArrowTableWriter {
    private static final int BATCH_BYTES = 1 << 17;

    /** Messages and buffers begin at multiples of this. */
    private static final int ALIGNMENT = 8;

    private final OutputStream stream;
    private final List<ColumnBuffers> columns;
    private final ColumnBuffers[] texts;
    private final ColumnBuffers[] others;
    private final int fixedBytesPerRow;

    private ArrowTableWriter(OutputStream stream, Table table) {
        this.stream = stream;
        this.columns =
                FlatTables.of(table).columns().stream().map(ColumnBuffers::new).toList();
        this.texts = columns.stream().filter(ColumnBuffers::hasText).toArray(ColumnBuffers[]::new);
        this.others = columns.stream().filter(column -> !column.hasText()).toArray(ColumnBuffers[]::new);
        this.fixedBytesPerRow =
                columns.stream().mapToInt(ColumnBuffers::fixedBytesPerRow).sum();
    }

    public static void write(OutputStream stream, Table table) {
        try {
            new ArrowTableWriter(stream, table).writeRows(table.rows());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeRows(int rows) throws IOException {
        writeSchema();
        for (int first = 0, end = 0; first < rows; first = end) {
            end = appendTexts(first, rows);
            for (ColumnBuffers column : others) {
                column.appendAll(first, end);
            }
            writeBatch(end - first);
        }
        writePrefix(0);
    }

    /** Only texts vary in length, so they decide at which row the batch ends. */
    private int appendTexts(int first, int rows) {
        int end = first;
        for (int bytes = 0; end < rows && bytes < BATCH_BYTES; end++) {
            bytes += fixedBytesPerRow;
            for (ColumnBuffers text : texts) {
                bytes += text.appendText(end);
            }
        }
        return end;
    }

    private void writeSchema() throws IOException {
        var metadata = new FlatBufferBuilder();
        int fields = Schema.createFieldsVector(
                metadata,
                columns.stream().mapToInt(column -> column.field(metadata)).toArray());
        writeMessage(metadata, MessageHeader.Schema, Schema.createSchema(metadata, Endianness.Little, fields, 0, 0), 0);
    }

    /** Flatbuffers builds its vectors from the end. */
    private void writeBatch(int rows) throws IOException {
        var metadata = new FlatBufferBuilder();
        RecordBatch.startNodesVector(metadata, columns.size());
        for (int k = columns.size() - 1; k >= 0; k--) {
            FieldNode.createFieldNode(metadata, rows, columns.get(k).nullCount());
        }
        int nodes = metadata.endVector();

        List<ByteBuffer> body =
                columns.stream().flatMap(column -> column.buffers().stream()).toList();
        int bodyLength =
                body.stream().mapToInt(buffer -> aligned(buffer.position())).sum();
        RecordBatch.startBuffersVector(metadata, body.size());
        for (int k = body.size() - 1, offset = bodyLength; k >= 0; k--) {
            offset -= aligned(body.get(k).position());
            Buffer.createBuffer(metadata, offset, body.get(k).position());
        }
        int buffers = metadata.endVector();

        writeMessage(
                metadata,
                MessageHeader.RecordBatch,
                RecordBatch.createRecordBatch(metadata, rows, nodes, buffers, 0, 0),
                bodyLength);
        for (ByteBuffer buffer : body) {
            writeAligned(buffer.array(), buffer.arrayOffset(), buffer.position());
        }
        columns.forEach(ColumnBuffers::clear);
    }

    private void writeMessage(FlatBufferBuilder metadata, byte type, int header, int bodyLength) throws IOException {
        metadata.finish(Message.createMessage(metadata, MetadataVersion.V5, type, header, bodyLength, 0));
        byte[] bytes = metadata.sizedByteArray();
        writePrefix(aligned(bytes.length));
        writeAligned(bytes, 0, bytes.length);
    }

    /** A length of 0 ends the stream. */
    private void writePrefix(int metadataLength) throws IOException {
        stream.write(ColumnBuffers.allocate(2 * Integer.BYTES)
                .putInt(IpcReader.CONTINUATION)
                .putInt(metadataLength)
                .array());
    }

    private void writeAligned(byte[] bytes, int offset, int length) throws IOException {
        stream.write(bytes, offset, length);
        stream.write(new byte[aligned(length) - length]);
    }

    private static int aligned(int length) {
        return (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    /** One column of an answer in Arrow's layout, filled for one record batch after another. */
    private static final class ColumnBuffers {
        private final Column column;

        private final Attributes.Type type;
        private final BitSet flags = new BitSet();

        /** Which rows are not null, for a column that may have nulls. */
        private final BitSet valid = new BitSet();

        private ByteBuffer offsets = allocate(64).putInt(0);
        private ByteBuffer data = allocate(64);
        private int rows;

        /** The column is that of a {@linkplain FlatTables flat table}. */
        ColumnBuffers(Column column) {
            this.column = column;
            this.type = typeOf(column);
        }

        private static Attributes.Type typeOf(Column column) {
            if (column instanceof Column.Values values) {
                return values.type();
            }
            if (column instanceof Column.Integers) {
                return Attributes.Type.INTEGER;
            }
            if (column instanceof Column.Numbers) {
                return Attributes.Type.NUMBER;
            }
            return column instanceof Column.Flags ? Attributes.Type.BOOLEAN : Attributes.Type.TEXT;
        }

        private boolean isNullable() {
            return column instanceof Column.Texts || column instanceof Column.Values;
        }

        /** Adds the column's field to a schema, and returns its offset. */
        int field(FlatBufferBuilder schema) {
            return switch (type) {
                case INTEGER -> field(schema, Type.Int, Int.createInt(schema, Long.SIZE, true));
                case NUMBER ->
                    field(schema, Type.FloatingPoint, FloatingPoint.createFloatingPoint(schema, Precision.DOUBLE));
                case BOOLEAN -> {
                    Bool.startBool(schema);
                    yield field(schema, Type.Bool, Bool.endBool(schema));
                }
                case TEXT -> {
                    Utf8.startUtf8(schema);
                    yield field(schema, Type.Utf8, Utf8.endUtf8(schema));
                }
            };
        }

        private int field(FlatBufferBuilder schema, byte type, int details) {
            int name = schema.createString(StandardCharsets.UTF_8.encode(column.name()));
            int children = Field.createChildrenVector(schema, new int[0]);
            return Field.createField(schema, name, isNullable(), type, details, 0, children, 0);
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
            } else if (column instanceof Column.Flags booleans) {
                for (int row = from; row < to; row++) {
                    flags.set(rows + row - from, booleans.values().test(row));
                }
            } else if (column instanceof Column.Values values) {
                data = withRoom(data, Long.BYTES * (to - from));
                for (int row = from; row < to; row++) {
                    set(rows + row - from, values.values().apply(row));
                }
            } else {
                // Every offset of a column of nulls is 0.
                offsets = withRoom(offsets, Integer.BYTES * (to - from)).put(new byte[Integer.BYTES * (to - from)]);
            }
            rows += to - from;
        }

        private void set(int row, @Nullable Object value) {
            valid.set(row, value != null);
            Number number = value instanceof Number given ? given : 0;
            switch (type) {
                case INTEGER -> data.putLong(number.longValue());
                case NUMBER -> data.putDouble(number.doubleValue() + 0.0);
                default -> flags.set(row, Boolean.TRUE.equals(value));
            }
        }

        /** Appends a row to a column of text, and returns the length of its value. */
        int appendText(int row) {
            int before = data.position();
            String text = ((Column.Texts) column).values().apply(row);
            if (text != null) {
                byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
                data = withRoom(data, utf8.length).put(utf8);
                valid.set(rows);
            }
            offsets = withRoom(offsets, Integer.BYTES).putInt(data.position());
            rows++;
            return data.position() - before;
        }

        int nullCount() {
            return isNullable() ? rows - valid.cardinality() : 0;
        }

        /** The validity bitmap and then the values. Each is filled up to its position. */
        List<ByteBuffer> buffers() {
            if (column instanceof Column.Texts) {
                return List.of(bitmap(valid), offsets, data);
            }
            return List.of(
                    isNullable() ? bitmap(valid) : allocate(0), type == Attributes.Type.BOOLEAN ? bitmap(flags) : data);
        }

        private ByteBuffer bitmap(BitSet bits) {
            ByteBuffer bitmap = allocate((rows + 7) / 8).put(bits.toByteArray());
            return bitmap.position(bitmap.limit());
        }

        void clear() {
            flags.clear();
            valid.clear();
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
}
