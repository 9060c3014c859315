package dev.hitbox.io.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table's first rows, whose cells tell what a column holds where its name does not. */
public record Sample(List<? extends Row> rows) {
    public static final int MAX_ROWS = 200;

    private static final int MAX_CHARACTERS = 1 << 16;

    /** How R, NumPy, SQL and spreadsheets write a missing value. */
    private static final Set<String> MISSING = Set.of("na", "n/a", "#n/a", "nan", "null", "none", "\\n", "[]");

    private static final String PUNCTUATION = "-+−.,;'’eE\\s()\\[\\]";
    private static final Pattern NUMBERS = Pattern.compile("[" + PUNCTUATION + "]*+[0-9][0-9" + PUNCTUATION + "]*+");

    /** The start of a number or a list of them, which may have a unit. */
    private static final Pattern MEASURE = Pattern.compile("[-+−.,(\\[\\s]*+\\p{Nd}");

    public static Sample of(Rows first) {
        return new Sample(IntStream.range(0, Math.min(first.size(), MAX_ROWS))
                .mapToObj(first::get)
                .toList());
    }

    /** The values in a column, of which there may be none. Long ones stop the sampling early. */
    List<String> cells(int column) {
        var cells = new ArrayList<String>();
        long length = 0;
        for (int i = 0; i < rows.size() && length < MAX_CHARACTERS; i++) {
            if (rows.get(i).has(column)) {
                cells.add(rows.get(i).text(column));
                length += cells.get(cells.size() - 1).length();
            }
        }
        return cells;
    }

    /** The same, without the words for a missing value. */
    List<String> values(int column) {
        return cells(column).stream().filter(cell -> !isMissing(cell)).toList();
    }

    /** Whether any value passes, if there is any. A faulty cell must be refused, and not change how its column is read. */
    boolean mayHold(int column, Predicate<String> kind) {
        List<String> values = values(column);
        return values.isEmpty() || values.stream().anyMatch(kind);
    }

    /** Whether each of its values is a number, if there is any. */
    boolean holdsOnlyNumbers(int column) {
        return rows.stream().allMatch(row -> row.isMissing(column) || !Double.isNaN(row.numberOrNaN(column)));
    }

    /** Whether a cell is empty, or says that its value is missing. */
    public static boolean isMissing(String cell) {
        return cell.isEmpty() || (cell.length() <= 4 && MISSING.contains(cell.toLowerCase(Locale.ROOT)));
    }

    static boolean isMeasure(String cell) {
        return MEASURE.matcher(cell).lookingAt();
    }

    static boolean isNonZero(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (Character.digit(cell.charAt(i), 10) > 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether a cell looks like a number or a list of them. */
    public static boolean isNumeric(String cell) {
        return NUMBERS.matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC)).matches();
    }
}
