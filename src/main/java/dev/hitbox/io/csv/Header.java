package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.text.Normalizer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of a file, taken as the names of its columns.
 *
 * @param offset where the line starts, in characters
 */
record Header(List<Header.Name> names, char separator, int line, int offset) {
    /** A column's name as written, and taken apart: "Width (mm)" is "Width" in "mm". */
    record Name(String text, String word, String unit) {
        static Name of(String text) {
            // NumPy starts its header with #, and East Asian keyboards give full-width letters and brackets.
            String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replaceFirst("^#", "");
            int bracket = Math.max(plain.lastIndexOf('('), plain.lastIndexOf('['));
            return bracket > 0 && (plain.endsWith(")") || plain.endsWith("]"))
                    ? new Name(text, plain.substring(0, bracket), plain.substring(bracket + 1, plain.length() - 1))
                    : new Name(text, plain, "");
        }

        @Nullable
        ShapeField field() {
            return ShapeField.NAMES.find(word);
        }
    }

    static Header of(Row row, char separator, int offset) {
        return new Header(row.texts().stream().map(Name::of).toList(), separator, row.line(), offset);
    }

    List<String> texts() {
        return names.stream().map(Name::text).toList();
    }

    long filledCells() {
        return names.stream().filter(name -> !name.text().isEmpty()).count();
    }

    boolean hasNumber() {
        return names.stream().anyMatch(name -> FormattedNumber.of(name.text()).isNumber());
    }

    /** The set of {@link ShapeField#bit}s that the names stand for. */
    int fields() {
        return names.stream()
                .map(Name::field)
                .filter(Objects::nonNull)
                .mapToInt(ShapeField::bit)
                .reduce(0, (a, b) -> a | b);
    }

    /** Whether it is beyond doubt the header. The word "points" alone might be a title. */
    boolean describesShape() {
        int numbers = fields() & ~ShapeField.POINTS.bit();
        return Stream.of(ShapeSchema.values()).anyMatch(schema -> schema.isCompleteIn(numbers));
    }

    InvalidInputException fault(int column, String detail) {
        return new InvalidInputException(Violation.at(line, column + 1, detail));
    }
}
