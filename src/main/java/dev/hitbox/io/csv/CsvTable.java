package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TablePreview;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The table in a text file: its header, a sample of its rows, and then all of them. */
final class CsvTable {
    /** How many characters are searched for the header. */
    private static final int START = 1 << 16;

    private final CsvLayout layout;
    private final Budget budget;
    private final List<CsvRow> sample = new ArrayList<>();
    private final CsvBlocks blocks;

    /** The records that the sample comes from: those of the first block, or all. */
    private final RecordReader records;

    private CsvTable(Reader source, TableOptions options, NumberParser numbers, Budget budget) throws IOException {
        this.budget = budget;
        String start = readStart(source);
        layout = layoutOf(start, options, budget);
        String table = start.substring(layout.offset());
        Reader text = CsvBlocks.prefixed(table, source);
        char separator = layout.separator();

        Reader rows =
                separator == '\t' ? new TsvQuoteEscaper(text, layout.header().size(), budget) : text;
        blocks = new CsvBlocks(rows, layout, numbers, budget);
        boolean mayBeManyBoxes = start.length() == START && layout.header().size() >= 4;
        records = mayBeManyBoxes ? blocks.next(1 + Sample.MAX_ROWS) : blocks.rest();
        if (layout.hasHeaderLine()) {
            records.next();
        }
        if (layout.header().size() == 1) {
            records.keepQuotedBlanks();
        }
        takeSample();
    }

    static CsvTable find(InputFile file, TableOptions options, NumberParser numbers, Budget budget) {

        try {
            return new CsvTable(file.reader(), options, numbers, budget);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String readStart(Reader source) throws IOException {
        var start = new StringBuilder();
        var block = new char[1 << 11];
        for (int count = 0; count >= 0 && start.length() < START; ) {
            count = source.read(block, 0, Math.min(block.length, START - start.length()));
            start.append(block, 0, Math.max(count, 0));
        }
        return start.toString();
    }

    private static CsvLayout layoutOf(String start, TableOptions options, Budget budget) {
        var lines = new FirstLines(start, budget);
        return new FirstRowSearch(lines, options.geometryPositions()).find().orElseGet(() -> {
            HeaderSearch.refuseIfLineEndsAreGone(start);
            return new HeaderSearch(lines, options).find();
        });
    }

    private void takeSample() {
        long bytes = 0;
        for (CsvRow row; sample.size() < Sample.MAX_ROWS && bytes < START && (row = records.next()) != null; ) {
            CsvRow copy = row.copy();
            bytes += copy.bytes();
            sample.add(copy);
        }
        budget.reserve(bytes);
    }

    CsvLayout layout() {
        return layout;
    }

    TablePreview head() {
        return new TablePreview(layout.header(), new Sample(sample), CsvRow.LOCATOR, Header.ABSENT);
    }

    /** Gives the first rows, each of which is valid only until the action returns, and returns the text of the others. */
    CsvBlocks readFirstRows(Consumer<CsvRow> action) {
        sample.forEach(action);
        records.forEach(action);
        return blocks;
    }
}
