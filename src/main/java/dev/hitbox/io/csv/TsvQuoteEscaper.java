package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Escapes the quotation marks in tab-separated text that are content, so that a CSV parser can read both dialects.
 * Spreadsheets quote cells as CSV does, while OCR engines and databases never quote, and a word may begin with a mark.
 * The line tells which: quoting must be well-formed, and must not join what are whole cells or rows without it.
 */
final class TsvQuoteEscaper extends Reader {
    private static final String OPEN_CELL = " *+\"(?:[^\"]++|\"\")*+";
    private static final String CELL = "(?:" + OPEN_CELL + "\" *+|(?! *+\")[^\t]*+)";
    private static final Pattern ONE_CELL = Pattern.compile(CELL);
    private static final Pattern CLOSED_LINE = Pattern.compile("(?:" + CELL + "\t)*+" + CELL);
    private static final Pattern OPEN_LINE = Pattern.compile("(?:" + CELL + "\t)*+" + OPEN_CELL);

    private static final int BLOCK = 1 << 13;

    /** A line is held a few times over while it is escaped. */
    private static final int BYTES_PER_CHARACTER = 8;

    private final Reader source;
    private final CharBuffer block = CharBuffer.allocate(BLOCK).limit(0);
    private final int separatorsPerRow;
    private final StringBuilder output = new StringBuilder();
    private final Budget budget;
    private int longestLine = BLOCK;
    private int position;

    /** The next line, after the line ends that come before it; empty at the end of the text. */
    private String ahead;

    private boolean inQuotedCell;

    TsvQuoteEscaper(Reader source, int columns, Budget budget) throws IOException {
        this.source = source;
        this.budget = budget;
        this.separatorsPerRow = columns - 1;
        this.ahead = nextLine();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (position == output.length()) {
            if (ahead.isEmpty()) {
                return -1;
            }
            advance();
        }
        int count = Math.min(length, output.length() - position);
        output.getChars(position, position + count, into, offset);
        position += count;
        return count;
    }

    private void advance() throws IOException {
        String line = ahead;
        ahead = nextLine();
        int start = 0;
        while (start < line.length() && isLineEnd(line.charAt(start))) {
            start++;
        }
        position = 0;
        output.setLength(0);
        output.append(line, 0, start).append(escaped(line.substring(start)));
    }

    private String escaped(String line) {
        if (line.indexOf('"') < 0) {
            return line;
        }
        if (inQuotedCell) {
            inQuotedCell = OPEN_LINE.matcher('"' + line).matches();
            return line;
        }
        if (CLOSED_LINE.matcher(line).matches() && separators(line) != separatorsPerRow) {
            return line;
        }
        // The lines of one quoted cell share a row's separators, so no two of them have more than half each.
        inQuotedCell = OPEN_LINE.matcher(line).matches() && !(isRow(line) && (ahead.isBlank() || isRow(ahead)));
        return inQuotedCell
                ? line
                : Arrays.stream(line.split("\t", -1))
                        .map(TsvQuoteEscaper::escapedCell)
                        .collect(Collectors.joining("\t"));
    }

    private static String escapedCell(String cell) {
        return ONE_CELL.matcher(cell).matches() ? cell : '"' + cell.strip().replace("\"", "\"\"") + '"';
    }

    private boolean isRow(String line) {
        return 2 * separators(line) > separatorsPerRow;
    }

    private static long separators(String line) {
        return line.chars().filter(c -> c == '\t').count();
    }

    /** A line too long for the parser is cut short, since the parser will refuse it anyway. */
    private String nextLine() throws IOException {
        var line = new StringBuilder();
        boolean hasContent = false;
        while (line.length() < 2 * RecordReader.MAX_ROW_LENGTH && (block.hasRemaining() || refill(line.length()))) {
            char c = block.get(block.position());
            if (hasContent && isLineEnd(c)) {
                break;
            }
            hasContent |= !isLineEnd(c);
            line.append(block.get());
        }
        return line.toString();
    }

    private boolean refill(int lineLength) throws IOException {
        if (lineLength > longestLine) {
            budget.reserve((long) BYTES_PER_CHARACTER * (lineLength - longestLine));
            longestLine = lineLength;
        }
        source.read(block.clear());
        return block.flip().hasRemaining();
    }

    private static boolean isLineEnd(int c) {
        return c == '\n' || c == '\r';
    }

    @Override
    public void close() {}
}
