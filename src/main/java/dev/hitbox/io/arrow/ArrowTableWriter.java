package dev.hitbox.io.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.hitbox.io.FlatTables;
import dev.hitbox.query.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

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
}
