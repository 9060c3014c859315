package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.ShapeField;
import java.io.StringReader;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the header below any titles, and with it the separator: the one under which a line names a shape's fields. */
final class HeaderSearch {
    private static final String USUAL_SEPARATORS = ",;\t|";
    private static final int MAX_LINES = 100;
    private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(?:\r\n|\r|\n|$)");
    private static final Pattern BLANK = Pattern.compile("[\\s,;]*+");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?[\\s,;]*+");
    private static final Pattern NUMBER_CELL = Pattern.compile("[,;\t|] *+\"?-?[0-9][0-9.]*+\"? *+(?:[,;\t|]|$)");
    private static final Comparator<Header> BY_FIELDS =
            Comparator.comparingInt(header -> Integer.bitCount(header.fields()));

    private final String text;
    private final Budget budget;
    private String separators = USUAL_SEPARATORS;

    private HeaderSearch(String text, Budget budget) {
        this.text = text;
        this.budget = budget;
    }

    /** The first line that describes a shape, or else the one that comes nearest. */
    static Header in(String text, Budget budget) {
        refuseIfLineEndsAreGone(text);
        return new HeaderSearch(text, budget).search();
    }

    private static void refuseIfLineEndsAreGone(String text) {
        if (text.indexOf('\n') < 0
                && text.indexOf('\r') < 0
                && NUMBER_CELL.matcher(text).find()) {
            throw new InvalidInputException(Violation.at(
                    1,
                    0,
                    "The CSV is one line, with numbers in it. It needs a header and then a line for each shape."
                            + " curl -d strips line ends: use --data-binary @file."));
        }
    }

    private Header search() {
        Header best = null;
        Matcher line = LINE.matcher(text);
        for (int number = 1, tried = 0; tried < MAX_LINES && line.find(); number++) {
            Matcher hint = SEPARATOR_LINE.matcher(line.group(1));
            if (hint.matches()) {
                separators = hint.group(1) + separators;
            } else if (!BLANK.matcher(line.group(1)).matches()) {
                tried++;
                Header header = bestReading(line.group(1), number, line.start()).orElse(null);
                if (header != null && header.describesShape()) {
                    return header;
                }
                if (header != null && (best == null || displaces(header, best))) {
                    best = header;
                }
            }
        }
        return Optional.ofNullable(best).orElseThrow(HeaderSearch::noHeader);
    }

    /**
     * Whether a line is a likelier header than an earlier one. A row of data may hold a word such as "top", so a line
     * that fits under the earlier one counts only if it names a list of vertices, which alone describes a shape.
     */
    private static boolean displaces(Header line, Header earlier) {
        if (line.hasNumber() && line.names().size() <= earlier.names().size()) {
            return false;
        }
        boolean wider = line.filledCells() > earlier.filledCells();
        boolean vertices = (line.fields() & ShapeField.POINTS.bit()) != 0;
        int order = BY_FIELDS.compare(line, earlier);
        return order > 0 ? wider || vertices : order == 0 && wider && !line.hasNumber();
    }

    private Optional<Header> bestReading(String line, int number, int offset) {
        return separators
                .chars()
                .distinct()
                .filter(separator -> separator == separators.charAt(0) || line.indexOf(separator) >= 0)
                .mapToObj(separator -> reading((char) separator, number, offset))
                .flatMap(Optional::stream)
                .max(BY_FIELDS.thenComparingInt(header -> header.names().size()));
    }

    /** A title need not be well-formed CSV, so a line that is not is merely no header. */
    private Optional<Header> reading(char separator, int number, int offset) {
        budget.spend(text.length());
        try {
            Row row =
                    new RecordReader(new StringReader(text.substring(offset)), separator, number, true, budget).next();
            return Optional.ofNullable(row).map(cells -> Header.of(cells, separator, offset));
        } catch (InvalidInputException e) {
            return Optional.empty();
        }
    }

    private static InvalidInputException noHeader() {
        return new InvalidInputException(Violation.at(
                1, 0, "The CSV has no header. Start it with the columns' names, such as x,y,width,height."));
    }
}
