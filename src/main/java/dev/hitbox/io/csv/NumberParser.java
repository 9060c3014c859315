package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.value.Names;
import dev.hitbox.io.value.NumberText;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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
        double value = NumberText.parseOrNaN(row.chars(), row.start(column), row.end(column), sign());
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
        double value = NumberText.parseOrNaN(row.chars(), row.start(column), row.end(column), '.');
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

    /** Whether the mark is known once this cell has been seen. */
    boolean learnFrom(CsvRow row, int column) {
        if (row.has(column) && !isThreeDecimals(row, column)) {
            learn(FormattedNumber.of(row.text(column)), row);
        }
        return mark != null;
    }

    /** A quick test for 12.345, which shows nothing, and of which a file written with three decimals is full. */
    private static boolean isThreeDecimals(CsvRow row, int column) {
        char[] chars = row.chars();
        int first = row.start(column) + (chars[row.start(column)] == '-' ? 1 : 0);
        int point = row.end(column) - 4;
        boolean fits = point > first && point <= first + 3 && chars[point] == '.' && chars[first] != '0';
        for (int i = first; fits && i < row.end(column); i++) {
            fits = i == point || (chars[i] >= '0' && chars[i] <= '9');
        }
        return fits;
    }

    private void learn(FormattedNumber number, CsvRow row) {
        if (mark == null) {
            mark = number.onlyMark();
            markSource = "line " + row.line();
        }
    }

    /**
     * Sets the mark when no shape's number has: by the other columns, or else by the separator.
     *
     * @param rows from the one that was undecided on
     */
    void settleByHints(List<CsvRow> rows, char separator, Consumer<String> warn) {
        CsvRow first = rows.get(0);
        String cell = first.text(undecidedColumn);
        boolean onlyPoints = rows.stream().noneMatch(NumberParser::hasAmbiguousComma);
        markSource = "the other columns";
        if (onlyPoints && separator == ',') {
            mark = DecimalMark.POINT;
            return;
        }
        Set<DecimalMark> hints = marksIn(rows);
        if (hints.size() != 1 && (!onlyPoints || separator == ';')) {
            throw ambiguous(first, cell);
        }
        mark = hints.size() == 1 ? hints.iterator().next() : DecimalMark.POINT;
        warn.accept("Numbers such as " + Quote.of(cell) + " on line " + first.line() + " were read with a decimal "
                + label(mark) + ". If that is wrong, give decimal=" + label(mark.other()) + ".");
    }

    private static Set<DecimalMark> marksIn(List<CsvRow> rows) {
        Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
        for (CsvRow row : rows) {
            for (String cell : row.texts()) {
                DecimalMark only = FormattedNumber.of(cell).onlyMark();
                if (only != null) {
                    marks.add(only);
                }
            }
        }
        return marks;
    }

    private static boolean hasAmbiguousComma(CsvRow row) {
        return row.count(',') > 0
                && row.texts().stream()
                        .anyMatch(cell ->
                                cell.contains(",") && FormattedNumber.of(cell).isAmbiguous());
    }

    private InvalidInputException ambiguous(CsvRow row, String cell) {
        var number = FormattedNumber.of(cell);
        return row.fault(
                undecidedColumn,
                Quote.of(cell) + " is ambiguous, and no other number shows the decimal mark. Give decimal=point for "
                        + Quote.number(number.with(DecimalMark.POINT)) + " or decimal=comma for "
                        + Quote.number(number.with(DecimalMark.COMMA)) + ".");
    }

    private static String label(@Nullable DecimalMark mark) {
        return Names.label(mark == null ? DecimalMark.POINT : mark);
    }
}
