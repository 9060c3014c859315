package dev.hitbox.io.csv;

import dev.hitbox.error.Violation;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.table.Row;
import java.util.Arrays;

/** The cells of one record, end to end in one array, so that reading a number makes no object. */
final class CsvRow implements Row {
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

    private final NumberParser numbers;
    private char[] chars;
    /** Cell i runs from {@code starts[i]} to {@code starts[i + 1]}. */
    private int[] starts;

    private int size;
    private int line;

    /** Whether any cell was in quotes. */
    private boolean quoted;

    CsvRow(NumberParser numbers) {
        this(numbers, new char[256], new int[16], 0, 0);
    }

    private CsvRow(NumberParser numbers, char[] chars, int[] starts, int size, int line) {
        this.numbers = numbers;
        this.chars = chars;
        this.starts = starts;
        this.size = size;
        this.line = line;
    }

    void begin(int line) {
        this.line = line;
        size = 0;
        quoted = false;
    }

    /** Adds a cell without the padding around it. Quotes keep padding, unless there is nothing else. */
    void add(char[] source, int offset, int length, boolean inQuotes) {
        quoted |= inQuotes;
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        if (inQuotes && from < to) {
            append(source, offset, length);
        } else {
            append(source, from, to - from);
        }
    }

    void addEmpty() {
        endCell(starts[size]);
    }

    private void append(char[] source, int offset, int length) {
        int end = starts[size] + length;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, Math.max(end + 256, 2 * chars.length));
        }
        System.arraycopy(source, offset, chars, starts[size], length);
        endCell(end);
    }

    private void endCell(int end) {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[++size] = end;
    }

    CsvRow copy() {
        var copy = new CsvRow(numbers, Arrays.copyOf(chars, starts[size]), Arrays.copyOf(starts, size + 1), size, line);
        copy.quoted = quoted;
        return copy;
    }

    long bytes() {
        return 80 + 2L * chars.length + 4L * starts.length;
    }

    int line() {
        return line;
    }

    @Override
    public int size() {
        return size;
    }

    char[] chars() {
        return chars;
    }

    int start(int column) {
        return starts[column];
    }

    int end(int column) {
        return starts[column + 1];
    }

    @Override
    public boolean has(int column) {
        return column >= 0 && column < size && end(column) > start(column);
    }

    @Override
    public String text(int column) {
        return has(column) ? new String(chars, start(column), end(column) - start(column)) : "";
    }

    @Override
    public boolean holds(int column, String text) {
        if (!has(column) || end(column) - start(column) != text.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (chars[start(column) + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public double number(int column) {
        return numbers.read(this, column);
    }

    @Override
    public double numberOrNaN(int column) {
        return numbers.readAside(this, column);
    }

    @Override
    public long record() {
        return line;
    }

    @Override
    public Locator locator() {
        return LOCATOR;
    }

    /** How often the character is in the cells. */
    int count(char c) {
        int count = 0;
        for (int i = 0; i < starts[size]; i++) {
            count += chars[i] == c ? 1 : 0;
        }
        return count;
    }

    /** Whether its cells hold line ends, and as many separators as would make each of its lines a row of this size. */
    boolean enclosesRows(char separator) {
        int lineEnds = quoted && size > 2 ? Math.max(count('\n'), count('\r')) : 0;
        return lineEnds > 0 && count(separator) == (long) lineEnds * (size - 1);
    }

    boolean hasQuotes() {
        return quoted;
    }

    boolean isBlank() {
        return starts[size] == 0;
    }

    /** A remark that starts with #, as opposed to a row whose id does. */
    @Override
    public boolean isComment() {
        return has(0) && chars[0] == '#' && end(0) == starts[size];
    }

    /**
     * Whether it may stand around a cell's content without being part of it. That includes the no-break space, the end mark
     * of DOS, and the byte order mark that joining two files leaves.
     */
    static boolean isPadding(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x1A || c == '\uFEFF');
    }
}
