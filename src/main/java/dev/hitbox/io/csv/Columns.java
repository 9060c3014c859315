package dev.hitbox.io.csv;

import dev.hitbox.error.Quote;
import dev.hitbox.io.Names;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which column holds which field. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a column for every cell.
final class Columns {
    static final int ABSENT = -1;

    /** Shape types that are also kinds of furniture or cargo, and so prove nothing about a column. */
    private static final Set<String> EVERYDAY_TYPES = Set.of("box", "point");

    private static final Pattern ONE_NUMBER = Pattern.compile("-?[0-9]++(?:[.,][0-9]++)?");

    private final Header header;
    private final int[] byField = new int[ShapeField.values().length];
    private final ShapeField[] geometry;
    private final int[] angles;

    Columns(Table table, CsvOptions options) {
        header = table.header();
        Arrays.fill(byField, ABSENT);
        for (int i = size() - 1; i >= 0; i--) {
            ShapeField field = header.names().get(i).field();
            if (field != null && field != ShapeField.DATA) {
                byField[field.ordinal()] = i;
            }
        }
        pick(ShapeField.ID, options.idColumn());
        pick(ShapeField.LAYER, options.layerColumn());
        pick(ShapeField.GROUP, options.groupColumn());
        dropUnless(ShapeField.TYPE, options.type() == null && namesShapeTypes(table.sample(of(ShapeField.TYPE))));
        dropUnless(ShapeField.POINTS, !areScores(table.sample(of(ShapeField.POINTS))));
        geometry = Arrays.stream(ShapeField.values())
                .filter(field -> field.compareTo(ShapeField.HOLES) <= 0 && of(field) != ABSENT)
                .toArray(ShapeField[]::new);
        angles = where(name -> ShapeField.isVagueAngle(name.word()) || name.field() == ShapeField.ANGLE_DEGREES);
    }

    private void pick(ShapeField tag, @Nullable String wanted) {
        if (wanted == null) {
            requireOnce(tag);
            return;
        }
        int[] exact = where(name -> name.text().equals(wanted));
        int[] found =
                exact.length > 0 ? exact : where(name -> Names.fold(name.text()).equals(Names.fold(wanted)));
        if (found.length != 1) {
            throw header.fault(
                    ABSENT,
                    tag.label() + "Column is " + Quote.of(wanted) + ", but "
                            + (found.length == 0 ? "no" : "more than one") + " column has that name. The columns are "
                            + Quote.all(header.texts()) + ".");
        }
        byField[tag.ordinal()] = found[0];
    }

    private void dropUnless(ShapeField field, boolean keep) {
        if (!keep) {
            byField[field.ordinal()] = ABSENT;
        }
    }

    private static boolean namesShapeTypes(List<String> cells) {
        List<String> types = cells.stream()
                .filter(cell -> ShapeSchema.TYPES.find(cell) != null)
                .toList();
        return types.size() == cells.size() || !types.stream().map(Names::fold).allMatch(EVERYDAY_TYPES::contains);
    }

    private static boolean areScores(List<String> cells) {
        return !cells.isEmpty() && cells.stream().allMatch(ONE_NUMBER.asMatchPredicate());
    }

    private int[] where(Predicate<Header.Name> test) {
        return IntStream.range(0, size())
                .filter(i -> test.test(header.names().get(i)))
                .toArray();
    }

    /** Refuses a header that gives one of the schema's fields twice, or its lengths in different units. */
    void requireClear(ShapeSchema schema) {
        Header.Name measured = null;
        for (ShapeField field : ShapeField.in(schema.required())) {
            requireOnce(field);
            Header.Name name = header.names().get(of(field));
            if (name.unit().isBlank() || field == ShapeField.ANGLE_DEGREES) {
                continue;
            }
            if (measured != null && !Names.fold(measured.unit()).equals(Names.fold(name.unit()))) {
                throw header.fault(
                        of(field),
                        Quote.of(measured.text()) + " and " + Quote.of(name.text())
                                + " are in different units. Convert them to one.");
            }
            measured = name;
        }
    }

    private void requireOnce(ShapeField field) {
        int[] found = where(name -> name.field() == field);
        if (found.length > 1) {
            throw header.fault(
                    found[1],
                    "The columns " + Quote.of(name(found[0])) + " and " + Quote.of(name(found[1])) + " both give "
                            + field.label() + ". Rename or remove one.");
        }
    }

    Header header() {
        return header;
    }

    int size() {
        return header.names().size();
    }

    String name(int column) {
        return header.names().get(column).text();
    }

    /** The field's column, or {@link #ABSENT}. */
    int of(ShapeField field) {
        return byField[field.ordinal()];
    }

    /** The columns that would turn a shape. */
    int[] angles() {
        return angles;
    }

    /** The set of {@link ShapeField#bit}s of geometry that have a column. */
    int geometry() {
        return Arrays.stream(geometry).mapToInt(ShapeField::bit).sum();
    }

    /** The set of {@link ShapeField#bit}s of geometry that the row fills in. */
    int givenIn(Row row) {
        int given = 0;
        for (ShapeField field : geometry) {
            given |= row.has(of(field)) ? field.bit() : 0;
        }
        return given;
    }

    /** Whether the row repeats the header, as it does where files were joined. */
    boolean isHeader(Row row) {
        return row.texts().equals(header.texts());
    }
}
