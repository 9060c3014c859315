package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.csv.NumberParser.FormattedNumber;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.WellKnownGeometry;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where a table begins in a text, and its separator, by splitting the first lines on trial. */
final class LayoutSearch {
    private static final String USUAL_SEPARATORS = ",;\t|";
    private static final int MAX_LINES = 100;
    private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(?:\r\n|\r|\n|$)");
    private static final Pattern BLANK = Pattern.compile("[\\s,;]*+");

    /** A header as R writes it by default, which alone may have spaces between its names. */
    private static final Pattern QUOTED_WORDS = Pattern.compile(" *+\"[^\"]*+\"(?: ++\"[^\"]*+\")++\\s*+");

    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?[\\s,;]*+");

    private static final Pattern NUMBER_CELL = Pattern.compile("[,;\t|] *+\"?-?[0-9][0-9.]*+\"? *+(?:[,;\t|]|$)");
    private static final Comparator<Header> BY_FIELDS =
            Comparator.comparingInt(header -> Integer.bitCount(header.fields()));

    /** A line with the separators to try on it, of which that of any {@code sep=} line above it is first. */
    private record Line(String text, int number, int offset, String separators) {}

    private final String text;
    private final TableOptions options;
    private final int[] positions;
    private final Budget budget;
    private final List<Line> lines = new ArrayList<>();

    private LayoutSearch(String start, TableOptions options, Budget budget) {
        this.options = options;
        this.positions = options.geometryPositions();
        this.text = start;
        this.budget = budget;
        String separators = USUAL_SEPARATORS;
        Matcher line = LINE.matcher(start);
        for (int number = 1; lines.size() < MAX_LINES && line.find(); number++) {
            Matcher hint = SEPARATOR_LINE.matcher(line.group(1));
            if (hint.matches()) {
                separators = hint.group(1) + separators.replace(hint.group(1), "");
            } else if (!BLANK.matcher(line.group(1)).matches()) {
                boolean spaced = QUOTED_WORDS.matcher(line.group(1)).matches();
                lines.add(new Line(line.group(1), number, line.start(), spaced ? separators + " " : separators));
            }
        }
    }

    /** Finds the layout of a text from its first characters. */
    static CsvLayout find(String start, TableOptions options, Budget budget) {
        var search = new LayoutSearch(start, options, budget);
        return search.byPositions().orElseGet(() -> {
            refuseIfLineEndsAreGone(start);
            return search.withRowNames(search.byHeader());
        });
    }

