package dev.hitbox.io.arrow;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.table.Row;
import dev.hitbox.io.table.Rows;
import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.util.function.IntConsumer;

/** A row of a record batch, as a view of its columns. */
record ArrowRow(Slice slice, int index) implements Row {
    /** @param before the number of rows in earlier batches */
    record Slice(IpcReader.Batch batch, long before, int from, Locator locator, CellMeter meter) implements Rows {
        @Override
        public int size() {
            return Math.min(MAX_SIZE, batch.rows() - from);
        }

        @Override
        public Row get(int index) {
            return new ArrowRow(this, from + index);
        }

        @Override
        public double[] plainNumbers(int column) {
            return batch.columns().get(column).numbers(from, size());
        }
    }

    /** Charges for cells as they are made into text. Rows may share a long value, so the stream's size is no bound. */
    static final class CellMeter implements IntConsumer {
        private static final int MAX_LENGTH = 1 << 24;
        private static final int BYTES_PER_CHARACTER = 6;

        private final Budget budget;
        private int longest = 1 << 12;

        CellMeter(Budget budget) {
            this.budget = budget;
        }

        @Override
        public void accept(int length) {
            if (length > MAX_LENGTH) {
                throw LimitException.input("A cell is longer than the limit of %s characters. Shorten it.", MAX_LENGTH);
            }
            if (length > longest) {
                budget.reserve((long) BYTES_PER_CHARACTER * (length - longest));
                longest = length;
            }
        }

        private String counted(String text) {
            budget.spend(8L + text.length());
            return text;
        }
    }

    @Override
    public int size() {
        return slice.batch.columns().size();
    }

    @Override
    public boolean has(int column) {
        return column >= 0 && column < size() && vector(column).has(index);
    }

    @Override
    public String text(int column) {
        return slice.meter.counted(has(column) ? vector(column).values().text(index, slice.meter) : "");
    }

    @Override
    public double number(int column) {
        double value = numberOrNaN(column);
        if (!Coordinates.inRange(value)) {
            throw fault(
                    column,
                    Quote.of(text(column)) + " is not a number of at most 1e15 in size. Correct it, or make it null.");
        }
        return value;
    }

    @Override
    public double numberOrNaN(int column) {
        if (vector(column).values() instanceof Vector.Numbers) {
            return vector(column).values().number(index);
        }
        char[] text = text(column).strip().toCharArray();
        return NumberText.parseOrNaN(text, 0, text.length, '.');
    }

    @Override
    public Attributes.Type type(int column) {
        return vector(column).values().type(index);
    }

    @Override
    public long record() {
        return slice.before + index;
    }

    @Override
    public Locator locator() {
        return slice.locator;
    }

    private Vector vector(int column) {
        return slice.batch.columns().get(column);
    }
}
