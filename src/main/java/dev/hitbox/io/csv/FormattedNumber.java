package dev.hitbox.io.csv;

import dev.hitbox.value.NumberText;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cell as a spreadsheet may show it, such as 1.234,5 or −1 234, read with each decimal mark; NaN where it cannot be. */
record FormattedNumber(double withPoint, double withComma) {
    private static final Pattern POINT = grammar("\\.", ",");
    private static final Pattern COMMA = grammar(",", "\\.");
    private static final int MAX_LENGTH = 400;

    /** Thousands come in threes, after a first group that does not start with 0. */
    private static Pattern grammar(String mark, String thousands) {
        String grouped = "[1-9][0-9]{0,2}(?:[ '’" + thousands + "][0-9]{3})++";
        return Pattern.compile("[-+]?(?:(?:" + grouped + ")(?:" + mark + "[0-9]*+)?|(?:[0-9]++(?:" + mark + "[0-9]*+)?|"
                + mark + "[0-9]++)(?:[eE][-+]?[0-9]++)?)");
    }

    static FormattedNumber of(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return new FormattedNumber(Double.NaN, Double.NaN);
        }
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).strip().replace('−', '-');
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
