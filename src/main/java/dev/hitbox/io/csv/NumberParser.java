package dev.hitbox.io.csv;

import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.value.Names;
import dev.hitbox.value.NumberText;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbers of one file, which all have the same decimal mark. The first that can be read only one way sets it. */
final class NumberParser {
    /** A number such as 1,234 came before the decimal mark was known. */
    static final class Undecided extends RuntimeException {
        private static final long serialVersionUID = 1;

        Undecided() {
            super(null, null, false, false);
        }
    }

    private @Nullable DecimalMark mark;
    private String markSource = "the decimal option";
    private int undecidedColumn;

    NumberParser(@Nullable DecimalMark stated) {
        mark = stated;
    }

    /** The decimal mark, or 0 while it is not known. */
    char sign() {
        return mark == null ? 0 : mark.sign;
    }

    /** The number in a cell that is not blank. */
    double read(CsvRow row, int column) {
        double value = row.plainNumber(column);
        if (Double.isNaN(value)) {
            value = readFormatted(row, column);
        }
        if (!Coordinates.inRange(value)) {
            throw row.fault(column, Quote.of(row.text(column)) + " is too large. A number is at most 1e15 in size.");
        }
        return value;
    }

    /** A number that is no part of a shape, which neither needs the file's mark nor sets it; or NaN. */
    double readAside(CsvRow row, int column) {
        double value = row.plainNumber(column, '.');
        if (!Double.isNaN(value)) {
            return value;
        }
        var number = FormattedNumber.of(row.text(column));
        DecimalMark only = number.onlyMark();
        return number.with(only != null ? only : mark != null ? mark : DecimalMark.COMMA);
    }

    private double readFormatted(CsvRow row, int column) {
        var number = FormattedNumber.of(row.text(column));
        if (!number.isNumber()) {
            throw row.fault(column, Quote.of(row.text(column)) + " is not a number. Write one such as 12.5 or -3.");
        }
        learn(number, row);
        if (mark == null && number.isAmbiguous()) {
            undecidedColumn = column;
            throw new Undecided();
        }
        double value = number.with(mark == null ? DecimalMark.POINT : mark);
        if (Double.isNaN(value)) {
            throw row.fault(
                    column,
                    Quote.of(row.text(column)) + " does not go with the decimal " + label(mark) + " of " + markSource
                            + ". Use one decimal mark throughout.");
        }
        return value;
    }

    /** Whether the mark is known once this cell has been seen. Files are full of 12 and 12.345, which show nothing. */
    private boolean learnFrom(CsvRow row, int column) {
        String cell = row.text(column);
        double size = Math.abs(row.plainNumber(column, '.'));
        int point = cell.indexOf('.');
        if (point < 0 ? Double.isNaN(size) : !(size >= 1 && size < 1000 && point == cell.length() - 4)) {
            learn(FormattedNumber.of(cell), row);
        }
        return mark != null;
    }

    private void learn(FormattedNumber number, CsvRow row) {
        if (mark == null) {
            mark = number.onlyMark();
            markSource = "line " + row.line();
        }
    }

    /**
     * Sets the mark after {@link Undecided}, by the next shape's number that shows it. If none does, the one sign that they
     * use is the mark if it is a point between commas, or if another column has it in a number such as 0,93.
     *
     * @param rows from the first, which was undecided, to the end
     * @return the question for the caller, if the mark is only provisional
     */
    Optional<Violation> settle(CsvRow first, Supplier<Stream<CsvRow>> rows, BitSet columns, char separator) {
        if (rows.get().anyMatch(row -> columns.stream().anyMatch(column -> learnFrom(row, column)))) {
            return Optional.empty();
        }
        String cell = first.text(undecidedColumn);
        DecimalMark used = cell.contains(",") ? DecimalMark.COMMA : DecimalMark.POINT;
        mark = used;
        markSource = "line " + first.line();
        boolean isMixed =
                cellsWith(used.other(), rows.get()).map(FormattedNumber::of).anyMatch(FormattedNumber::isAmbiguous);
        boolean isShown = (used == DecimalMark.POINT && separator == ',')
                || cellsWith(used, rows.get())
                        .anyMatch(text -> text.startsWith("0" + used.sign)
                                && FormattedNumber.of(text).isNumber());
        if (isShown && !isMixed) {
            return Optional.empty();
        }
        var number = FormattedNumber.of(cell);
        return Optional.of(CsvRow.LOCATOR.violation(
                first.line(),
                undecidedColumn,
                Quote.of(cell) + " is ambiguous, and no other number shows the decimal mark. Give decimal=point for "
                        + Quote.number(number.with(DecimalMark.POINT)) + " or decimal=comma for "
                        + Quote.number(number.with(DecimalMark.COMMA)) + "."));
    }

