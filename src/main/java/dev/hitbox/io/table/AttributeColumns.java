package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.scene.Attributes;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the columns of a table that are wanted as attributes. A column has one type, which for a table of text is
 * known only at its end: the narrowest that holds each cell, the words for a missing value aside.
 */
final class AttributeColumns {
    /** Leading zeros and plus signs mark codes, such as 01234, and so does having more digits than a long holds. */
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private static final Pattern FRACTION =
            Pattern.compile("-?(?:0|[1-9]\\d*+)?(?:[.,]\\d++(?:[eE][-+]?\\d++)?|e[-+]\\d++)");

    /** 1,234 has two readings, so it stays text. */
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2},\\d{3}");

    private static final class Wanted {
        final int column;
        final String name;
        final List<String> cells = new ArrayList<>();

        Attributes.@Nullable Type type;

        Wanted(int column, String name) {
            this.column = column;
            this.name = name;
        }
    }

    private final List<Wanted> wanted = new ArrayList<>();
    private final ShapeSink sink;
    private final Budget budget;
    private final Reservation held;

    /** Of columns with the same name, the first counts. One without a name is known by its number, from 1. */
    AttributeColumns(Header header, ShapeSink sink, Budget budget) {
        this.sink = sink;
        this.budget = budget;
        held = budget.hold(0);
        var taken = new HashSet<String>();
        for (int column = 0; column < header.size(); column++) {
            String text = header.names().get(column).text();
            String name = text.isEmpty() ? String.valueOf(column + 1) : text;
            if (sink.keepsAttribute(name) && taken.add(name)) {
                wanted.add(new Wanted(column, name));
            }
        }
    }

    IntStream columns() {
        return wanted.stream().mapToInt(one -> one.column);
    }

    /** Takes the row of the next shape. */
    void add(Row row) {
        for (Wanted one : wanted) {
            String cell = row.text(one.column);
            budget.spend(16);
            held.add(8 + Tags.bytes(cell));
            one.cells.add(cell);
            if (!cell.isEmpty() && one.type != Attributes.Type.TEXT) {
                Attributes.Type type = row.type(one.column);
                one.type = type == null ? one.type : type.with(one.type);
            }
        }
    }

    /** The type that a cell of text seems to have; null if it says that its value is missing. */
    static Attributes.@Nullable Type inferredType(String cell) {
        if (INTEGER.matcher(cell).matches()) {
            return Attributes.Type.INTEGER;
        }
        if (FRACTION.matcher(cell).matches() && !THOUSANDS.matcher(cell).matches() && Double.isFinite(number(cell))) {
            return Attributes.Type.NUMBER;
        }
        boolean flag = cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
        return flag ? Attributes.Type.BOOLEAN : Sample.isMissing(cell) ? null : Attributes.Type.TEXT;
    }

    void finish() {
        for (Wanted one : wanted) {
            Attributes.Type type = one.type == null ? Attributes.Type.TEXT : one.type;
            sink.putAttribute(one.name, one.cells.size(), row -> value(one.cells.get(row), type));
        }
        held.close();
    }

    private static double number(String cell) {
        return NumberText.parseOrNaN(cell.replace(',', '.').toCharArray(), 0, cell.length(), '.');
    }

    private static @Nullable Object value(String cell, Attributes.Type type) {
        if (type == Attributes.Type.TEXT ? cell.isEmpty() : Sample.isMissing(cell)) {
            return null;
        }
        return switch (type) {
            case BOOLEAN -> Boolean.valueOf(cell);
            case INTEGER -> Long.valueOf(cell);
            case NUMBER -> Double.isFinite(number(cell)) ? number(cell) : null;
            case TEXT -> cell;
        };
    }
}
