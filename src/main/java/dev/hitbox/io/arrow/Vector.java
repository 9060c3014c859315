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
import java.util.StringJoiner;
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

    /** Whether every cell is a number, or NaN. */
    boolean isAllNumbers() {
        return validity.limit() == 0 && values instanceof Numbers;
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

        /** What the cell's text stands for. */
        default Attributes.Type type(int row) {
            return Attributes.Type.TEXT;
        }
    }

    /** Those that are numbers without being parsed. */
    interface Numbers extends Values {
        double number(int row);

        /** Fills an array with the numbers from this row on. */
        default void copyTo(int from, double[] target) {
            Arrays.setAll(target, i -> number(from + i));
        }
    }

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
            return bits == 64 ? data.getDouble(8 * row) : data.getFloat(4 * row);
        }

        @Override
        public void copyTo(int from, double[] target) {
            if (bits == 64) {
                data.asDoubleBuffer().get(from, target);
            } else {
                Numbers.super.copyTo(from, target);
            }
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