    /** The line's cells as a header. A title need not be well-formed CSV, so a line that is not has none. */
    private Optional<CsvLayout> split(Line line, char separator) {
        budget.spend(text.length());
        try (var held = budget.hold(0)) {
            var rest = new BlockCutter(new StringReader(text.substring(line.offset)), held).from(0, separator, null);
            var record = CsvBlock.parse(Objects.requireNonNull(rest.next(1)), new NumberParser(null), new BitSet());
            record.placeAfter(0);
            return record.rows.stream()
                    .filter(row -> !row.isBlank())
                    .map(row -> new CsvLayout(Header.of(row.texts(), line.number), separator, line.number, line.offset))
                    .findFirst();
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }

    private static void refuseIfLineEndsAreGone(String text) {
        if (text.indexOf('\n') < 0
                && text.indexOf('\r') < 0
                && !WellKnownGeometry.isIn(text)
                && (NUMBER_CELL.matcher(text).find() || WellKnownGeometry.occursIn(text))) {
            throw new InvalidInputException(Violation.at(
                    1,
                    0,
                    "The CSV is one line, with numbers in it. It needs a header and then a line for each shape."
                            + " curl -d strips line ends: use --data-binary @file."));
        }
    }

    /**
     * Finds the header below any titles, and with it the separator: the first line that describes a shape, or else the one
     * that comes nearest above any WKT.
     */
    private CsvLayout byHeader() {
        CsvLayout best = null;
        boolean inRows = false;
        for (Line line : lines) {
            boolean hasGeometry = WellKnownGeometry.occursIn(line.text());
            CsvLayout layout = inRows && hasGeometry ? null : bestSplit(line).orElse(null);
            if (layout != null && layout.header().describesShape(options)) {
                return layout;
            }
            if (!inRows && hasGeometry) {
                best = aboveGeometry(best, line);
                inRows = true;
            } else if (!inRows && layout != null && (best == null || displaces(layout.header(), best.header()))) {
                best = layout;
            }
        }
        return Optional.ofNullable(best).orElseThrow(LayoutSearch::noHeader);
    }

    /**
     * R begins each row with a name that the header lacks. Its names are distinct and in quotes, and its numbers are not,
     * which tells this from a spare cell at the end.
     */
    private CsvLayout withRowNames(CsvLayout layout) {
        var names = new HashSet<String>();
        String separator = String.valueOf(layout.separator());
        List<Line> rows =
                lines.stream().filter(line -> line.number > layout.line()).toList();
        // The last line may be cut short.
        boolean named = layout.hasHeaderLine()
                && !rows.isEmpty()
                && rows.stream()
                        .limit(Math.max(1, rows.size() - 1))
                        .allMatch(line -> line.text.strip().startsWith("\"")
                                && (separator.equals(" ") || !line.text.endsWith(separator))
                                && line.text.chars().filter(c -> c == '"').count()
                                        < 2L * (layout.header().size() + 1)
                                && split(line, layout.separator())
                                        .map(CsvLayout::header)
                                        .filter(cells -> cells.size()
                                                        == layout.header().size() + 1
                                                && names.add(cells.texts().get(0)))
                                        .isPresent());
        List<String> texts =
                Stream.concat(Stream.of(""), layout.header().texts().stream()).toList();
        return named
                ? new CsvLayout(Header.of(texts, layout.line()), layout.separator(), layout.line(), layout.offset())
                : layout;
    }

    /** The layout of a file whose first geometry is on this line. One geometry a line needs no quotes or header. */
    private CsvLayout aboveGeometry(@Nullable CsvLayout header, Line line) {
        if (header != null) {
            return header.header().size() == 1 && WellKnownGeometry.isIn(line.text())
                    ? header.withSeparator('\t')
                    : header;
        }
        return "\t,|;"
                .chars()
                .mapToObj(separator -> split(line, (char) separator))
                .flatMap(Optional::stream)
                .filter(layout -> layout.header().texts().stream().anyMatch(WellKnownGeometry::isWhole))
                .findFirst()
                .orElse(new CsvLayout(Header.unnamed(1), '\t', line.number(), line.offset()))
                .withoutHeader();
    }

    /**
     * Whether a line is a likelier header than an earlier one. A row of data may hold a word such as "top", so a line
     * that fits under the earlier one counts only if it names a list of vertices, which alone describes a shape.
     */
    private static boolean displaces(Header line, Header earlier) {
        boolean hasNumber =
                line.texts().stream().anyMatch(cell -> FormattedNumber.of(cell).isNumber());
        if (hasNumber && line.size() <= earlier.size()) {
            return false;
        }
        boolean wider = line.namedColumns() > earlier.namedColumns();
        boolean vertices = (line.fields() & ShapeField.POINTS.bit()) != 0;
        int order = BY_FIELDS.compare(line, earlier);
        return order > 0 ? wider || vertices : order == 0 && wider && !hasNumber;
    }

    private Optional<CsvLayout> bestSplit(Line line) {
        Comparator<Header> byMapping =
                Comparator.comparing(header -> options.namesGeometry() && header.describesShape(options));
        return line.separators()
                .chars()
                .filter(separator ->
                        separator == line.separators().charAt(0) || line.text().indexOf(separator) >= 0)
                .mapToObj(separator -> split(line, (char) separator))
                .flatMap(Optional::stream)
                .max(Comparator.comparing(
                        CsvLayout::header, byMapping.thenComparing(BY_FIELDS).thenComparingInt(Header::size)));
    }

    private static InvalidInputException noHeader() {
        return new InvalidInputException(Violation.at(
                1, 0, "The CSV has no header. Start it with the columns' names, such as x,y,width,height."));
    }

    /**
     * Finds the first row that has numbers in the columns which the caller gave by position, under any separator or spaces.
     * The line above is the header if it has words there.
     */
    private Optional<CsvLayout> byPositions() {
        for (int i = 0; positions.length > 0 && i < lines.size(); i++) {
            Line line = lines.get(i);
            Optional<CsvLayout> row = (line.separators() + " ")
                    .chars()
                    .mapToObj(separator -> split(line, (char) separator))
                    .flatMap(Optional::stream)
                    .filter(cells -> mapped(cells).size() == positions.length)
                    .filter(cells -> mapped(cells).stream().allMatch(this::isGeometry))
                    .findFirst();
            if (row.isPresent()) {
                return Optional.of(top(row.get(), i));
            }
        }
        return Optional.empty();
    }

    /** Goes up over rows that are faulty or empty, so that none of them is lost as a title. */
    private CsvLayout top(CsvLayout row, int index) {
        CsvLayout first = row;
        for (int i = index - 1; i >= 0; i--) {
            Line line = lines.get(i);
            CsvLayout above = split(line, row.separator()).orElse(null);
            boolean isRemark = line.text().startsWith("#")
                    && above != null
                    && above.header().size() != row.header().size();
            if (above == null
                    || isRemark
                    || 2 * above.header().size() <= row.header().size()) {
                break;
            }
            List<String> cells = mapped(above);
            if (cells.stream().noneMatch(this::isGeometry) && !cells.stream().allMatch(Sample::isMissing)) {
                return cells.size() == positions.length ? header(above, i) : first.withoutHeader();
            }
            first = new CsvLayout(row.header(), row.separator(), line.number(), line.offset());
        }
        return first.withoutHeader();
    }

    /** Of several such lines the first is the header, so that a row of words below it is refused and not lost. */
    private CsvLayout header(CsvLayout line, int index) {
        Optional<CsvLayout> above = index == 0 ? Optional.empty() : split(lines.get(index - 1), line.separator());
        return above.filter(other -> other.header().size() == line.header().size())
                .filter(other -> mapped(other).stream().noneMatch(String::isEmpty))
                .map(other -> header(other, index - 1))
                .orElse(line);
    }

    private List<String> mapped(CsvLayout line) {
        List<String> cells = line.header().texts();
        return IntStream.of(positions)
                .filter(column -> column >= 0 && column < cells.size())
                .mapToObj(cells::get)
                .toList();
    }

    /** One or two columns may hold a whole box or outline each. */
    private boolean isGeometry(String cell) {
        return FormattedNumber.of(cell).isNumber()
                || (positions.length <= 2 && (WellKnownGeometry.isWhole(cell) || isList(cell)));
    }

    private static boolean isList(String cell) {
        return Sample.isNumeric(cell)
                && cell.split("[\\s,]+", 4).length == 4
                && cell.startsWith("[") == cell.endsWith("]");
    }

    /**
     * Where the table is in a text, and how its cells are separated.
     *
     * @param line of the header or, in a file without one, of the first row
     * @param offset where that line starts, in characters
     */
    record CsvLayout(Header header, char separator, int line, int offset) {
        boolean hasHeaderLine() {
            return header.line() > 0;
        }

        CsvLayout withSeparator(char other) {
            return new CsvLayout(header, other, line, offset);
        }

        /** The same line, taken as the first row. */
        CsvLayout withoutHeader() {
            return new CsvLayout(Header.unnamed(header.size()), separator, line, offset);
        }
    }
}
