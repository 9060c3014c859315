package dev.hitbox.io.csv;

import dev.hitbox.io.csv.FirstLines.Line;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.wkt.WellKnownGeometry;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds a table whose geometry the caller gave by position: under the separator, which may be spaces, that puts numbers
 * in those columns. The line above its rows is the header if it has words there.
 */
final class FirstRowSearch {
    private final FirstLines lines;
    private final int[] positions;

    FirstRowSearch(FirstLines lines, int[] positions) {
        this.lines = lines;
        this.positions = positions;
    }

    /** Empty if no line has geometry in all those columns. */
    Optional<CsvLayout> find() {
        for (int i = 0; positions.length > 0 && i < lines.all().size(); i++) {
            Line line = lines.all().get(i);
            Optional<CsvLayout> row = (line.separators() + " ")
                    .chars()
                    .mapToObj(separator -> lines.split(line, (char) separator))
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
            Line line = lines.all().get(i);
            CsvLayout above = lines.split(line, row.separator()).orElse(null);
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
        Optional<CsvLayout> above =
                index == 0 ? Optional.empty() : lines.split(lines.all().get(index - 1), line.separator());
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
}
