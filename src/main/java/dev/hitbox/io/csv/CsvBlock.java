package dev.hitbox.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hitbox.io.csv.BlockCutter.Block;
import dev.hitbox.value.NumberText;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one block as FastCSV splits them, with their cells end to end in one array. Any one thread may fill it. */
final class CsvBlock extends CsvCallbackHandler<CsvBlock> {
    static final int MAX_CELLS = 1 << 16;

    final NumberParser numbers;
    final List<CsvRow> rows = new ArrayList<>();
    final char[] chars;

    /** Cell i runs from {@code starts[i]} to {@code starts[i + 1]}. */
    int[] starts;

    /** The cells' numbers where they were parsed in advance, and else NaN. */
    double[] values;

    /** Set once the blocks before it have been counted. */
    int linesBefore;

    boolean hasQuotedBlanks;

    private final BitSet numberColumns;
    private final char decimalMark;
    private char separator;
    private @Nullable String fault;
    private CsvRow last = new CsvRow(this, 0, 0, 1, false);
    private int cells;

    // The record that is being read.
    private int first;
    private int line;
    private boolean quoted;

    CsvBlock(int length, NumberParser numbers, BitSet numberColumns) {
        this.numbers = numbers;
        this.numberColumns = numberColumns;
        decimalMark = numbers.sign();
        chars = new char[length];
        starts = new int[2 + Math.min(length, BlockCutter.BLOCK_LENGTH) / 6];
        values = new double[starts.length];
    }

    /** Splits the text, up to its first fault. */
    static CsvBlock parse(Block block, NumberParser numbers, BitSet numberColumns) {
        // The empty line that this adds tells how many lines came before it.
        String text = block.text() + '\r';
        var parsed = new CsvBlock(text.length(), numbers, numberColumns);
        parsed.separator = block.separator();
        try {
            CsvReader.builder()
                    .fieldSeparator(block.separator())
                    .trimWhitespacesAroundQuotes(block.padded())
                    .skipEmptyLines(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .maxBufferSize(Math.max(1 << 14, 4 * text.length()))
                    .build(parsed, new StringReader(text))
                    .forEach(CsvBlock::endRow);
            parsed.fault = block.fault();
        } catch (CsvParseException e) {
            parsed.fault = parsed.getFieldCount() > MAX_CELLS
                    ? BlockCutter.TOO_LONG
                    : "Text follows a closing quote. Put the whole cell in quotes and double those inside it.";
            parsed.last = new CsvRow(parsed, parsed.first, parsed.getFieldCount() + 1, parsed.line, false);
        }
        return parsed;
    }

    /** A row that is made up of these cells. */
    static CsvRow row(NumberParser numbers, int line, String... cells) {
        var block = new CsvBlock(Arrays.stream(cells).mapToInt(String::length).sum(), numbers, new BitSet(0));
        for (String cell : cells) {
            block.addField(cell.toCharArray(), 0, cell.length(), false);
        }
        return new CsvRow(block, 0, cells.length, line, false);
    }

    /** Places it after so many lines, refuses its fault if it has one, and returns the number of lines up to its end. */
    int placeAfter(int lines) {
        linesBefore = lines;
        if (fault != null) {
            throw last.fault(last.size() - 1, fault);
        }
        return last.line() - 1;
    }

    /** An upper estimate of its heap, apart from the characters. */
    long bytes() {
        return 12L * starts.length + 40L * rows.size();
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = (int) startingLine;
        first = cells;
        quoted = false;
    }

    /** Adds a cell without the padding around it. Quotes keep padding, unless there is nothing else. */
    @Override
    protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
        if (separator == ' ' && length == 0 && !inQuotes) {
            // A run of spaces is one separator.
            return;
        }
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(buffer[from])) {
            from++;
        }
        while (from < to && isPadding(buffer[to - 1])) {
            to--;
        }
        quoted |= inQuotes;
        boolean isWhole = inQuotes && from < to;
        append(buffer, isWhole ? offset : from, isWhole ? offset + length : to);
    }

    private void append(char[] buffer, int from, int to) {
        int column = cells - first;
        if (column > MAX_CELLS) {
            throw new CsvParseException(BlockCutter.TOO_LONG);
        }
        if (cells + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
            values = Arrays.copyOf(values, starts.length);
        }
        System.arraycopy(buffer, from, chars, starts[cells], to - from);
        values[cells] = numberColumns.get(column) && from < to
                ? NumberText.parseOrNaN(buffer, from, to, decimalMark)
                : Double.NaN;
        starts[cells + 1] = starts[cells] + to - from;
        cells++;
    }

    /** Blank rows are dropped, unless they have quotes. */
    private void endRow() {
        last = new CsvRow(this, first, cells - first, line, quoted && hasLineEnd());
        hasQuotedBlanks |= quoted && last.isBlank();
        if (quoted || !last.isBlank()) {
            rows.add(last);
        } else {
            cells = first;
        }
    }

    private boolean hasLineEnd() {
        for (int i = starts[first], end = starts[cells]; i < end; i++) {
            if (chars[i] == '\n' || chars[i] == '\r') {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether it may stand around a cell's content without being part of it. That includes the no-break space, the end mark
     * of DOS, and the byte order mark that joining two files leaves.
     */
    private static boolean isPadding(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x1A || c == '\uFEFF');
    }

    @Override
    protected CsvBlock buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells - first;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
