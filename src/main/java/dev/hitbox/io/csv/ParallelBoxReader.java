package dev.hitbox.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.csv.CsvBlocks.Block;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.table.BoxColumns;
import dev.hitbox.io.table.BoxColumns.BoxBatch;
import dev.hitbox.value.NumberText;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Speculative parsing of a table of boxes. Blocks are read on idle cores, each as if it held nothing but regular rows.
 * They are then taken in order, and one that held anything else is read again row by row, which alone gives warnings and
 * faults.
 */
record ParallelBoxReader(CsvBlocks blocks, CsvLayout layout, BoxColumns boxes, NumberParser numbers, Budget budget) {
    private static final int BLOCKS_PER_ROUND = 16;

    /**
     * Reads until the blocks end, or a whole round of them has had to be read twice.
     *
     * @param holdsRows whether {@code rowByRow} has rows that it has not passed on, which no box may overtake
     */
    void read(Consumer<CsvRow> rowByRow, BooleanSupplier holdsRows) {
        for (boolean pays = true; pays; ) {
            List<Block> round = blocks.peek(BLOCKS_PER_ROUND);
            try (var unused =
                    budget.hold(round.stream().mapToLong(BoxBlockReader::bytes).sum())) {
                pays = readRound(round, rowByRow, holdsRows);
            }
        }
    }

    private boolean readRound(List<Block> round, Consumer<CsvRow> rowByRow, BooleanSupplier holdsRows) {
        char decimalMark = numbers.sign();
        boolean anyTaken = false;
        for (BoxBatch batch : parse(round)) {
            boolean stillValid = !blocks.isFinished() && !holdsRows.getAsBoolean() && decimalMark == numbers.sign();
            if (batch != null && stillValid && boxes.add(batch)) {
                blocks.skip(batch.rows());
                anyTaken = true;
            } else {
                blocks.next(0).forEach(rowByRow);
            }
        }
        return anyTaken;
    }

    private @Nullable BoxBatch[] parse(List<Block> round) {
        @Nullable BoxBatch[] batches = new BoxBatch[round.size()];
        Parallel.run(budget, batches.length, own -> {
            if (own.equals(budget)) {
                // Only this thread may read the request, so it fetches the next round while the others begin this one.
                blocks.peek(2 * BLOCKS_PER_ROUND);
            }
            return i -> batches[i] = BoxBlockReader.read(round.get(i), layout, boxes, numbers);
        });
        return batches;
    }

    /**
     * Reads a block of lines into a {@link BoxBatch}, taking the numbers straight from FastCSV's buffer. It reads only what
     * is regular: on each line one row, with a cell for each column and no padding. So it has no faults to explain.
     */
    private static final class BoxBlockReader extends CsvCallbackHandler<CsvRow> {
        private static final int OTHER = -1;
        private static final String SHORTEST_ROW = "0,0,1,1\n";

        /** For each column, which of a box's numbers it holds, or {@link #OTHER}. */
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
            for (int number = 0; number < boxes.numbers(); number++) {
                numberIn[boxes.column(number)] = number;
            }
            separator = layout.separator();
            decimalMark = numbers.sign();
            batch = boxes.newBatch(rows);
            others = new CsvRow(numbers);
        }

        /** A row for each line, or null if any is irregular. The parser of numbers is left as it is. */
        static @Nullable BoxBatch read(
                CsvBlocks.Block block, CsvLayout layout, BoxColumns boxes, NumberParser numbers) {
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
                return length == 0 ? separator != ' ' : !CsvRow.isPadding(buffer[offset]);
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
}
