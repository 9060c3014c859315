package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Cuts the unread text of a table at line ends into blocks that can be parsed on their own. A line end may lie inside a
 * quoted cell. The parser then finds that block's last quote unclosed, and the text from that block on is read in one piece.
 */
final class CsvBlocks {
    private static final int BLOCK_LENGTH = 1 << 16;

    /** Whole lines, the last of which ends with a line feed. */
    record Block(String text, int lineFeeds) {
        static Block of(String text) {
            int count = 0;
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                count++;
            }
            return new Block(text, count);
        }
    }

    private final Reader text;
    private final char separator;

    private final NumberParser numbers;
    private final Budget budget;
    private final Reservation held;
    private final Deque<Block> ahead = new ArrayDeque<>();

    /** What has been read beyond the blocks {@link #ahead}, up to its position. */
    private CharBuffer remainder = CharBuffer.allocate(0);

    /** The number of the first unread line. */
    private int line;

    private boolean finished;

    CsvBlocks(Reader text, CsvLayout layout, NumberParser numbers, Budget budget) {
        this.text = text;
        this.separator = layout.separator();
        this.line = layout.line();

        this.numbers = numbers;
        this.budget = budget;
        this.held = budget.hold(0);
    }

    /** Up to {@code count} blocks, which stay unread. There are none after the last line feed, or at a very long line. */
    List<Block> peek(int count) {
        while (!finished && ahead.size() < count) {
            String lines = cut();
            if (lines.isEmpty()) {
                break;
            }
            held.add(2L * lines.length());
            ahead.add(Block.of(lines));
        }
        return ahead.stream().limit(count).toList();
    }

    /** Passes over the next block, which is known to have so many lines. */
    void skip(int lines) {
        held.add(-2L * ahead.remove().text.length());
        line = (int) Math.min((long) line + lines, Integer.MAX_VALUE);
    }

    /** The records of the next block if it is well-formed and has at least so many; otherwise {@link #rest}. */
    RecordReader next(int minRecords) {
        if (peek(1).isEmpty()) {
            return rest();
        }
        String lines = ahead.element().text;
        RecordReader trial = records(new StringReader(lines));
        if (count(trial) < minRecords) {
            return rest();
        }
        RecordReader records = records(new StringReader(lines));
        skip(trial.lines());
        return records;
    }

    /** Gives all the unread records. Blocks without quotes need no trial, and suit FastCSV's quicker parser. */
    void forEach(Consumer<CsvRow> action) {
        while (!peek(1).isEmpty() && ahead.element().text.indexOf('"') < 0) {
            var records =
                    new RecordReader(new StringReader(ahead.element().text), separator, false, line, numbers, budget);
            records.forEach(action);
            skip(records.lines());
        }
        rest().forEach(action);
    }

    /** −1 if they are not well-formed. */
    private static int count(RecordReader records) {
        try {
            int count = 0;
            while (records.next() != null) {
                count++;
            }
            return count;
        } catch (InvalidInputException e) {
            return -1;
        }
    }

    /** Gives back its claim, once all the records have been read. */
    void close() {
        held.close();
    }

    /** Whether {@link #rest} has been given out. */
    boolean isFinished() {
        return finished;
    }

    /** All the records that are unread. Afterwards there are none. */
    RecordReader rest() {
        String taken = ahead.stream().map(Block::text).collect(Collectors.joining("", "", remainder.flip()));
        Reader unread = finished ? Reader.nullReader() : prefixed(taken, text);
        finished = true;
        ahead.clear();
        return records(unread);
    }

    /** A reader of the prefix, and then of the text. */
    static Reader prefixed(String prefix, Reader text) {
        var whole = new PushbackReader(text, prefix.length() + 1);
        try {
            whole.unread(prefix.toCharArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return whole;
    }

    private RecordReader records(Reader source) {
        return new RecordReader(source, separator, true, line, numbers, budget);
    }

    private String cut() {
        if (remainder.capacity() == 0) {
            held.add(2L * BLOCK_LENGTH);
            remainder = CharBuffer.allocate(BLOCK_LENGTH);
        }
        fill();
        int end = afterLastLineFeed();
        var lines = new String(remainder.array(), 0, end);
        remainder.flip().position(end).compact();
        return lines;
    }

    private void fill() {
        try {
            for (int count = 0; count >= 0 && remainder.hasRemaining(); ) {
                count = text.read(remainder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int afterLastLineFeed() {
        int end = remainder.position();
        while (end > 0 && remainder.get(end - 1) != '\n') {
            end--;
        }
        return end;
    }
}
