package dev.hitbox.io.arrow;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.io.arrow.Values.Integers;
import dev.hitbox.io.arrow.Values.Lists;
import dev.hitbox.io.arrow.Values.Texts;
import dev.hitbox.scene.Attributes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Type;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/**
 * Lays {@link Vector}s over the body of one record batch, by the Arrow columnar format: the fields in pre-order each
 * take the next node, and as many buffers as their type has. Every length is checked against the body.
 */
final class BatchLoader {
    private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);
    /** The most bytes that one can stand for, by each format. A length beyond that is false, and gets no memory. */
    private static final int LZ4_MAX_RATIO = 255;

    private static final int ZSTD_MAX_RATIO = 1 << 15;

    private static final int VIEW_BYTES = 16;
    private static final int MAX_INLINE_VIEW = 12;

    private final RecordBatch batch;
    private final ByteBuffer body;
    private final IpcReader stream;
    private final Reservation held;
    private final Budget budget;
    private int nodes;
    private int buffers;
    private int views;

    /** Loads one batch, and claims what it unpacks in {@code held}. */
    BatchLoader(RecordBatch batch, ByteBuffer body, IpcReader stream, Reservation held, Budget budget) {
        this.batch = batch;
        this.body = body;
        this.stream = stream;
        this.held = held;
        this.budget = budget;
    }

    /** The next column of the batch. */
    Vector column(ArrowField field) {
        Vector vector = load(field);
        require(vector.length() == batch.length());
        return vector;
    }

    private Vector load(ArrowField field) {
        budget.spend(64);
        require(nodes < batch.nodesLength());
        FieldNode node = batch.nodes(nodes++);
        require(node.length() >= 0 && node.length() < Integer.MAX_VALUE);
        int length = (int) node.length();
        if (!field.isReadable() || (field.type() == Type.Null && field.dictionary() == null)) {
            skip(field);
            return new Vector(length, EMPTY, new Texts(Attributes.Type.TEXT, row -> false, row -> ""));
        }
        boolean hasNulls = node.nullCount() != 0;
        ByteBuffer validity = next(hasNulls ? length : 0, 1);
        Values values = values(field, length);
        return new Vector(
                length,
                hasNulls ? validity : EMPTY,
                field.geometry() > 0 ? GeoArrow.of(field.geometry(), values) : values);
    }

    private Values values(ArrowField field, int length) {
        ArrowField.Dictionary encoding = field.dictionary();
        if (encoding != null) {
            return new Values.Encoded(integers(encoding.indices(), length), stream.dictionary(encoding.id()));
        }
        return switch (field.type()) {
            case Type.Int -> integers(field, length);
            case Type.FloatingPoint -> new Values.Floats(next(length, field.bits()), field.bits());
            case Type.Decimal -> decimals(next(length, field.bits()), field.bits() / Byte.SIZE, field.parameter());
            case Type.Bool -> booleans(next(length, 1));
            case Type.Date, Type.Timestamp, Type.Duration -> times(field, signed(length, field.bits()));
            case Type.Utf8, Type.Binary -> bytes(strings(length, 32), field.type() == Type.Utf8);
            case Type.LargeUtf8, Type.LargeBinary -> bytes(strings(length, 64), field.type() == Type.LargeUtf8);
            case Type.Utf8View, Type.BinaryView -> bytes(views(length), field.type() == Type.Utf8View);
            case Type.FixedSizeBinary -> fixedBytes(length, field.parameter());
            case Type.Struct_ -> coordinates(field, length);
            case Type.FixedSizeList -> fixedLists(field, length);
            default -> lists(field, length);
        };
    }

    private Integers integers(ArrowField field, int length) {
        return new Integers(next(length, field.bits()), field.bits(), field.parameter() == 1);
    }

    private Integers signed(int length, int bits) {
        return new Integers(next(length, bits), bits, true);
    }

    private static Values decimals(ByteBuffer data, int size, int scale) {
        return new Texts(Attributes.Type.NUMBER, row -> {
            var bigEndian = new byte[size];
            for (int i = 0; i < size; i++) {
                bigEndian[i] = data.get((row + 1) * size - 1 - i);
            }
            return new BigDecimal(new BigInteger(bigEndian), scale).toPlainString();
        });
    }

    private static Values booleans(ByteBuffer bits) {
        return new Texts(Attributes.Type.BOOLEAN, row -> Boolean.toString(Vector.bit(bits, row)));
    }

    /** A duration is seconds. A timestamp is in UTC, and one beyond the range of an {@link Instant} stays a count. */
    private static Values times(ArrowField field, Integers ticks) {
        long perSecond = (long) StrictMath.pow(10, field.parameter());
        if (field.type() == Type.Duration) {
            return (Values.Numbers) row -> ticks.number(row) / perSecond;
        }
        if (field.type() == Type.Date) {
            long perDay = field.bits() == 32 ? 1 : Duration.ofDays(1).toMillis();
            return row ->
                    LocalDate.ofEpochDay(Math.floorDiv(ticks.get(row), perDay)).toString();
        }
        return row -> {
            long seconds = Math.floorDiv(ticks.get(row), perSecond);
            long nanos = Math.floorMod(ticks.get(row), perSecond) * (1_000_000_000 / perSecond);
            return seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()
                    ? ticks.text(row)
                    : Instant.ofEpochSecond(seconds, nanos).toString();
        };
    }

    /** Strings, or binary values in hexadecimal, which is how a CSV holds WKB. */
    private Values bytes(IntFunction<ByteBuffer> cells, boolean utf8) {
        return new Texts(Attributes.Type.TEXT, row -> cells.apply(row).hasRemaining(), row -> {
            ByteBuffer cell = cells.apply(row);
            int from = cell.arrayOffset();
            stream.claimText(utf8 ? cell.limit() : 2L * cell.limit());
            return utf8
                    ? new String(cell.array(), from, cell.limit(), StandardCharsets.UTF_8)
                    : HexFormat.of().formatHex(cell.array(), from, from + cell.limit());
        });
    }

    private IntFunction<ByteBuffer> strings(int length, int offsetBits) {
        Integers offsets = signed(length == 0 ? 0 : length + 1, offsetBits);
        ByteBuffer data = next(0, 0);
        IntUnaryOperator offset = rising(offsets, length, data.limit());
        return row -> data.slice(offset.applyAsInt(row), offset.applyAsInt(row + 1) - offset.applyAsInt(row));
    }

    /** A view is a length and then either a short value, or a prefix, the index of a buffer and an offset into it. */
    private IntFunction<ByteBuffer> views(int length) {
        ByteBuffer cells = next(length, 8 * VIEW_BYTES);
        List<ByteBuffer> data = viewedBuffers();
        return row -> {
            int at = VIEW_BYTES * row;
            int size = cells.getInt(at);
            if (size <= MAX_INLINE_VIEW) {
                return slice(cells, at + 4, size);
            }
            int buffer = cells.getInt(at + 8);
            require(buffer >= 0 && buffer < data.size());
            return slice(data.get(buffer), cells.getInt(at + 12), size);
        };
    }

    private List<ByteBuffer> viewedBuffers() {
        require(views < batch.variadicBufferCountsLength());
        var data = new ArrayList<ByteBuffer>();
        for (long left = batch.variadicBufferCounts(views++); left > 0; left--) {
            data.add(next(0, 0));
        }
        return data;
    }

    /** Sixteen bytes are a UUID, whether or not their writer knew that extension type. No WKB has that length. */
    private Values fixedBytes(int length, int size) {
        ByteBuffer data = next(length, Byte.SIZE * size).order(ByteOrder.BIG_ENDIAN);
        return size == 16
                ? row -> new UUID(data.getLong(16 * row), data.getLong(16 * row + 8)).toString()
                : bytes(row -> data.slice(size * row, size), false);
    }

    /** The x and y of a struct in turn, as GeoArrow's interleaved layout has them. */
    private Values coordinates(ArrowField field, int length) {
        List<Vector> axes = field.children().stream().map(this::load).toList();
        require(axes.get(0).length() >= length && axes.get(1).length() >= length);
        Values.Numbers interleaved = item -> axes.get(item % 2).number(item / 2);
        return new Lists(row -> 2 * row, new Vector(2 * length, EMPTY, interleaved), stream::claimText);
    }

    private Values lists(ArrowField field, int length) {
        Integers offsets = signed(length == 0 ? 0 : length + 1, field.type() == Type.List ? 32 : 64);
        Vector items = load(field.children().get(0));
        return new Lists(rising(offsets, length, items.length()), items, stream::claimText);
    }

    private Values fixedLists(ArrowField field, int length) {
        int size = field.parameter();
        Vector items = load(field.children().get(0));
        require(size >= 0 && (long) size * length <= items.length());
        return new Lists(row -> size * row, items, stream::claimText);
    }

    private IntUnaryOperator rising(Integers offsets, int length, int limit) {
        budget.spend(length);
        for (int row = 0; row < length; row++) {
            require(0 <= offsets.get(row) && offsets.get(row) <= offsets.get(row + 1) && offsets.get(row + 1) <= limit);
        }
        return row -> (int) offsets.get(row);
    }

    private void skip(ArrowField field) {
        if (field.dictionary() != null) {
            buffers += 2;
            return;
        }
        buffers += switch (field.type()) {
            case Type.Null, Type.RunEndEncoded -> 0;
            case Type.Struct_, Type.FixedSizeList -> 1;
            case Type.Union -> 1 + field.parameter();
            case Type.ListView, Type.LargeListView -> 3;
            default -> 2;
        };
        field.children().forEach(this::load);
    }

    /** The next buffer, which must hold so many values. */
    private ByteBuffer next(int count, int bitsEach) {
        require(buffers < batch.buffersLength());
        Buffer buffer = batch.buffers(buffers++);
        ByteBuffer stored = slice(body, buffer.offset(), buffer.length());
        ByteBuffer data = batch.compression() == null || stored.limit() == 0 ? stored : unpacked(stored);
        require(data.limit() >= ((long) count * bitsEach + 7) / 8);
        return data;
    }

    /** A compressed buffer begins with its unpacked length, or with −1 if it is stored as it is after all. */
    private ByteBuffer unpacked(ByteBuffer stored) {
        ByteBuffer packed = slice(stored, Long.BYTES, stored.limit() - Long.BYTES);
        long length = stored.getLong(0);
        if (length == -1) {
            return packed;
        }
        boolean zstd = batch.compression().codec() == CompressionType.ZSTD;
        require(length >= 0
                && length
                        <= Math.min(
                                Integer.MAX_VALUE - 8,
                                (long) packed.limit() * (zstd ? ZSTD_MAX_RATIO : LZ4_MAX_RATIO)));
        budget.countBodyBytes(length);
        budget.spend(4096 + length + packed.limit());
        held.add(length);
        var bytes = new byte[(int) length];
        try {
            require(length
                    == (zstd
                            ? Zstd.decompressByteArray(
                                    bytes, 0, bytes.length, packed.array(), packed.arrayOffset(), packed.limit())
                            : lz4(packed, bytes)));
        } catch (IOException | ZstdException e) {
            throw IpcReader.damaged("a buffer is not valid " + (zstd ? "zstd" : "LZ4"));
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns more than fits if there is more. Arrow links a frame's blocks, which lz4-java cannot read. */
    private static long lz4(ByteBuffer packed, byte[] into) throws IOException {
        try (var frame = new FramedLZ4CompressorInputStream(
                new ByteArrayInputStream(packed.array(), packed.arrayOffset(), packed.limit()))) {
            return frame.readNBytes(into, 0, into.length) + (frame.read() < 0 ? 0L : 1L);
        }
    }

    private static ByteBuffer slice(ByteBuffer whole, long offset, long length) {
        require(offset >= 0 && length >= 0 && length <= whole.limit() - offset);
        return whole.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw IpcReader.damaged("a batch's lengths do not match its data");
        }
    }
}
