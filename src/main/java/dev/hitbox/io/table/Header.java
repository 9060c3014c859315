package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.io.Ambiguities;
import dev.hitbox.io.feature.Cells;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.option.Options;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The names of a table's columns.
 *
 * @param line where they stand in a text file, or 0
 */
public record Header(List<Header.Name> names, int line) {
    /** In place of a column's index. */
    public static final int ABSENT = Cells.ABSENT;

    /** Between the words of bb_left, bbox.x, "Box Left" and boxLeft. */
    static final Pattern WORD_BREAK = Pattern.compile("[-_.,/\\s]++|(?<=\\p{Ll})(?=\\p{Lu})");

    private static final int MAX_NAME_LENGTH = 200;

    /** The units of length: a symbol, and a pattern for its folded spellings. */
    private static final Map<String, Pattern> UNITS = Map.of(
            "nm", Pattern.compile("nm|nanomet(?:re|er)s?"),
            "um", Pattern.compile("[uμ]m|microns?|micromet(?:re|er)s?"),
            "mm", Pattern.compile("mm|millimet(?:re|er)s?"),
            "cm", Pattern.compile("cm|centimet(?:re|er)s?"),
            "m", Pattern.compile("m|met(?:re|er)s?"),
            "km", Pattern.compile("km|kilomet(?:re|er)s?"),
            "px", Pattern.compile("px|pix|pixels?"),
            "in", Pattern.compile("ins?|inch(?:es)?"),
            "ft", Pattern.compile("ft|foot|feet"),
            "mi", Pattern.compile("mi|miles?"));

    private static final Set<String> LONGITUDE = Set.of("lon", "lng", "long", "longitude");
    private static final Set<String> LATITUDE = Set.of("lat", "latitude");

    /** In brackets these are no unit. The first says what x and y mean anyway, and the second is part of the name. */
    private static final Pattern ORIGIN = Pattern.compile("(?:top|upper)?(?:left)?(?:top|corner|edge)?|min");

    private static final Pattern PLACE = Pattern.compile("cent(?:er|re|roid)|mid(?:dle)?|max|right|bottom");

    /**
     * A column's name as written, and taken apart: "Width (mm)" is "Width" in "mm". An ignored one has no word.
     *
     * @param words in lower case, the unit last
     */
    public record Name(String text, String word, String unit, List<String> words, boolean ignored) {
        Name(String text, String word, String unit) {
            this(
                    text,
                    word,
                    unit,
                    WORD_BREAK
                            .splitAsStream(word + " " + unit)
                            .map(part -> part.toLowerCase(Locale.ROOT))
                            .toList(),
                    false);
        }

        static Name of(String text) {
            if (text.length() > MAX_NAME_LENGTH) {
                return new Name(text, "", "");
            }
            // NumPy starts its header with #, and East Asian keyboards give full-width letters and brackets.
            String normal = Normalizer.normalize(text, Normalizer.Form.NFKC);
            String plain = normal.startsWith("#") ? normal.substring(1) : normal;
            int bracket = Math.max(plain.lastIndexOf('('), plain.lastIndexOf('['));
            if (bracket <= 0 || !(plain.endsWith(")") || plain.endsWith("]"))) {
                return new Name(text, plain, "");
            }
            String word = plain.substring(0, bracket);
            String note = plain.substring(bracket + 1, plain.length() - 1);
            return PLACE.matcher(Names.fold(note)).matches()
                    ? new Name(text, word + " " + note, "")
                    : new Name(text, word, ORIGIN.matcher(Names.fold(note)).matches() ? "" : note);
        }

        /** The unit in its brackets, or the known one that ends it, as in radius_mm; the same for each spelling. */
        String unitSymbol() {
            String given = unit.isBlank() && words.size() > 1 ? words.get(words.size() - 1) : Names.fold(unit);
            return given.isEmpty()
                    ? ""
                    : UNITS.entrySet().stream()
                            .filter(known -> known.getValue().matcher(given).matches())
                            .map(Map.Entry::getKey)
                            .findAny()
                            .orElse(Names.fold(unit).replaceFirst("(?<=..)s$", ""));
        }

