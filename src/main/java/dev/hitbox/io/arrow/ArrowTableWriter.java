package dev.hitbox.io.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.hitbox.io.table.FlatTables;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Attributes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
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
import org.jspecify.annotations.Nullable;

/** Writes a table as an Arrow IPC stream, in record batches small enough that its memory does not grow with the table. */
public final class ArrowTableWriter {
    private static final int BATCH_BYTES = 1 << 17;

    /** Messages and buffers begin at multiples of this. */
    private static final int ALIGNMENT = 8;

    /** One column of a record batch: its validity bitmap and then its values, each filled up to its position. */
    private record Encoded(int nulls, List<ByteBuffer> buffers) {}

    private final OutputStream stream;
    private final Table table;

    private ArrowTableWriter(OutputStream stream, Table table) {
        this.stream = stream;
        this.table = table;
    }

    public static void write(OutputStream stream, Table table) {
        try {
            var writer = new ArrowTableWriter(stream, FlatTables.of(table));
            writer.writeSchema();
            for (int row = 0; row < table.rows(); ) {
                row = writer.writeRows(row);
            }
            writer.writePrefix(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeSchema() throws IOException {
        var metadata = new FlatBufferBuilder();
        int fields = Schema.createFieldsVector(
                metadata,
                table.columns().stream()
                        .mapToInt(column -> field(metadata, column))
                        .toArray());
        writeMessage(metadata, MessageHeader.Schema, Schema.createSchema(metadata, Endianness.Little, fields, 0, 0), 0);
    }

    /** Adds a column's field to a schema, and returns its offset. */
    private static int field(FlatBufferBuilder schema, Column column) {
        Attributes.Type kind = column instanceof Column.Values values ? values.type() : null;
        byte type;
        int details;
        if (column instanceof Column.Integers || kind == Attributes.Type.INTEGER) {
            type = Type.Int;
            details = Int.createInt(schema, Long.SIZE, true);
        } else if (column instanceof Column.Numbers || kind == Attributes.Type.NUMBER) {
            type = Type.FloatingPoint;
            details = FloatingPoint.createFloatingPoint(schema, Precision.DOUBLE);
        } else {
            // These two types have no details.
            type = column instanceof Column.Texts ? Type.Utf8 : Type.Bool;
            schema.startTable(0);
            details = schema.endTable();
        }
        int name = schema.createString(StandardCharsets.UTF_8.encode(column.name()));
        int children = Field.createChildrenVector(schema, new int[0]);
        return Field.createField(schema, name, kind != null || type == Type.Utf8, type, details, 0, children, 0);
    }

    /** Writes one batch, and returns the row after it. Only texts vary in length, so they decide where it ends. */
    private int writeRows(int from) throws IOException {
        List<Column.Texts> filled = table.columns().stream()
                .filter(column -> column instanceof Column.Texts texts && !texts.isAllNull())
                .map(Column.Texts.class::cast)
                .toList();
        var texts = new IdentityHashMap<Column, List<byte @Nullable []>>();
        filled.forEach(column -> texts.put(column, new ArrayList<>()));
        int last = from
                + Math.min(
                        table.rows() - from,
                        1 + BATCH_BYTES / (Long.BYTES * table.columns().size()));
        int to = filled.isEmpty() ? last : from;
        for (long bytes = 0; to < last && bytes < BATCH_BYTES; to++) {
            for (Column.Texts column : filled) {
                String text = column.values().apply(to);
                Objects.requireNonNull(texts.get(column))
                        .add(text == null ? null : text.getBytes(StandardCharsets.UTF_8));
                bytes += text == null ? 0 : text.length();
            }
        }
        int rows = to - from;
        writeBatch(
                rows,
                table.columns().stream()
                        .map(column -> column instanceof Column.Texts
                                ? encodeTexts(texts.getOrDefault(column, List.of()), rows)
                                : encode(column, from, rows))
                        .toList());
        return to;
    }

    /** There are no cells for a column that is all null, whose every offset is 0. */
    private static Encoded encodeTexts(List<byte @Nullable []> cells, int rows) {
        var valid = new BitSet();
        ByteBuffer offsets = allocate(Integer.BYTES * (rows + 1)).putInt(0);
        ByteBuffer data = allocate(
                cells.stream().mapToInt(cell -> cell == null ? 0 : cell.length).sum());
        for (int i = 0; i < cells.size(); i++) {
            byte[] cell = cells.get(i);
            valid.set(i, cell != null);
            offsets.putInt((cell == null ? data : data.put(cell)).position());
        }
        return new Encoded(
                rows - valid.cardinality(), List.of(bitmap(valid, rows), offsets.position(offsets.limit()), data));
    }

    /** Adding 0 turns −0 into 0, as in the other formats. */
    private static Encoded encode(Column column, int from, int rows) {
        ByteBuffer data = allocate(Long.BYTES * rows);
        var flags = new BitSet();
        var valid = new BitSet();
        valid.set(0, rows);
        for (int i = 0; i < rows; i++) {
            if (column instanceof Column.Integers integers) {
                data.putLong(integers.values().applyAsLong(from + i));
            } else if (column instanceof Column.Numbers numbers) {
                data.putDouble(numbers.values().applyAsDouble(from + i) + 0.0);
            } else if (column instanceof Column.Flags booleans) {
                flags.set(i, booleans.values().test(from + i));
            } else if (column instanceof Column.Values values) {
                Object value = values.values().apply(from + i);
                Number number = value instanceof Number given ? given : 0;
                valid.set(i, value != null);
                switch (values.type()) {
                    case INTEGER -> data.putLong(number.longValue());
                    case NUMBER -> data.putDouble(number.doubleValue() + 0.0);
                    default -> flags.set(i, Boolean.TRUE.equals(value));
                }
            }
        }
        ByteBuffer validity = column instanceof Column.Values ? bitmap(valid, rows) : allocate(0);
        return new Encoded(
                rows - valid.cardinality(), List.of(validity, data.position() > 0 ? data : bitmap(flags, rows)));
    }

    private static ByteBuffer bitmap(BitSet bits, int rows) {
        ByteBuffer bitmap = allocate((rows + 7) / 8).put(bits.toByteArray());
        return bitmap.position(bitmap.limit());
    }

    /** Flatbuffers builds its vectors from the end. */
    private void writeBatch(int rows, List<Encoded> columns) throws IOException {
        var metadata = new FlatBufferBuilder();
        RecordBatch.startNodesVector(metadata, columns.size());
        for (int k = columns.size() - 1; k >= 0; k--) {
            FieldNode.createFieldNode(metadata, rows, columns.get(k).nulls);
        }
        int nodes = metadata.endVector();

        List<ByteBuffer> body =
                columns.stream().flatMap(column -> column.buffers.stream()).toList();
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
    }

    private void writeMessage(FlatBufferBuilder metadata, byte type, int header, int bodyLength) throws IOException {
        metadata.finish(Message.createMessage(metadata, MetadataVersion.V5, type, header, bodyLength, 0));
        byte[] bytes = metadata.sizedByteArray();
        writePrefix(aligned(bytes.length));
        writeAligned(bytes, 0, bytes.length);
    }

    /** A length of 0 ends the stream. */
    private void writePrefix(int metadataLength) throws IOException {
        stream.write(allocate(2 * Integer.BYTES)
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

    private static ByteBuffer allocate(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
