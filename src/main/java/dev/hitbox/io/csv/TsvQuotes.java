package dev.hitbox.io.csv;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Escapes the quotation marks in tab-separated text that are content, so that a CSV parser can read both dialects.
 * Spreadsheets quote cells as CSV does, while OCR engines and databases never quote, and a word may begin with a mark.
 * The line tells which: quoting must be well-formed, and must not join what are whole cells or rows without it.
 */
record TsvQuotes(int tabsPerRow) {
    private static final String OPEN_CELL = " *+\"(?:[^\"]++|\"\")*+";
    private static final String CELL = "(?:" + OPEN_CELL + "\" *+|(?! *+\")[^\t]*+)";
    private static final Pattern ONE_CELL = Pattern.compile(CELL);
    private static final Pattern CLOSED_LINE = Pattern.compile("(?:" + CELL + "\t)*+" + CELL);
    private static final Pattern OPEN_LINE = Pattern.compile("(?:" + CELL + "\t)*+" + OPEN_CELL);

    /** Escapes the quotes of a line. {@code next} gives the next line that is not empty. */
    String escaped(String line, Supplier<String> next) {
        if (line.indexOf('"') < 0 || (CLOSED_LINE.matcher(line).matches() && tabs(line) != tabsPerRow)) {
            return line;
        }
        // The lines of one quoted cell share a row's tabs, so no two of them have more than half each.
        if (OPEN_LINE.matcher(line).matches() && !(isRow(line) && (next.get().isBlank() || isRow(next.get())))) {
            return line;
        }
        return Arrays.stream(line.split("\t", -1))
                .map(cell -> ONE_CELL.matcher(cell).matches()
                        ? cell
                        : '"' + cell.strip().replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("\t"));
    }

    private boolean isRow(String line) {
        return 2 * tabs(line) > tabsPerRow;
    }

    private static long tabs(String line) {
        return line.chars().filter(c -> c == '\t').count();
    }
}
