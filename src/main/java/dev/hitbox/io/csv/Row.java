package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.text.Padding;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one record, end to end in one array, so that reading a number makes no object. Columns count from 0. */
final class Row {
    static final Row NONE = new Row(new char[0], new int[1], 0, 0);

    private char[] chars;
    /** Cell i runs from {@code starts[i]} to {@code starts[i + 1]}. */
    private int[] starts;

    private int size;
    private int line;

    Row() {
        this(new char[256], new int[16], 0, 0);
    }

    private Row(char[] chars, int[] starts, int size, int line) {
        this.chars = chars;
        this.starts = starts;
        this.size = size;
        this.line = line;
    }

    void begin(int line) {
        this.line = line;
        size = 0;
    }

    /** Adds a cell without the padding around it. Quotes keep padding, unless there is nothing else. */
    void add(char[] source, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && Padding.is(source[from])) {
            from++;
        }
        while (from < to && Padding.is(source[to - 1])) {
            to--;
        }
        if (quoted && from < to) {
            append(source, offset, length);
        } else {
            append(source, from, to - from);
        }
    }

    private void append(char[] source, int offset, int length) {
        int end = starts[size] + length;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, 2 * end);
        }
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        System.arraycopy(source, offset, chars, starts[size], length);
        starts[++size] = end;
    }

    Row copy() {
        return new Row(Arrays.copyOf(chars, starts[size]), Arrays.copyOf(starts, size + 1), size, line);
    }

    long bytes() {
        return 80 + 2L * chars.length + 4L * starts.length;
    }

    int line() {
        return line;
    }

    int size() {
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

    /** Whether the cell holds anything. Any column may be asked for, {@link Columns#ABSENT} too. */
    boolean has(int column) {
        return column >= 0 && column < size && end(column) > start(column);
    }

    String text(int column) {
        return has(column) ? new String(chars, start(column), end(column) - start(column)) : "";
    }

    boolean holds(int column, String text) {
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

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(i -> text(i).strip()).toList();
    }

    boolean isBlank() {
        return starts[size] == 0;
    }

    /** A remark that starts with #, as opposed to a row whose id does. */
    boolean isComment() {
        return has(0) && chars[0] == '#' && end(0) == starts[size];
    }

    InvalidInputException fault(int column, String detail) {
        return new InvalidInputException(Violation.at(line, column + 1, detail));
    }
}
