package dev.hitbox.format.csv;

import dev.hitbox.format.Field;
import dev.hitbox.format.Form;
import dev.hitbox.geometry.ShapeType;
import dev.hitbox.guard.InvalidInputException;
import dev.hitbox.guard.Quote;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a row's cells describe its shape: the fullest description that is complete. */
final class FormChoice {
    private static final int SIZES = Field.WIDTH.bit() | Field.HEIGHT.bit();

    private final Columns columns;
    private final @Nullable ShapeType stated;
    private final List<Form> untyped;
    private final Map<ShapeType, List<Form>> typed = new EnumMap<>(ShapeType.class);

    /** Most rows are like the one before. */
    private @Nullable Form last;

    private @Nullable ShapeType lastType;
    private int lastGiven;
    private String lastTypeCell = "";
    private ShapeType lastCellType = ShapeType.POINT;

    FormChoice(Columns columns, @Nullable ShapeType stated) {
        this.columns = columns;
        this.stated = stated;
        // Corners come first, because a width and a height beside them are often those of an image.
        List<Form> complete = Stream.of(Form.values())
                .filter(form -> form.isCompleteIn(columns.geometry()) && (stated == null || form.type() == stated))
                .sorted(Comparator.comparing(form -> (form.required() & SIZES) != 0))
                .toList();
        if (complete.isEmpty()) {
            throw incompleteHeader();
        }
        complete.forEach(columns::requireClear);
        typed.putAll(complete.stream().collect(Collectors.groupingBy(Form::type)));
        untyped = complete.stream().filter(form -> !isOutdone(form, complete)).toList();
    }

    /** An empty radius is a mistake, and does not make a circle a point. */
    private static boolean isOutdone(Form form, List<Form> others) {
        return others.stream()
                .anyMatch(other -> other.required() != form.required()
                        && (form == Form.POINT || form.isCompleteIn(other.required())));
    }

    Form of(Row row) {
        ShapeType type = stated != null ? stated : typeIn(row);
        int given = columns.givenIn(row);
        if (last == null || type != lastType || given != lastGiven) {
            last = type == null ? infer(row, given) : choose(type, row, given);
            lastType = type;
            lastGiven = given;
        }
        return last;
    }

    private @Nullable ShapeType typeIn(Row row) {
        int column = columns.of(Field.TYPE);
        if (!row.has(column)) {
            return null;
        }
        if (!row.holds(column, lastTypeCell)) {
            ShapeType type = Form.TYPES.find(row.text(column));
            if (type == null) {
                throw row.fault(
                        column,
                        Form.TYPES.unknown(row.text(column), "shape type")
                                + " If the column means something else, give the type option.");
            }
            lastTypeCell = row.text(column);
            lastCellType = type;
        }
        return lastCellType;
    }

    private Form choose(ShapeType type, Row row, int given) {
        List<Form> forms = typed.get(type);
        if (forms == null) {
            throw row.fault(columns.of(Field.TYPE), needs(type));
        }
        for (Form form : forms) {
            if (form.isCompleteIn(given)) {
                return form;
            }
        }
        throw emptyCell(forms, row, given);
    }

    private Form infer(Row row, int given) {
        List<Form> forms =
                untyped.stream().filter(form -> form.isCompleteIn(given)).toList();
        if (forms.isEmpty()) {
            throw emptyCell(untyped, row, given);
        }
        Form form = forms.get(0);
        if (forms.stream().anyMatch(other -> other.type() != form.type())) {
            throw ambiguous(forms);
        }
        if (form == Form.POINT && (given & SIZES) != 0) {
            throw headerFault("There is only one of width and height. Add the other for boxes, or give type=point.");
        }
        return form;
    }

    private InvalidInputException emptyCell(List<Form> forms, Row row, int given) {
        Form nearest = nearest(forms.stream(), given);
        int column = columns.of(Field.in(nearest.required() & ~given).get(0));
        return row.fault(
                column,
                Quote.of(columns.name(column)) + " is empty, but type "
                        + nearest.type().label() + " needs " + nearest.describe() + ". Fill it in, or remove the row.");
    }

    private InvalidInputException ambiguous(List<Form> forms) {
        String choices = forms.stream()
                .map(form -> "type=" + form.type().label() + " (" + form.describe() + ")")
                .collect(Collectors.joining(" or "));
        return headerFault("The columns fit more than one type. Add " + choices + " to the URL, or a type column.");
    }

    private InvalidInputException incompleteHeader() {
        String found = "The columns " + Quote.all(columns.header().texts()) + " describe no shape. ";
        if (stated == null && columns.geometry() == 0) {
            String hint = columns.size() == 1 ? " To send a file with curl, put @ before its name." : "";
            return headerFault(found + "The header needs names such as x,y,width,height or x,y,radius." + hint);
        }
        return headerFault(found
                + needs(
                        stated != null
                                ? stated
                                : nearest(Stream.of(Form.values()), columns.geometry())
                                        .type()));
    }

    private static String needs(ShapeType type) {
        return "Type " + type.label() + " needs the columns " + Form.describeAll(type) + ".";
    }

    private static Form nearest(Stream<Form> forms, int given) {
        return forms.max(Comparator.comparingInt(form ->
                        2 * Integer.bitCount(form.required() & given) - Integer.bitCount(form.required() & ~given)))
                .orElseThrow();
    }

    private InvalidInputException headerFault(String detail) {
        return columns.header().fault(Columns.ABSENT, detail);
    }
}
