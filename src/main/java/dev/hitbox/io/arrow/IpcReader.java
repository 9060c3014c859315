package dev.hitbox.io.arrow;

import com.google.flatbuffers.Table;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.io.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages of Arrow IPC: a schema, and then dictionaries and record batches. A stream has them in turn. A file
 * is read by its footer, since Polars and arrow-js write no valid stream before that.
 */
final class IpcReader {
    static final int CONTINUATION = -1;

    /** A file ends with its footer, the length of that, and this. */
    private static final ByteBuffer FILE_END = StandardCharsets.US_ASCII.encode("ARROW1");

    private static final int MAX_COLUMNS = 1 << 16;
    private static final int FIRST_BLOCK = 1 << 16;
    private static final int MAX_MESSAGE_BYTES = Integer.MAX_VALUE - 8;

    /** The objects that describe a batch's buffers, for each byte of its metadata. */
    private static final int VIEW_BYTES_PER_METADATA_BYTE = 8;

    private static final int MAX_CELL_LENGTH = 1 << 24;
    private static final int BYTES_PER_CHARACTER = 6;

    private final Budget budget;
    private final List<ArrowField> fields = new ArrayList<>();
    private final Map<Long, NavigableMap<Long, Vector>> dictionaries = new HashMap<>();

    /** The JSON that GeoArrow puts beside each column's extension type, or nothing. */
    private final List<String> extensionMetadata = new ArrayList<>();

    private final String geoMetadata;

    /** For a file, the messages that are still to be read; null for a stream. */
    private final @Nullable Deque<InputStream> blocks;

    private InputStream source;

    /** The claim for the latest message. A record batch gives it back; a schema or a dictionary keeps it. */
    private Reservation held;

    private boolean anyBatch;
    private long longestCell = 1 << 12;

    record Batch(int rows, List<Vector> columns) {}

    IpcReader(InputFile file, boolean isFile, Budget budget) {
        this.source = file.bytes();
        this.budget = budget;
        this.held = budget.hold(0);
        var inFile = new ArrayDeque<InputStream>();
        this.blocks = isFile ? inFile : null;
        Schema schema = parsing(() ->
                isFile ? footer(file.readAll(budget), inFile) : header(message(), MessageHeader.Schema, new Schema()));
        this.geoMetadata = parsing(() -> {
            readFields(schema);
            return ArrowField.metadata(schema.customMetadataVector(), "geo", budget);
        });
    }

    static InvalidInputException damaged(String how) {
        return InvalidInputException.of("The Arrow data is damaged: " + how
                + ". Write it again, close the writer, and send the bytes unchanged (curl --data-binary).");
    }

    List<ArrowField> fields() {
        return fields;
    }

    /** The JSON under the schema's key {@code geo}, as GeoParquet defines it and GeoPandas writes it. */
    String geoMetadata() {
        return geoMetadata;
    }

    String extensionMetadata(int column) {
        return extensionMetadata.get(column);
    }

    /** A dictionary's batches so far, by the indices at which they begin. */
    NavigableMap<Long, Vector> dictionary(long id) {
        return dictionaries.computeIfAbsent(id, unused -> new TreeMap<>());
    }

    /** Claims room for a cell that is to be made into text. Rows may share a long value, so the stream's size is no bound. */
    void claimText(long length) {
        if (length > MAX_CELL_LENGTH) {
            throw LimitException.input(
                    "A cell is longer than the limit of %s characters. Shorten it.", MAX_CELL_LENGTH);
        }
        if (length > longestCell) {
            budget.reserve(BYTES_PER_CHARACTER * (length - longestCell));
            longestCell = length;
        }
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

    private Schema footer(byte[] bytes, Deque<InputStream> messages) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int end = file.limit() - FILE_END.limit() - Integer.BYTES;
        if (end < 0 || !file.slice(end + Integer.BYTES, FILE_END.limit()).equals(FILE_END)) {
            throw damaged("the file has no footer");
        }
        Footer footer = Footer.getRootAsFooter(file.slice(end - file.getInt(end), file.getInt(end)));
        for (Block.Vector list : new Block.Vector[] {footer.dictionariesVector(), footer.recordBatchesVector()}) {
            for (int i = 0; list != null && i < list.length(); i++) {
                long offset = list.get(i).offset();
                if (offset < 0 || offset >= end || file.getInt((int) offset + Integer.BYTES) == 0) {
                    throw damaged("its footer points at no message");
                }
                budget.reserve(48);
                messages.add(new ByteArrayInputStream(bytes, (int) offset, end - (int) offset));
            }
        }
        Schema schema = footer.schema();
        if (schema == null) {
            throw malformed();
        }
        return schema;
    }

    private void readFields(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw InvalidInputException.of(
                    "The Arrow stream is big-endian, which is not read. Write it little-endian.");
        }
        if (schema.fieldsLength() > MAX_COLUMNS) {
            throw InvalidInputException.of("The Arrow stream has more than " + MAX_COLUMNS + " columns. Send fewer.");
        }
        for (int i = 0; i < schema.fieldsLength(); i++) {
            fields.add(ArrowField.of(schema.fields(i), 0, budget));
            String json =
                    ArrowField.metadata(schema.fields(i).customMetadataVector(), "ARROW:extension:metadata", budget);
            extensionMetadata.add(json.contains("crs") ? json : "");
        }
    }

    private Batch records(RecordBatch batch, ByteBuffer body) {
        var loader = new BatchLoader(batch, body, this, held, budget);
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
                Vector values = new BatchLoader(data, body, this, held, budget).column(field.values());
                if (!batch.isDelta()) {
                    dictionaries.remove(batch.id());
                }
                Map.Entry<Long, Vector> last = dictionary(batch.id()).lastEntry();
                dictionary(batch.id())
                        .put(last == null ? 0 : last.getKey() + last.getValue().length(), values);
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

    /** Null after the last. */
    private @Nullable Message message() {
        if (blocks != null) {
            source = blocks.isEmpty() ? InputStream.nullInputStream() : blocks.remove();
        }
        int length = metadataLength();
        if (length == 0) {
            return null;
        }
        held = budget.hold(0);
        ByteBuffer metadata = read(length);
        held.add((long) VIEW_BYTES_PER_METADATA_BYTE * length);
        return Message.getRootAsMessage(metadata);
    }

    /** The marker of a stream's end is optional. */
    private int metadataLength() {
        var prefix = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        int count = fill(prefix.array(), 0);
        if (count > 0 && (count < prefix.limit() || prefix.getInt(0) != CONTINUATION)) {
            throw damaged("a message does not begin where the last one ends");
        }
        int length = prefix.getInt(Integer.BYTES);
        if (length == 0 && fill(new byte[1], 0) > 0) {
            throw InvalidInputException.of(
                    "More bytes follow the end of the Arrow stream. Write all the tables as one stream, or send each as a file of its own.");
        }
        return length;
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
