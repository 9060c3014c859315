package dev.hitbox.io.arrow;

import com.google.flatbuffers.Table;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the messages of an Arrow IPC stream: a schema, and then dictionaries and record batches. */
final class IpcReader {
    static final int CONTINUATION = -1;

    /** The file format is the stream between a magic number of this length and a footer. */
    private static final int FILE_MAGIC_BYTES = 8;

    private static final int MAX_COLUMNS = 1 << 16;
    private static final int FIRST_BLOCK = 1 << 16;
    private static final int MAX_MESSAGE_BYTES = Integer.MAX_VALUE - 8;

    /** The objects that describe a batch's buffers, for each byte of its metadata. */
    private static final int VIEW_BYTES_PER_METADATA_BYTE = 8;

    private final InputStream source;
    private final Budget budget;
    private final List<ArrowField> fields;
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();
    private final BitSet nativeGeometries = new BitSet();

    /** The claim for the latest message. A record batch gives it back; a schema or a dictionary keeps it. */
    private Reservation held;

    private boolean anyBatch;
    private @Nullable String geoMetadata;

    record Batch(int rows, List<Vector> columns) {}

    IpcReader(InputStream source, boolean isFile, Budget budget) {
        this.source = source;
        this.budget = budget;
        this.held = budget.hold(0);
        read(isFile ? FILE_MAGIC_BYTES : 0);
        this.fields = parsing(this::schema);
    }

    static InvalidInputException damaged(String how) {
        return InvalidInputException.of("The Arrow stream is damaged: " + how
                + ". Write it again, close the writer, and send the bytes unchanged (curl --data-binary).");
    }

    List<ArrowField> fields() {
        return fields;
    }

    /** The JSON under the schema's key {@code geo}, as GeoParquet defines it and GeoPandas writes it. */
    @Nullable
    String geoMetadata() {
        return geoMetadata;
    }

    /** The columns that are {@link ArrowField#isNativeGeometry}. */
    IntStream nativeGeometries() {
        return nativeGeometries.stream();
    }

    /** The next record batch, or null after the last. The one before is no longer claimed. */
    @Nullable
    Batch next() {
        if (anyBatch) {
            held.close();
        }
        anyBatch = true;
        return parsing(this::nextRecords).orElse(null);
    }

    private Optional<Batch> nextRecords() {
        for (Message message = message(); message != null; message = message()) {
            ByteBuffer body = read(message.bodyLength());
            if (message.headerType() != MessageHeader.DictionaryBatch) {
                return Optional.of(records(header(message, MessageHeader.RecordBatch, new RecordBatch()), body));
            }
            addDictionary(header(message, MessageHeader.DictionaryBatch, new DictionaryBatch()), body);
        }
        return Optional.empty();
    }

    /** Flatbuffers does not verify its input, but fails in these ways on an offset or a string that is wrong. */
    private static <T> T parsing(Supplier<T> metadata) {
        try {
            return metadata.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static InvalidInputException malformed() {
        return damaged("its metadata is malformed");
    }

    private List<ArrowField> schema() {
        Schema schema = header(message(), MessageHeader.Schema, new Schema());
        if (schema.endianness() != Endianness.Little) {
            throw InvalidInputException.of(
                    "The Arrow stream is big-endian, which is not read. Write it little-endian.");
        }
        if (schema.fieldsLength() > MAX_COLUMNS) {
            throw InvalidInputException.of("The Arrow stream has more than " + MAX_COLUMNS + " columns. Send fewer.");
        }
        geoMetadata = ArrowField.metadata(schema.customMetadataVector(), "geo", budget);
        var columns = new ArrayList<ArrowField>();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            columns.add(ArrowField.of(schema.fields(i), 0, budget));
            nativeGeometries.set(i, ArrowField.isNativeGeometry(schema.fields(i), budget));
        }
        return columns;
    }

    private Batch records(RecordBatch batch, ByteBuffer body) {
        var loader = new BatchLoader(batch, body, dictionaries, budget);
        List<Vector> columns = fields.stream().map(loader::column).toList();
        return new Batch(columns.isEmpty() ? 0 : columns.get(0).length(), columns);
    }

    /** A batch that replaces a dictionary leaves the old one to the record batches that came before. */
    private void addDictionary(DictionaryBatch batch, ByteBuffer body) {
        RecordBatch data = batch.data();
        if (data == null) {
            throw malformed();
        }
        budget.spend(fields.size());
        for (ArrowField field : fields) {
            if (field.dictionary() != null && field.dictionary().id() == batch.id() && field.isReadable()) {
                Vector values = new BatchLoader(data, body, dictionaries, budget).column(field.values());
                if (!batch.isDelta()) {
                    dictionaries.remove(batch.id());
                }
                dictionaries.computeIfAbsent(batch.id(), id -> new Dictionary()).append(values);
                return;
            }
        }
    }

    private static <T extends Table> T header(@Nullable Message message, byte type, T header) {
        if (message == null || message.headerType() != type || message.header(header) == null) {
            throw damaged("a " + MessageHeader.name(type) + " message is missing");
        }
        return header;
    }

    /** Null at the end of the stream, whose marker is optional. */
    private @Nullable Message message() {
        var prefix = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        int count = fill(prefix.array(), 0);
        if (count > 0 && (count < prefix.limit() || prefix.getInt(0) != CONTINUATION)) {
            throw damaged("a message does not begin where the last one ends");
        }
        int length = prefix.getInt(Integer.BYTES);
        if (length == 0) {
            return null;
        }
        held = budget.hold(0);
        ByteBuffer metadata = read(length);
        held.add((long) VIEW_BYTES_PER_METADATA_BYTE * length);
        return Message.getRootAsMessage(metadata);
    }

    /** The array grows as bytes arrive, so that a false length allocates little more than was really sent. */
    private ByteBuffer read(long length) {
        if (length < 0 || length > MAX_MESSAGE_BYTES) {
            throw damaged("a message claims " + length + " bytes");
        }
        var bytes = new byte[0];
        while (bytes.length < length) {
            int filled = bytes.length;
            int capacity = (int) Math.min(length, Math.max(FIRST_BLOCK, 4L * filled));
            held.add(capacity);
            bytes = Arrays.copyOf(bytes, capacity);
            held.add(-filled);
            if (filled + fill(bytes, filled) < capacity) {
                throw damaged("it ends in the middle of a message");
            }
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int fill(byte[] bytes, int from) {
        try {
            budget.spend(64 + (bytes.length - from) / 16);
            return source.readNBytes(bytes, from, bytes.length - from);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
