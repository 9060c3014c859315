package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.csv.NumberParser.DecimalMark;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TableReader;
import dev.hitbox.io.table.TableReader.TablePreview;
import dev.hitbox.io.table.WellKnownGeometry;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A table with a shape in each row. */
public final class CsvSource implements ShapeSource {
    static final Option<DecimalMark> DECIMAL = new Option<>(
            "decimal",
            Choice.of(DecimalMark.class),
            "For CSV: the decimal mark, where the file's numbers leave it in doubt.");

    @Override
    public String description() {
        return "CSV";
    }

    @Override
    public List<Option<?>> options() {
        return Stream.<Option<?>>concat(TableOptions.OPTIONS.stream(), Stream.of(DECIMAL))
                .toList();
    }

    @Override
    public boolean marksItsEnd() {
        return false;
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.kind() == InputFile.Kind.TEXT || file.kind() == InputFile.Kind.EMPTY;
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        try {
            CsvShapes.read(file, context, sink);
        } catch (InvalidInputException e) {
            throw file.withName(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Finds a CSV's layout, and passes its rows to a {@link TableReader}, holding them back while the decimal mark is in doubt. */
    private static final class CsvShapes {
        /** How many characters are searched for the header. */
        private static final int START = 1 << 16;

        private final CsvLayout layout;
        private final TableReader reader;
        private final NumberParser numbers;

        private final Reservation held;

        /** The rows from the first number such as 1,234 on, until another shows what the comma means. */
        private final Deque<CsvRow> waiting = new ArrayDeque<>();

        private CsvShapes(CsvLayout layout, TableReader reader, NumberParser numbers, Budget budget) {
            this.layout = layout;
            this.reader = reader;
            this.numbers = numbers;
            this.held = budget.hold(0);
        }

        static void read(InputFile file, ReadContext context, ShapeSink sink) throws IOException {
            Options options = context.options();
            var tableOptions = new TableOptions(context);
            if (tableOptions.isYolo()) {
                LineFormats.readYolo(file, tableOptions, context, sink);
                return;
            }
            if (file.kind() == InputFile.Kind.EMPTY) {
                // Without a header it is a table of no rows, such as the labels of a blank image.
                if (tableOptions.geometryPositions().length > 0) {
                    return;
                }
                throw file.emptyFault();
            }
            var numbers = new NumberParser(options.find(CsvSource.DECIMAL));

            Budget budget = context.budget();
            Reader source = file.reader();
            String start = readStart(source);
            if (WellKnownGeometry.beginsList(start.stripLeading())) {
                LineFormats.readWkt(file, CsvBlocks.prefixed(start, source), tableOptions, context, sink);
                return;
            }
            CsvLayout layout = LayoutSearch.find(start, tableOptions, budget);
            Reader text = CsvBlocks.prefixed(start.substring(layout.offset()), source);
            var blocks = new CsvBlocks(
                    layout.separator() == '\t'
                            ? new TsvQuoteEscaper(text, layout.header().size(), budget)
                            : text,
                    layout,
                    numbers,
                    budget);
            RecordReader first = start.length() == START ? blocks.next(1 + Sample.MAX_ROWS) : blocks.rest();
            Reservation sampled = budget.hold(0);
            List<CsvRow> sample = sample(first, layout, sampled);
            var preview = new TablePreview(layout.header(), new Sample(sample), CsvRow.LOCATOR, Header.ABSENT);
            var reader = new TableReader(file, preview, tableOptions, context, sink);
            var shapes = new CsvShapes(layout, reader, numbers, budget);
            sample.forEach(shapes::add);
            first.forEach(shapes::add);
            reader.boxColumns()
                    .ifPresent(boxes -> new ParallelBoxReader(blocks, layout, boxes, numbers, budget)
                            .read(shapes::add, () -> !shapes.waiting.isEmpty()));
            blocks.forEach(shapes::add);
            if (!shapes.waiting.isEmpty()) {
                numbers.settle(List.copyOf(shapes.waiting), layout.separator())
                        .ifPresent(ambiguity -> context.ambiguities().add(file, ambiguity));
                shapes.readWaiting();
            }
            reader.finish();
            sampled.close();
            blocks.close();
        }

        private static String readStart(Reader source) throws IOException {
            var start = new StringWriter();
            IOUtils.copyLarge(source, start, 0, START, new char[1 << 11]);
            return start.toString();
        }

        /** Passes over the header, and copies the first rows. */
        private static List<CsvRow> sample(RecordReader records, CsvLayout layout, Reservation held) {
            if (layout.hasHeaderLine()) {
                records.next();
            }
            if (layout.header().size() == 1) {
                records.keepQuotedBlanks();
            }
            var sample = new ArrayList<CsvRow>();
            long bytes = 0;
            for (CsvRow row; sample.size() < Sample.MAX_ROWS && bytes < START && (row = records.next()) != null; ) {
                CsvRow copy = row.copy();
                bytes += copy.bytes();
                sample.add(copy);
            }
            held.add(bytes);
            return sample;
        }

        private void add(CsvRow row) {
            if (row.enclosesRows(layout.separator()) && hidesShapes(row)) {
                throw row.fault(
                        Header.ABSENT,
                        "A quoted cell that opens here encloses whole rows. If its quotation marks are text, double them and put those cells in quotes. If it is one cell, take out its line breaks.");
            }
            if (!waiting.isEmpty() || !tryToRead(row)) {
                hold(row);
            }
        }

        /** Whether each line of the record would have the numbers of a shape, were its quotes taken as text. */
        private boolean hidesShapes(CsvRow row) {
            String separator = String.valueOf(layout.separator());
            int[] columns = reader.numberColumns(row).toArray();
            return columns.length > 0
                    && String.join(separator, row.texts())
                            .lines()
                            .map(line -> line.split(Pattern.quote(separator), -1))
                            .allMatch(cells -> cells.length == row.size()
                                    && IntStream.of(columns)
                                            .allMatch(column ->
                                                    column < cells.length && Sample.isNumeric(cells[column])));
        }

        private void hold(CsvRow row) {
            CsvRow copy = row.copy();
            held.add(copy.bytes());
            waiting.add(copy);
            if (reader.numberColumns(row).anyMatch(column -> numbers.learnFrom(row, column))) {
                readWaiting();
            }
        }

        private void readWaiting() {
            for (CsvRow row = waiting.poll(); row != null; row = waiting.poll()) {
                reader.add(row);
                held.add(-row.bytes());
            }
        }

        /** False if the row has to wait. */
        private boolean tryToRead(CsvRow row) {
            try {
                reader.add(row);
                return true;
            } catch (NumberParser.Undecided e) {
                return false;
            }
        }
    }
}
