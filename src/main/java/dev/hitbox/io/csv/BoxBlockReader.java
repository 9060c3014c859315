package dev.hitbox.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.table.BoxBatch;
import dev.hitbox.io.table.BoxColumns;
import dev.hitbox.value.NumberText;
import java.io.StringReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a block of lines into a {@link BoxBatch}, taking the numbers straight from FastCSV's buffer. It reads only what
 * is regular: on each line one row, with a cell for each column and no padding. So it has no faults to explain.
 */
final class BoxBlockReader extends CsvCallbackHandler<CsvRow> {
    private static final int OTHER = -1;
    private static final String SHORTEST_ROW = "0,0,1,1\n";

    /** For each column, which of a box's four numbers it holds, or {@link #OTHER}. */
    private final int[] numberIn;

    private final char separator;
    private final char decimalMark;
    private final BoxBatch batch;

    /** The row's other cells, with those of its numbers left empty. */
    private final CsvRow others;

    private int row;
    private boolean regular = true;

    private BoxBlockReader(int rows, CsvLayout layout, BoxColumns boxes, NumberParser numbers) {
        numberIn = new int[layout.header().size()];
        Arrays.fill(numberIn, OTHER);
        for (int number = 0; number < 4; number++) {
            numberIn[boxes.column(number)] = number;
        }
        separator = layout.separator();
        decimalMark = numbers.sign();
        batch = boxes.newBatch(rows);
        others = new CsvRow(numbers);
    }

    /** A row for each line, or null if any is irregular. The parser of numbers is left as it is. */
    static @Nullable BoxBatch read(CsvBlocks.Block block, CsvLayout layout, BoxColumns boxes, NumberParser numbers) {
        if (!mayBeRegular(block)) {
            return null;
        }
        var reader = new BoxBlockReader(block.lineFeeds(), layout, boxes, numbers);
        try {
            return reader.readAll(block.text()) ? reader.batch : null;
        } catch (CsvParseException | InvalidInputException e) {
            return null;
        }
    }

    /** An upper estimate of the heap that a block's batch takes. */
    static long bytes(CsvBlocks.Block block) {
        return mayBeRegular(block)
                ? (long) BoxBatch.BYTES_PER_ROW * block.lineFeeds()
                        + 2L * block.text().length()
                : 0;
    }

    private static boolean mayBeRegular(CsvBlocks.Block block) {
        return block.lineFeeds() <= block.text().length() / SHORTEST_ROW.length();
    }

    private boolean readAll(String text) {
        var records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(this, new StringReader(text));
        for (CsvRow cells : records) {
            if (!regular || cells.size() != numberIn.length) {
                return false;
            }
            batch.setOthers(row++, cells);
        }
        return true;
    }

    @Override
    protected void beginRecord(long line) {
        others.begin(0);
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        int column = others.size();
        if (column == numberIn.length || row == batch.rows()) {
            regular = false;
        } else if (numberIn[column] == OTHER) {
            regular &= isRegular(buffer, offset, length, quoted);
            others.add(buffer, offset, length, quoted);
        } else {
            double value = NumberText.parseOrNaN(buffer, offset, offset + length, decimalMark);
            regular &= !Double.isNaN(value);
            batch.setNumber(row, numberIn[column], value);
            others.addEmpty();
        }
    }

    /** A quote that is still open at the end of the block shows as a cell with a line end in it. */
    private boolean isRegular(char[] buffer, int offset, int length, boolean quoted) {
        if (!quoted) {
            return length == 0 ? separator != ' ' : !Padding.is(buffer[offset]);
        }
        for (int i = offset; i < offset + length; i++) {
            if (buffer[i] == '\n' || buffer[i] == '\r') {
                return false;
            }
        }
        return true;
    }

    @Override
    protected CsvRow buildRecord() {
        return others;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return others.size();
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
