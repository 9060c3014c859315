package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Reservation;
import dev.hitbox.io.csv.BlockCutter.Block;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.table.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a table below its header, in order. Rounds of blocks are split, and their numbers parsed, on idle cores. */
final class CsvRows {
    private static final int BLOCKS_PER_ROUND = 16;

    private final BlockCutter cutter;
    private final NumberParser numbers;
    private final Budget budget;
    private final Reservation held;

    /** In a table of one column, "" is how a row says that it is empty rather than absent. */
    private final boolean keepsQuotedBlanks;

    private final List<Block> cut = new ArrayList<>();
    private final List<CsvBlock> unread = new ArrayList<>();
    private BitSet numberColumns = new BitSet();
    private int blocksPerRound = 1;
    private boolean beforeHeader;
    private int lines;

    CsvRows(BlockCutter cutter, CsvLayout layout, NumberParser numbers, Budget budget) {
        this.cutter = cutter;
        this.numbers = numbers;
        this.budget = budget;
        held = budget.hold(0);
        keepsQuotedBlanks = layout.header().size() == 1;
        beforeHeader = layout.hasHeaderLine();
        lines = layout.line() - 1;
    }

    /** Those of the first block, which stay unread. */
    List<CsvRow> first() {
        return has(0) ? unread.get(0).rows : List.of();
    }

    /** Gives the rows in turn, some at a time. The columns are those whose numbers are worth parsing in advance. */
    void forEach(BitSet numberColumns, Consumer<List<CsvRow>> action) {
        this.numberColumns = numberColumns;
        while (has(0)) {
            blocksPerRound = BLOCKS_PER_ROUND;
            List<CsvRow> rows = unread.get(0).rows;
            for (int from = 0; from < rows.size(); from += Rows.MAX_SIZE) {
                action.accept(rows.subList(from, Math.min(rows.size(), from + Rows.MAX_SIZE)));
            }
            held.add(-unread.remove(0).bytes());
        }
    }

    /** Looks ahead from the row that is being given. All that it passes is held until its turn. */
    Stream<CsvRow> from(CsvRow row) {
        return IntStream.iterate(0, this::has, block -> block + 1)
                .boxed()
                .flatMap(block -> unread.get(block).rows.stream())
                .filter(later -> later.line() >= row.line());
    }

    private boolean has(int block) {
        while (block >= unread.size() && cutRound()) {
            parseRound();
        }
        return block < unread.size();
    }

    /** A round is shorter if its rows are long. */
    private boolean cutRound() {
        int room = cut.isEmpty() ? blocksPerRound * BlockCutter.BLOCK_LENGTH : 0;
        for (Block block; room > 0 && (block = cutter.next(BlockCutter.BLOCK_LENGTH)) != null; ) {
            room -= block.text().length();
            budget.spend(block.text().length());
            held.add(2L * block.text().length());
            cut.add(block);
        }
        return !cut.isEmpty();
    }

    private void parseRound() {
        List<Block> round = List.copyOf(cut);
        cut.clear();
        var parsed = new CsvBlock[round.size()];
        Parallel.run(budget, parsed.length, own -> {
            if (own.equals(budget) && parsed.length > 1) {
                // Only this thread may read the request, so it cuts the next round while the others begin this one.
                cutRound();
            }
            return i -> parsed[i] = CsvBlock.parse(round.get(i), numbers, numberColumns);
        });
        for (int i = 0; i < parsed.length; i++) {
            lines = parsed[i].placeAfter(lines);
            held.add(-2L * round.get(i).text().length());
            keep(parsed[i]);
        }
    }

    private void keep(CsvBlock block) {
        if (beforeHeader && !block.rows.isEmpty()) {
            block.rows.remove(0);
            beforeHeader = false;
        }
        if (block.hasQuotedBlanks && !keepsQuotedBlanks) {
            block.rows.removeIf(CsvRow::isBlank);
        }
        if (!block.rows.isEmpty()) {
            held.add(block.bytes());
            unread.add(block);
        }
    }
}
