package dev.hitbox.io.arrow;

import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** The cells of one physical layout, apart from their validity. */
interface Values {
    /** The cell as a CSV would hold it. */
    String text(int row);

    /** False for what a CSV would leave empty. */
    default boolean has(int row) {
        return true;
    }

    /** What the cell's text stands for. */
    default Attributes.Type type(int row) {
        return Attributes.Type.TEXT;
    }

    /** NaN unless they are {@link Numbers}. */
    default double number(int row) {
        return Double.NaN;
    }

    /** Those that are numbers without being parsed. NaN counts as null, as it does in pandas. */
    @FunctionalInterface
    interface Numbers extends Values {
        @Override
        double number(int row);

        @Override
        default boolean has(int row) {
            return !Double.isNaN(number(row));
        }

        @Override
        default Attributes.Type type(int row) {
            return Attributes.Type.NUMBER;
        }

        @Override
        default String text(int row) {
            return NumberText.text(number(row));
        }
    }

    /** Those that are read only as text. */
    record Texts(Attributes.Type type, IntPredicate filled, IntFunction<String> cells) implements Values {
        Texts(Attributes.Type type, IntFunction<String> cells) {
            this(type, row -> true, cells);
        }

        @Override
        public boolean has(int row) {
            return filled.test(row);
        }

        @Override
        public Attributes.Type type(int row) {
            return type;
        }

        @Override
        public String text(int row) {
            return cells.apply(row);
        }
    }

    record Integers(ByteBuffer data, int bits, boolean signed) implements Numbers {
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
        public Attributes.Type type(int row) {
            return signed || get(row) >= 0 ? Attributes.Type.INTEGER : Attributes.Type.TEXT;
        }

        @Override
        public double number(int row) {
            long value = get(row);
            return value < 0 && !signed ? (double) value + 0x1p64 : (double) value;
        }

        @Override
        public String text(int row) {
            return signed ? Long.toString(get(row)) : Long.toUnsignedString(get(row));
        }
    }

    record Floats(ByteBuffer data, int bits) implements Numbers {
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
    }

    /** Lists of numbers as JSON, which is how a CSV holds a box or vertices; {@code allocating} is told as one grows. */
    record Lists(IntUnaryOperator offsets, Vector items, IntConsumer allocating) implements Values {
        int start(int row) {
            return offsets.applyAsInt(row);
        }

        @Override
        public boolean has(int row) {
            return start(row + 1) > start(row);
        }

        @Override
        public String text(int row) {
            var text = new StringJoiner(",", "[", "]");
            for (int i = start(row); i < start(row + 1); i++) {
                text.add(items.has(i) ? items.values().text(i) : "null");
                allocating.accept(text.length());
            }
            return text.toString();
        }
    }

    /** Indices into a dictionary: its first batch and the later deltas, by the indices at which they begin. */
    record Encoded(Integers indices, NavigableMap<Long, Vector> dictionary) implements Values {
        private record Entry(Vector batch, int row) {}

        private Entry entry(int row) {
            long index = indices.get(row);
            Map.Entry<Long, Vector> batch = dictionary.floorEntry(index);
            if (batch == null || index - batch.getKey() >= batch.getValue().length()) {
                throw IpcReader.damaged("an index lies outside its dictionary");
            }
            return new Entry(batch.getValue(), (int) (index - batch.getKey()));
        }

        @Override
        public boolean has(int row) {
            Entry entry = entry(row);
            return entry.batch.has(entry.row);
        }

        @Override
        public Attributes.Type type(int row) {
            Entry entry = entry(row);
            return entry.batch.values().type(entry.row);
        }

        @Override
        public String text(int row) {
            Entry entry = entry(row);
            return entry.batch.values().text(entry.row);
        }
    }
}
