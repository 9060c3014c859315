package dev.hitbox.io.arrow;

import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * One column of a record batch, as a view of the batch's buffers. {@link BatchLoader} has checked that these hold
 * {@code length} values.
 *
 * @param validity a bit for each row, or empty if none is null
 */
record Vector(int length, ByteBuffer validity, Values values) {
    boolean has(int row) {
        return (validity.limit() == 0 || bit(validity, row)) && values.has(row);
    }

    /** Some rows' numbers, with NaN for a cell that is null or would have to be parsed. */
    double[] numbers(int from, int count) {
        var numbers = new double[count];
        if (validity.limit() == 0 && values instanceof Floats floats && floats.bits == 64) {
            floats.data.asDoubleBuffer().get(from, numbers);
        } else {
            Arrays.setAll(numbers, i -> has(from + i) ? values.number(from + i) : Double.NaN);
        }
        return numbers;
    }

    static boolean bit(ByteBuffer bits, int index) {
        return (bits.get(index >> 3) >> (index & 7) & 1) != 0;
    }

    /** The cells of one physical layout, apart from their validity. */
    interface Values {
        /** False for what a CSV would leave empty. */
        default boolean has(int row) {
            return true;
        }

        /** The cell as a CSV would hold it; {@code allocating} is told beforehand about how long it is. */
        String text(int row, IntConsumer allocating);

        default double number(int row) {
            return Double.NaN;
        }

        /** What the cell's text stands for. */
        default Attributes.Type type(int row) {
            return Attributes.Type.TEXT;
        }
    }

    /** Those that are numbers without being parsed. */
    interface Numbers extends Values {}

    /** A column of nulls, or one that is passed over. */
    record Absent() implements Values {
        @Override
        public boolean has(int row) {
            return false;
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            return "";
        }
    }

    record Integers(ByteBuffer data, int bits, boolean signed) implements Numbers {
        @Override
        public Attributes.Type type(int row) {
            return signed || get(row) >= 0 ? Attributes.Type.INTEGER : Attributes.Type.TEXT;
        }

        long get(int row) {
            long value = switch (bits) {
                case 8 -> data.get(row);
                case 16 -> data.getShort(2 * row);
                case 32 -> data.getInt(4 * row);
                default -> data.getLong(8 * row);
            };
            return signed ? value : value & (-1L >>> (64 - bits));
        }

        @Override
        public double number(int row) {
            long value = get(row);
            return value < 0 && !signed ? (double) value + 0x1p64 : (double) value;
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            return signed ? Long.toString(get(row)) : Long.toUnsignedString(get(row));
        }
    }

    /** NaN counts as null, as it does in pandas. */
    record Floats(ByteBuffer data, int bits) implements Numbers {
        @Override
        public Attributes.Type type(int row) {
            return Attributes.Type.NUMBER;
        }

        @Override
        public boolean has(int row) {
            return !Double.isNaN(number(row));
        }

        @Override
        public double number(int row) {
            return bits == 64
                    ? data.getDouble(8 * row)
                    : bits == 32 ? data.getFloat(4 * row) : half(data.getShort(2 * row));
        }

        /** IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. The JDK has it only from version 20. */
        private static double half(short bits) {
            int exponent = bits >> 10 & 31;
            int fraction = bits & 1023;
            double size = exponent == 31
                    ? fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN
                    : Math.scalb(exponent == 0 ? 2.0 * fraction : 1024.0 + fraction, exponent - 25);
            return bits < 0 ? -size : size;
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            return NumberText.text(number(row));
        }
    }

    record Decimals(ByteBuffer data, int bits, int scale) implements Values {
        @Override
        public Attributes.Type type(int row) {
            return Attributes.Type.NUMBER;
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            var bigEndian = new byte[bits / 8];
            for (int i = 0; i < bigEndian.length; i++) {
                bigEndian[i] = data.get((row + 1) * bigEndian.length - 1 - i);
            }
            return new BigDecimal(new BigInteger(bigEndian), scale).toPlainString();
        }
    }

    record Booleans(ByteBuffer bits) implements Values {
        @Override
        public Attributes.Type type(int row) {
            return Attributes.Type.BOOLEAN;
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            return Boolean.toString(bit(bits, row));
        }
    }

    /** Days since 1970 in 32 bits, or milliseconds in 64. */
    record Dates(Integers ticks) implements Values {
        @Override
        public String text(int row, IntConsumer allocating) {
            long days = ticks.bits == 32 ? ticks.get(row) : Math.floorDiv(ticks.get(row), 86_400_000L);
            return LocalDate.ofEpochDay(days).toString();
        }
    }

    /** In UTC. One beyond the range of an {@link Instant} stays a count. */
    record Timestamps(Integers ticks, long perSecond) implements Values {
        @Override
        public String text(int row, IntConsumer allocating) {
            long seconds = Math.floorDiv(ticks.get(row), perSecond);
            long nanos = Math.floorMod(ticks.get(row), perSecond) * (1_000_000_000 / perSecond);
            return seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()
                    ? ticks.text(row, allocating)
                    : Instant.ofEpochSecond(seconds, nanos).toString();
        }
    }

