package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.table.Header;
import java.io.CharArrayReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines at the start of a text that are not blank, each of which can be split on trial by any separator. */
final class FirstLines {
    private static final String USUAL_SEPARATORS = ",;\t|";
    private static final int MAX_LINES = 100;
    private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(?:\r\n|\r|\n|$)");
    private static final Pattern BLANK = Pattern.compile("[\\s,;]*+");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?[\\s,;]*+");

    /** @param separators those to try, with that of any {@code sep=} line above it first */
    record Line(String text, int number, int offset, String separators) {}

    private final char[] text;
    private final Budget budget;
    private final List<Line> lines = new ArrayList<>();

    FirstLines(String start, Budget budget) {
        this.text = start.toCharArray();
        this.budget = budget;
        String separators = USUAL_SEPARATORS;
        Matcher line = LINE.matcher(start);
        for (int number = 1; lines.size() < MAX_LINES && line.find(); number++) {
            Matcher hint = SEPARATOR_LINE.matcher(line.group(1));
            if (hint.matches()) {
                separators = hint.group(1) + separators.replace(hint.group(1), "");
            } else if (!BLANK.matcher(line.group(1)).matches()) {
                lines.add(new Line(line.group(1), number, line.start(), separators));
            }
        }
    }

    List<Line> all() {
        return lines;
    }

    /** The line's cells as a header. A title need not be well-formed CSV, so a line that is not has none. */
    Optional<CsvLayout> split(Line line, char separator) {
        budget.spend(text.length);
        var rest = new CharArrayReader(text, line.offset, text.length - line.offset);
        try {
            CsvRow row = new RecordReader(rest, separator, line.number, new NumberParser(null), budget).next();
            return Optional.ofNullable(row)
                    .map(cells ->
                            new CsvLayout(Header.of(cells.texts(), cells.line()), separator, line.number, line.offset));
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }
}
