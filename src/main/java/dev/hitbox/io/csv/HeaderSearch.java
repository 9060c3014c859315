package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.csv.FirstLines.Line;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.wkt.WellKnownGeometry;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the header below any titles, and with it the separator: the one under which a line names a shape's fields. */
final class HeaderSearch {
    private static final Pattern NUMBER_CELL = Pattern.compile("[,;\t|] *+\"?-?[0-9][0-9.]*+\"? *+(?:[,;\t|]|$)");
    private static final Comparator<Header> BY_FIELDS =
            Comparator.comparingInt(header -> Integer.bitCount(header.fields()));

    private final FirstLines lines;
    private final TableOptions options;

    HeaderSearch(FirstLines lines, TableOptions options) {
        this.lines = lines;
        this.options = options;
    }

    static void refuseIfLineEndsAreGone(String text) {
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

    /** The first line that describes a shape, or else the one that comes nearest above any WKT. */
    CsvLayout find() {
        CsvLayout best = null;
        boolean inRows = false;
        for (Line line : lines.all()) {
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
        return Optional.ofNullable(best).orElseThrow(HeaderSearch::noHeader);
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
                .mapToObj(separator -> lines.split(line, (char) separator))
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
                .mapToObj(separator -> lines.split(line, (char) separator))
                .flatMap(Optional::stream)
                .max(Comparator.comparing(
                        CsvLayout::header, byMapping.thenComparing(BY_FIELDS).thenComparingInt(Header::size)));
    }

    private static InvalidInputException noHeader() {
        return new InvalidInputException(Violation.at(
                1, 0, "The CSV has no header. Start it with the columns' names, such as x,y,width,height."));
    }
}
