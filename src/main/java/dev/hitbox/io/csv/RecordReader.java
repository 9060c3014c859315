package dev.hitbox.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records of a text that are not blank, as FastCSV splits them. One {@link CsvRow} is filled again for each. */
final class RecordReader extends CsvCallbackHandler<CsvRow> {
    /**
     * FastCSV takes the end of the text for a closing quote, which would let one stray quote swallow the rest of a
     * file. So this line is put after the text, and must come out as a record of its own.
     */
    private static final String LAST_LINE = "\uFFFF";

    /** Room for the WKT of a shape with as many vertices as are allowed. */
    static final int MAX_ROW_LENGTH = 1 << 24;

    /** The most characters that the parser is given at once, and so the most that it reads ahead. */
    private static final int BLOCK = 1 << 13;

    private static final int MAX_CELLS = 1 << 16;

    private static final String TOO_LONG = "The row is longer than " + MAX_ROW_LENGTH + " characters or " + MAX_CELLS
            + " cells. Is a line end or a closing quote missing?";

    /** The parser's buffer holds the cell that it is in, and doubles as it grows. */
    private static final int BYTES_PER_PENDING_CHARACTER = 6;

    private final CsvRow row;
    private final char separator;
    private final int linesBefore;
    private final Reservation held;
    private final Iterator<CsvRow> parser;
    private long largestRow;
    private boolean keepsQuotedBlanks;
    private int lineEnds;

    /** Characters that the parser has been given since it last delivered a cell. */
    private int pending;

    /** @param mayQuote false for a text without quotes, which needs no parser that allows spaces around them */
    RecordReader(Reader text, char separator, boolean mayQuote, int firstLine, NumberParser numbers, Budget budget) {
        this.row = new CsvRow(numbers);
        this.largestRow = row.bytes();
        this.separator = separator;
        this.linesBefore = firstLine - 1;
        this.held = budget.hold(0);
        this.parser = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(mayQuote && separator != ' ')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(4 * MAX_ROW_LENGTH)
                .build(this, new Source(text))
                .iterator();
    }

    /** The next record, or null after the last. */
    @Nullable
    CsvRow next() {
        while (advance()) {
            int lastColumn = row.size() - 1;
            boolean reachesEnd = row.has(lastColumn) && row.chars()[row.end(lastColumn) - 1] == '\n';
            if (reachesEnd && row.text(lastColumn).endsWith(LAST_LINE + "\n")) {
                throw row.fault(lastColumn, "A quote opens here and never closes. Close it, or remove it.");
            }
            boolean blank = row.isBlank() && !(keepsQuotedBlanks && row.hasQuotes());
            if (row.size() == 1 && row.holds(0, LAST_LINE)) {
                lineEnds = row.line() - linesBefore - 2;
            } else if (!blank) {
                return row;
            }
        }
        held.close();
        return null;
    }

    /** How many lines the text has, once all its records have been read, if it ends with a line feed. */
    int lines() {
        return lineEnds;
    }

    /** In a table of one column, "" is how a row says that it is empty rather than absent. */
    void keepQuotedBlanks() {
        keepsQuotedBlanks = true;
    }

    void forEach(Consumer<CsvRow> action) {
        for (CsvRow next = next(); next != null; next = next()) {
            action.accept(next);
        }
    }

    private boolean advance() {
        try {
            return parser.hasNext() && parser.next() != null;
        } catch (CsvParseException e) {
            throw explain(e.getCause());
        }
    }

    /** FastCSV wraps whatever the source throws. Its buffer cannot fill, so it has only one complaint of its own. */
    private RuntimeException explain(@Nullable Throwable cause) {
        if (cause instanceof InvalidInputException
                || cause instanceof LimitException
                || cause instanceof UncheckedIOException) {
            return (RuntimeException) cause;
        }
        if (cause != null) {
            return new IllegalStateException(cause);
        }
        return row.fault(
                row.size(), "Text follows a closing quote. Put the whole cell in quotes and double those inside it.");
    }

    @Override
    protected void beginRecord(long line) {
        row.begin((int) Math.min(linesBefore + line, Integer.MAX_VALUE));
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        pending = 0;
        if (separator == ' ' && length == 0 && !quoted) {
            // A run of spaces is one separator.
            return;
        }
        row.add(buffer, offset, length, quoted);

        if (row.size() > MAX_CELLS || row.end(row.size() - 1) > MAX_ROW_LENGTH) {
            throw row.fault(row.size() - 1, TOO_LONG);
        }
        if (row.bytes() > largestRow) {
            // With room for the strings that are made of its cells.
            held.add(2 * (row.bytes() - largestRow));
            largestRow = row.bytes();
        }
    }

    @Override
    protected CsvRow buildRecord() {
        return row;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return row.size();
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {
        pending = 0;
    }

    /** The parser's input: the text and then {@link #LAST_LINE}. It refuses a cell that does not end. */
    private final class Source extends Reader {
        private final Reader text;
        private final Reader lastLine = new StringReader("\n" + LAST_LINE + "\n");

        private int mostPending = 4 * BLOCK;

        Source(Reader text) {
            this.text = text;
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            if (pending > MAX_ROW_LENGTH + BLOCK) {
                throw row.fault(row.size(), TOO_LONG);
            }
            if (pending > mostPending) {
                held.add((long) BYTES_PER_PENDING_CHARACTER * (pending - mostPending));
                mostPending = pending;
            }
            int count = text.read(into, offset, Math.min(length, BLOCK));
            pending += Math.max(count, 0);
            return count >= 0 ? count : lastLine.read(into, offset, length);
        }

        @Override
        public void close() {}
    }
}