    /** Strings, or binary values in hexadecimal, which is how a CSV holds WKB. */
    record Bytes(IntFunction<ByteBuffer> cells, boolean utf8) implements Values {
        @Override
        public boolean has(int row) {
            return cells.apply(row).hasRemaining();
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            ByteBuffer cell = cells.apply(row);
            int from = cell.arrayOffset();
            allocating.accept(utf8 ? cell.limit() : (int) Math.min(Integer.MAX_VALUE, 2L * cell.limit()));
            return utf8
                    ? new String(cell.array(), from, cell.limit(), StandardCharsets.UTF_8)
                    : HexFormat.of().formatHex(cell.array(), from, from + cell.limit());
        }
    }

    record Uuids(ByteBuffer bigEndian) implements Values {
        @Override
        public String text(int row, IntConsumer allocating) {
            return new UUID(bigEndian.getLong(16 * row), bigEndian.getLong(16 * row + 8)).toString();
        }
    }

    /** The x and y of a struct in turn, as GeoArrow's interleaved layout has them. */
    record Interleaved(Vector x, Vector y) implements Numbers {
        @Override
        public double number(int item) {
            Vector axis = item % 2 == 0 ? x : y;
            return axis.has(item / 2) ? ((Numbers) axis.values).number(item / 2) : Double.NaN;
        }

        @Override
        public String text(int item, IntConsumer allocating) {
            return NumberText.text(number(item));
        }
    }

    /**
     * Native GeoArrow geometries as hexadecimal WKB, whose nesting is the same.
     *
     * @param kind their WKB type
     */
    record Geometries(int kind, Lists lists) implements Values {
        private static final HexFormat HEX = HexFormat.of();
        private static final int NO_HEADER = 0;

        /** The levels of lists above a coordinate, for each type from 1. */
        private static final List<Integer> DEPTHS = List.of(0, 1, 2, 1, 2, 3);

        static Geometries of(int kind, Values values) {
            Values leaves = values;
            int depth = -1;
            for (; leaves instanceof Lists level; depth++) {
                leaves = level.items.values;
            }
            if (depth != DEPTHS.get(kind - 1) || !(leaves instanceof Numbers)) {
                throw IpcReader.damaged("a GeoArrow column is not nested as its type says");
            }
            return new Geometries(kind, (Lists) values);
        }

        @Override
        public boolean has(int row) {
            return lists.has(row) && (kind > 1 || !Double.isNaN(ordinate(lists, row, 0)));
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            var wkb = new StringBuilder();
            append(kind, lists, row, wkb, allocating);
            return wkb.toString();
        }

        /** Only the parts of a multi-geometry have a byte order and a type of their own. */
        private static void append(int kind, Lists level, int row, StringBuilder wkb, IntConsumer allocating) {
            allocating.accept(wkb.length());
            wkb.append(kind == NO_HEADER ? "" : "00" + HEX.toHexDigits(kind));
            if (level.items.values instanceof Lists inner) {
                int from = level.offsets.applyAsInt(row);
                int to = level.offsets.applyAsInt(row + 1);
                wkb.append(HEX.toHexDigits(to - from));
                for (int i = from; i < to; i++) {
                    append(Math.max(kind - 3, NO_HEADER), inner, i, wkb, allocating);
                }
            } else {
                wkb.append(HEX.toHexDigits(Double.doubleToLongBits(ordinate(level, row, 0))));
                wkb.append(HEX.toHexDigits(Double.doubleToLongBits(ordinate(level, row, 1))));
            }
        }

        private static double ordinate(Lists coordinates, int row, int axis) {
            int at = coordinates.offsets.applyAsInt(row) + axis;
            return at < coordinates.offsets.applyAsInt(row + 1) && coordinates.items.has(at)
                    ? ((Numbers) coordinates.items.values).number(at)
                    : Double.NaN;
        }
    }

    /** Lists of numbers as JSON, which is how a CSV holds a box or vertices. */
    record Lists(IntUnaryOperator offsets, Vector items) implements Values {
        @Override
        public boolean has(int row) {
            return offsets.applyAsInt(row + 1) > offsets.applyAsInt(row);
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            var text = new StringJoiner(",", "[", "]");
            for (int i = offsets.applyAsInt(row), end = offsets.applyAsInt(row + 1); i < end; i++) {
                text.add(items.has(i) ? items.values.text(i, allocating) : "null");
                allocating.accept(text.length());
            }
            return text.toString();
        }
    }

    record Encoded(Integers indices, Dictionary dictionary) implements Values {
        @Override
        public Attributes.Type type(int row) {
            return dictionary.type(indices.get(row));
        }

        @Override
        public boolean has(int row) {
            return dictionary.has(indices.get(row));
        }

        @Override
        public String text(int row, IntConsumer allocating) {
            return dictionary.text(indices.get(row), allocating);
        }
    }
}
