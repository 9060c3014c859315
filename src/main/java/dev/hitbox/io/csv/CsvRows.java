package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Reservation;
import dev.hitbox.io.csv.BlockCutter.Block;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.table.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table below its header, in order. It is a pipeline: while idle cores split one round of blocks and parse
 * their numbers, the request's thread passes on the round before and cuts the round after, and then joins them.
 */
final class CsvRows {
    private static final int BLOCKS_PER_ROUND = 32;

    /** No more blocks are cut in advance while it holds this much, as it does if rows are long. */
    private static final long MAX_BYTES_AHEAD = 8 << 20;

    /** A block, which the first thread that needs it parses. */
    private final class Pending {
        final Block text;
        private @Nullable CsvBlock parsed;

        Pending(Block text) {
            this.text = text;
        }

        synchronized CsvBlock parsed() {
            if (parsed == null) {
                parsed = CsvBlock.parse(text, numbers, numberColumns);
            }
            return parsed;
        }
    }

    private final BlockCutter cutter;
    private final NumberParser numbers;
    private final Budget budget;
    private final Reservation held;

    /** In a table of one column, "" is how a row says that it is empty rather than absent. */
    private final boolean keepsQuotedBlanks;

    /** Those that have been cut and not passed on, of which the first {@code placed} know their lines. */
    private final List<Pending> blocks = new ArrayList<>();

    private int placed;
    private int lines;
    private boolean beforeHeader;
    private BitSet numberColumns = new BitSet();

    CsvRows(BlockCutter cutter, CsvLayout layout, NumberParser numbers, Budget budget) {
        this.cutter = cutter;
        this.numbers = numbers;
        this.budget = budget;
        held = budget.hold(0);
        keepsQuotedBlanks = layout.header().size() == 1;
        beforeHeader = layout.hasHeaderLine();
        lines = layout.line() - 1;
    }

    /** The first rows, which stay unread. There are fewer than {@code count} if they are long. */
    List<CsvRow> first(int count) {
        while (has(0) && rows(0).isEmpty()) {
            passOn(1, none -> {});
        }
        var first = new ArrayList<CsvRow>();
        for (int i = 0;
                first.size() < count && i * BlockCutter.BLOCK_LENGTH < BlockCutter.START_LENGTH && has(i);
                i++) {
            first.addAll(rows(i));
        }
        return first.subList(0, Math.min(count, first.size()));
    }

    /** Gives the rows in turn, some at a time. The columns are those whose numbers are worth parsing in advance. */
    void forEach(BitSet numberColumns, Consumer<CsvRow[]> action) {
        this.numberColumns = numberColumns;
        // The first blocks mostly show the decimal mark, without which the others' numbers would have to wait.
        passOn(blocks.size(), action);
        cutAhead(BLOCKS_PER_ROUND);
        for (int ready = 0; has(0); ) {
            List<Pending> round = List.copyOf(blocks.subList(ready, Math.min(blocks.size(), ready + BLOCKS_PER_ROUND)));
            int before = ready;
            Parallel.run(budget, round.size(), own -> {
                if (own.equals(budget)) {
                    passOn(before, action);
                    cutAhead(2 * BLOCKS_PER_ROUND);
                }
                return i -> round.get(i).parsed();
            });
            ready = round.size();
        }
    }

    /** Looks ahead from the row that is being given. All that it passes is held until its turn. */
    Stream<CsvRow> from(CsvRow row) {
        return IntStream.iterate(0, this::has, block -> block + 1)
                .boxed()
                .flatMap(block -> rows(block).stream())
                .filter(later -> later.line() >= row.line());
    }

    private void passOn(int count, Consumer<CsvRow[]> action) {
        for (int i = 0; i < count; i++, placed--) {
            CsvRow[] rows = rows(0).toArray(CsvRow[]::new);
            for (int from = 0, to; from < rows.length; from = to) {
                // Rows that are given together with the first decimal mark are read singly.
                to = Math.min(rows.length, from + (numbers.sign() == 0 && from == 0 ? 8 : Rows.MAX_SIZE));
                action.accept(Arrays.copyOfRange(rows, from, to));
            }
            Pending done = blocks.remove(0);
            held.add(-done.text.bytes() - done.parsed().bytes());
        }
    }

    private void cutAhead(int count) {
        for (boolean more = true; more && blocks.size() < count && held.bytes() < MAX_BYTES_AHEAD; ) {
            more = has(blocks.size());
        }
    }

    /** Cuts as far as that block. */
    private boolean has(int index) {
        for (Block next; index >= blocks.size() && (next = cutter.next(BlockCutter.BLOCK_LENGTH)) != null; ) {
            budget.spend(next.text().length());
            held.add(next.bytes());
            blocks.add(new Pending(next));
        }
        return index < blocks.size();
    }

    /** Of a block that has been cut, and whose predecessors have been asked for. */
    private List<CsvRow> rows(int index) {
        CsvBlock block = blocks.get(index).parsed();
        if (index == placed) {
            placed++;
            lines = block.placeAfter(lines);
            if (beforeHeader && !block.rows.isEmpty()) {
                block.rows.remove(0);
                beforeHeader = false;
            }
            if (block.hasQuotedBlanks && !keepsQuotedBlanks) {
                block.rows.removeIf(CsvRow::isBlank);
            }
            held.add(block.bytes());
        }
        return block.rows;
    }
}
