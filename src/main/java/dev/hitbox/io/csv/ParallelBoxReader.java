package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.io.csv.CsvBlocks.Block;
import dev.hitbox.io.table.BoxBatch;
import dev.hitbox.io.table.BoxColumns;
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
            long bytes = round.stream().mapToLong(BoxBlockReader::bytes).sum();
            budget.reserve(bytes);
            pays = readRound(round, rowByRow, holdsRows);
            budget.release(bytes);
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
}
