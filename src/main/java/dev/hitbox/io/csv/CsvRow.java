package dev.hitbox.io.csv;

import dev.hitbox.error.Violation;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.table.Row;
import dev.hitbox.value.NumberText;

/**
 * One record, as a view of its block's cells from {@code first} on.
 *
 * @param spansLines whether a cell has a line end in it
 */
record CsvRow(CsvBlock block, int first, @Override int size, int lineInBlock, boolean spansLines) implements Row {
    /** Rows are known by their lines. */
    static final Locator LOCATOR = new Locator() {
        @Override
        public String describe(long line) {
            return "line " + line;
        }

        @Override
        public Violation violation(long line, int column, String detail) {
            return Violation.at((int) line, column + 1, detail);
        }
    };

    int line() {
        return (int) Math.min((long) block.linesBefore + lineInBlock, Integer.MAX_VALUE);
    }

    private int start(int column) {
        return block.starts[first + column];
    }

    private int length(int column) {
        return start(column + 1) - start(column);
    }

    @Override
    public boolean has(int column) {
        return column >= 0 && column < size && length(column) > 0;
    }

    @Override
    public String text(int column) {
        return has(column) ? new String(block.chars, start(column), length(column)) : "";
    }

    @Override
    public boolean holds(int column, String text) {
        boolean same = (has(column) ? length(column) : 0) == text.length();
        for (int i = 0; same && i < text.length(); i++) {
            same = block.chars[start(column) + i] == text.charAt(i);
        }
        return same;
    }

    /** The cell as a plain decimal with the file's mark, or NaN. */
    double plainNumber(int column) {
        double value = column < size ? block.values[first + column] : Double.NaN;
        return Double.isNaN(value) ? plainNumber(column, block.numbers.sign()) : value;
    }

    /** The cell as a plain decimal with that mark, or NaN. */
    double plainNumber(int column, char mark) {
        return has(column) ? NumberText.parseOrNaN(block.chars, start(column), start(column + 1), mark) : Double.NaN;
    }

    @Override
    public double number(int column) {
        return block.numbers.read(this, column);
    }

    @Override
    public double numberOrNaN(int column) {
        return block.numbers.readAside(this, column);
    }

    @Override
    public long record() {
        return line();
    }

    @Override
    public Locator locator() {
        return LOCATOR;
    }

    /** Whether the character is in any cell. */
    boolean contains(char c) {
        for (int i = start(0), end = start(size); i < end; i++) {
            if (block.chars[i] == c) {
                return true;
            }
        }
        return false;
    }

    boolean isBlank() {
        return start(size) == start(0);
    }

    /** A remark that starts with #, as opposed to a row whose id does. */
    @Override
    public boolean isComment() {
        return has(0) && block.chars[start(0)] == '#' && start(1) == start(size);
    }
}
