package dev.hitbox.io.arrow;

import java.nio.ByteBuffer;
import java.util.Arrays;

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

    /** NaN for a cell that is null, or would have to be parsed. */
    double number(int row) {
        return has(row) ? values.number(row) : Double.NaN;
    }

    double[] numbers(int from, int count) {
        var numbers = new double[count];
        if (validity.limit() == 0 && values instanceof Values.Floats floats && floats.bits() == Double.SIZE) {
            floats.data().asDoubleBuffer().get(from, numbers);
        } else {
            Arrays.setAll(numbers, i -> number(from + i));
        }
        return numbers;
    }

    static boolean bit(ByteBuffer bits, int index) {
        return (bits.get(index >> 3) >> (index & 7) & 1) != 0;
    }
}
