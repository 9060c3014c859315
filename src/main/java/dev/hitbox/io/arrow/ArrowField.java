package dev.hitbox.io.arrow;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/**
 * A field of a stream's schema, copied out of its flatbuffer.
 *
 * @param type a constant of {@link Type}
 * @param bits the width of one value, where it is fixed
 * @param parameter 1 for a signed integer or a dense union, a decimal's scale, a time's digits after the second,
 *     or a fixed list's size
 * @param geometry the WKB type of a native GeoArrow column, else 0; {@link #MIXED} if its rows differ in type
 */
record ArrowField(
        String name,
        byte type,
        int bits,
        int parameter,
        int geometry,
        List<ArrowField> children,
        @Nullable Dictionary dictionary) {
    static final int MIXED = -1;

    /** In the order of their WKB types, from 1. */
    private static final List<String> GEOARROW = Stream.of(
                    "point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon")
            .map(name -> "geoarrow." + name)
            .toList();

    private static final int BYTES_PER_FIELD = 512;
    private static final int MAX_DECIMAL_SCALE = 76;

    /** The field's values are in the dictionary batch of this id, and its rows hold indices into that. */
    record Dictionary(long id, ArrowField indices) {}

    static ArrowField of(Field field, int depth, Budget budget) {
        String name = field.name() == null ? "" : field.name();
        budget.spend(BYTES_PER_FIELD);
        budget.reserve(BYTES_PER_FIELD + 8L * name.length());
        if (depth > budget.limits().nesting()) {
            throw IpcReader.damaged("its types are nested too deeply");
        }
        var children = new ArrayList<ArrowField>();
        for (int i = 0; i < field.childrenLength(); i++) {
            children.add(of(field.children(i), depth + 1, budget));
        }
        ArrowField sized = sized(field);
        String extension = metadata(field.customMetadataVector(), "ARROW:extension:name", budget);
        int geometry = extension.startsWith("geoarrow.geometry") ? MIXED : GEOARROW.indexOf(extension) + 1;
        return new ArrowField(
                name, sized.type, sized.bits, sized.parameter, geometry, children, dictionary(field.dictionary()));
    }

    /** The value of a key in a schema's or a field's metadata; empty if it has none. */
    static String metadata(KeyValue.@Nullable Vector pairs, String key, Budget budget) {
        for (int i = 0; pairs != null && i < pairs.length(); i++) {
            budget.spend(16);
            if (StandardCharsets.UTF_8.encode(key).equals(pairs.get(i).keyAsByteBuffer())) {
                String value = Objects.requireNonNullElse(pairs.get(i).value(), "");
                budget.reserve(4L * value.length());
                return value;
            }
        }
        return "";
    }

    private static ArrowField sized(Field field) {
        byte type = field.typeType();
        return switch (type) {
            // Polars' 128-bit integers have the layout of decimals.
            case Type.Int ->
                details(field, new Int()).bitWidth() == 128
                        ? plain(Type.Decimal, 128, 0)
                        : integer(details(field, new Int()));
            case Type.FixedSizeBinary ->
                plain(type, 0, details(field, new FixedSizeBinary()).byteWidth());
            case Type.FloatingPoint ->
                plain(type, 16 << details(field, new FloatingPoint()).precision(), 0);
            case Type.Decimal -> {
                Decimal decimal = details(field, new Decimal());
                yield plain(type, decimal.bitWidth(), decimal.scale());
            }
            case Type.Date -> plain(type, details(field, new Date()).unit() == DateUnit.DAY ? 32 : 64, 0);
            case Type.Timestamp ->
                plain(type, 64, 3 * details(field, new Timestamp()).unit());
            case Type.Duration ->
                plain(type, 64, 3 * details(field, new Duration()).unit());
            case Type.FixedSizeList ->
                plain(type, 0, details(field, new FixedSizeList()).listSize());
            case Type.Union -> plain(type, 0, details(field, new Union()).mode() == UnionMode.Dense ? 1 : 0);
            default -> {
                if (type <= Type.NONE || type >= Type.names.length) {
                    throw InvalidInputException.of(
                            "The Arrow stream has a column of the unknown type " + type + ". Leave that column out.");
                }
                yield plain(type, 0, 0);
            }
        };
    }

    private static <T extends com.google.flatbuffers.Table> T details(Field field, T type) {
        if (field.type(type) == null) {
            throw IpcReader.damaged("a column has no type");
        }
        return type;
    }

    private static @Nullable Dictionary dictionary(@Nullable DictionaryEncoding encoding) {
        if (encoding == null) {
            return null;
        }
        Int indices = encoding.indexType();
        return new Dictionary(encoding.id(), indices == null ? plain(Type.Int, 32, 1) : integer(indices));
    }

    private static ArrowField integer(Int type) {
        if (!List.of(8, 16, 32, 64).contains(type.bitWidth())) {
            throw IpcReader.damaged("an integer has " + type.bitWidth() + " bits");
        }
        return plain(Type.Int, type.bitWidth(), type.isSigned() ? 1 : 0);
    }

    private static ArrowField plain(byte type, int bits, int parameter) {
        return new ArrowField("", type, bits, parameter, 0, List.of(), null);
    }

    /** The field as its dictionary batch holds it. */
    ArrowField values() {
        return new ArrowField(name, type, bits, parameter, geometry, children, null);
    }

    /** Whether its cells can be read. A column of any other type is passed over. */
    boolean isReadable() {
        return switch (type) {
            case Type.Null, Type.Bool, Type.Date -> true;
            case Type.Utf8, Type.LargeUtf8, Type.Utf8View, Type.Binary, Type.LargeBinary, Type.BinaryView -> true;
            case Type.FixedSizeBinary -> parameter > 0 && parameter < Integer.MAX_VALUE / Byte.SIZE;
            case Type.Timestamp, Type.Duration -> parameter >= 0 && parameter <= 9;
            default -> isNumeric();
        };
    }

    /** A number, a struct that begins with x and y, or a list of those at any depth. */
    private boolean isNumeric() {
        return switch (type) {
            case Type.Int -> true;
            case Type.FloatingPoint -> bits == 16 || bits == 32 || bits == 64;
            case Type.Struct_ ->
                children.size() >= 2
                        && children.get(0).isOrdinate("x")
                        && children.get(1).isOrdinate("y");
            case Type.Decimal ->
                List.of(32, 64, 128, 256).contains(bits)
                        && parameter >= -MAX_DECIMAL_SCALE
                        && parameter <= MAX_DECIMAL_SCALE;
            case Type.List, Type.LargeList, Type.FixedSizeList ->
                children.size() == 1
                        && children.get(0).dictionary == null
                        && children.get(0).isNumeric();
            default -> false;
        };
    }

    private boolean isOrdinate(String axis) {
        return name.equals(axis) && type == Type.FloatingPoint && dictionary == null && isNumeric();
    }

    /** Whether its numbers, at any depth, are floats of at most 32 bits. */
    boolean isSinglePrecision() {
        return type == Type.FloatingPoint
                ? bits <= 32
                : !children.isEmpty() && children.get(0).isSinglePrecision();
    }

    /** For a message, such as {@code list<struct>}. */
    String typeName() {
        String own = Type.name(type).replace("_", "").toLowerCase(Locale.ROOT);
        return children.size() == 1 ? own + "<" + children.get(0).typeName() + ">" : own;
    }
}
