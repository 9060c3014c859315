package dev.hitbox.io.arrow;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.table.Row;
import dev.hitbox.io.table.Rows;
import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;

/** A row of a record batch, as a view of its columns. */
record ArrowRow(Slice slice, int index) implements Row {
    /** Some rows of a batch, which has {@code before} rows of earlier batches before it. */
    record Slice(IpcReader.Batch batch, long before, int from, Locator locator, Budget budget) implements Rows {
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
        String text = has(column) ? vector(column).values().text(index) : "";
        slice.budget.spend(8L + text.length());
        return text;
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
        if (vector(column).values() instanceof Values.Numbers) {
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