        /** Refuses a length whose name gives it another unit than the metre, in which longitude and latitude measure. */
        void requireMetres(Options options) {
            if (options.find(SceneOptions.COORDINATES) == CoordinateSystem.LONLAT
                    && !unitSymbol().matches("m?")) {
                throw InvalidInputException.of(Quote.of(text)
                        + " is not in metres, as lengths are under coordinates=lonlat. Convert it, and rename it.");
            }
        }

        /** Whether one of its words makes it a longitude, for x, or a latitude, for y. */
        boolean isDegreesOf(ShapeField axis) {
            return words().stream().anyMatch((axis == ShapeField.X ? LONGITUDE : LATITUDE)::contains);
        }

        /** The field that it names as a shape's JSON would. */
        @Nullable
        ShapeField field() {
            ShapeField field = ShapeField.NAMES.find(word);
            return field != null && Role.FIELDS.contains(field) ? field : null;
        }
    }

    public static Header of(List<String> texts, int line) {
        return new Header(texts.stream().map(Name::of).toList(), line);
    }

    /** For a file that has no header. */
    public static Header unnamed(int size) {
        return of(Collections.nCopies(size, ""), 0);
    }

    /** The same columns, of which those with such a {@link #label} are ignored, as is the red of a colour. */
    Header ignoring(Predicate<String> test) {
        return new Header(
                IntStream.range(0, size())
                        .mapToObj(i -> test.test(label(i)) || isRed(i)
                                ? new Name(names.get(i).text, "", "", List.of(), true)
                                : names.get(i))
                        .toList(),
                line);
    }

    /** An r that g and b follow is no radius. */
    private boolean isRed(int column) {
        return names.subList(column, Math.min(column + 3, size())).stream()
                .map(name -> Names.fold(name.word))
                .toList()
                .equals(List.of("r", "g", "b"));
    }

    public int size() {
        return names.size();
    }

    public List<String> texts() {
        return names.stream().map(Name::text).toList();
    }

    public long namedColumns() {
        return names.stream().filter(name -> !name.text().isEmpty()).count();
    }

    /** The set of {@link ShapeField#bit}s that the names stand for. */
    public int fields() {
        return names.stream()
                .map(Name::field)
                .filter(Objects::nonNull)
                .mapToInt(ShapeField::bit)
                .reduce(0, (a, b) -> a | b);
    }

    /** Whether it is a header beyond doubt. The word "points" alone might be a title. */
    public boolean describesShape(TableOptions options) {
        int numbers = fields() & ~ShapeField.POINTS.bit();
        List<String> wanted = options.geometryNames();
        return wanted.isEmpty()
                ? Role.SCHEMAS.stream().anyMatch(schema -> schema.isCompleteIn(numbers))
                : wanted.stream().anyMatch(name -> find(name).length > 0);
    }

    /** The columns of exactly that name or, failing those, of that name in any spelling. */
    int[] find(String wanted) {
        int[] exact = where(name -> name.text().equals(wanted));
        String folded = Names.fold(wanted);
        return exact.length > 0 ? exact : where(name -> Names.fold(name.text()).equals(folded));
    }

    int[] where(Predicate<Name> test) {
        return IntStream.range(0, size()).filter(i -> test.test(names.get(i))).toArray();
    }

    /** How a mapping of fields names the column. */
    String typed(int column) {
        String text = names.get(column).text();
        return text.isEmpty() || find(text).length > 1 ? String.valueOf(column + 1) : Ambiguities.typed(text);
    }

    /** For a message. */
    String label(int column) {
        String text = names.get(column).text();
        return text.isEmpty() ? "column " + (column + 1) : text;
    }

    Violation violation(int column, String detail) {
        return line > 0 ? Violation.at(line, column + 1, detail) : Violation.of(detail);
    }

    InvalidInputException fault(int column, String detail) {
        return new InvalidInputException(Violation.at(line, column + 1, detail));
    }

    /** Whether the row is a comment, or the header again, as it is where files were joined. */
    boolean isRemarkOrRepeat(Row row) {
        return row.isComment()
                || (line > 0
                        && row.size() == size()
                        && (!row.has(0)
                                || row.text(0).strip().equals(names.get(0).text()))
                        && row.texts().equals(texts()));
    }

    /** Whether a fault is the header's, and so would come again with every row. */
    boolean isPlaceOf(Violation fault) {
        return fault.pointer() == null && fault.line() == line;
    }
}