    private static Stream<String> cellsWith(DecimalMark mark, Stream<CsvRow> rows) {
        return rows.filter(row -> row.contains(mark.sign))
                .flatMap(row -> row.texts().stream())
                .filter(cell -> cell.indexOf(mark.sign) >= 0);
    }

    private static String label(@Nullable DecimalMark mark) {
        return Names.label(mark == null ? DecimalMark.POINT : mark);
    }

    /** What stands between a number's whole part and its fraction. The other sign may then group thousands. */
    enum DecimalMark {
        POINT('.'),
        COMMA(',');

        final char sign;

        DecimalMark(char sign) {
            this.sign = sign;
        }

        DecimalMark other() {
            return this == POINT ? COMMA : POINT;
        }
    }

    /** A cell as a spreadsheet may show it, such as 1.234,5 or −1 234, read with each decimal mark; NaN where it cannot be. */
    record FormattedNumber(double withPoint, double withComma) {
        private static final Pattern POINT = grammar("\\.", ",");
        private static final Pattern COMMA = grammar(",", "\\.");
        private static final int MAX_LENGTH = 400;

        /** Thousands come in threes, after a first group that does not start with 0. */
        private static Pattern grammar(String mark, String thousands) {
            String grouped = "[1-9][0-9]{0,2}(?:[ '’" + thousands + "][0-9]{3})++";
            return Pattern.compile("[-+]?(?:(?:" + grouped + ")(?:" + mark + "[0-9]*+)?|(?:[0-9]++(?:" + mark
                    + "[0-9]*+)?|" + mark + "[0-9]++)(?:[eE][-+]?[0-9]++)?)");
        }

        static FormattedNumber of(String cell) {
            if (cell.length() > MAX_LENGTH) {
                return new FormattedNumber(Double.NaN, Double.NaN);
            }
            String text =
                    Normalizer.normalize(cell, Normalizer.Form.NFKC).strip().replace('−', '-');
            // Normalising would make 5² into 52.
            if (cell.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
                text = "";
            }
            return new FormattedNumber(parse(text, POINT, '.'), parse(text, COMMA, ','));
        }

        private static double parse(String text, Pattern grammar, char mark) {
            if (!grammar.matcher(text).matches()) {
                return Double.NaN;
            }
            var plain = new StringBuilder();
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c == mark || " '’.,".indexOf(c) < 0) {
                    plain.append(c == mark ? '.' : c);
                }
            }
            return NumberText.parse(plain.toString());
        }

        double with(DecimalMark mark) {
            return mark == DecimalMark.POINT ? withPoint : withComma;
        }

        boolean isNumber() {
            return !Double.isNaN(withPoint) || !Double.isNaN(withComma);
        }

        boolean isAmbiguous() {
            return withPoint < withComma || withPoint > withComma;
        }

        /** The mark, if only one makes this a number. */
        @Nullable
        DecimalMark onlyMark() {
            if (Double.isNaN(withPoint) == Double.isNaN(withComma)) {
                return null;
            }
            return Double.isNaN(withComma) ? DecimalMark.POINT : DecimalMark.COMMA;
        }
    }
}
