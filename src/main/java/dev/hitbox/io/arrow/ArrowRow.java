package dev.hitbox.io.arrow;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.table.Row;
import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.util.function.IntConsumer;

/** A row of a record batch, as a view of its columns. */
record ArrowRow(Rows rows, int index) implements Row {
    /**
     * What the rows of one batch share.
     *
     * @param before the number of rows in earlier batches
     */
    record Rows(IpcReader.Batch batch, long before, Locator locator, CellMeter meter) {}

    /** Charges for cells as they are made into text. Rows may share a long value, so the stream's size is no bound. */
    static final class CellMeter implements IntConsumer {
        private static final int MAX_LENGTH = 1 << 24;
        private static final int BYTES_PER_CHARACTER = 6;

        private final Budget budget;
        private int longest = 1 << 12;
        private long characters;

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

        /** The length of all the texts so far. */
        long characters() {
            return characters;
        }

        private String counted(String text) {
            budget.spend(8L + text.length());
            characters += text.length();
            return text;
        }
    }

    @Override
    public int size() {
        return rows.batch.columns().size();
    }

    @Override
    public boolean has(int column) {
        return column >= 0 && column < size() && vector(column).has(index);
    }

    @Override
    public String text(int column) {
        return rows.meter.counted(has(column) ? vector(column).values().text(index, rows.meter) : "");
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
        Vector.Values values = vector(column).values();
        if (values instanceof Vector.Numbers numbers) {
            return numbers.number(index);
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
        return rows.before + index;
    }

    @Override
    public Locator locator() {
        return rows.locator;
    }

    private Vector vector(int column) {
        return rows.batch.columns().get(column);
    }
}
