package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a row's cells describe its shape: the fullest description that is complete. */
final class SchemaSelector {
    private static final int SIZES = ShapeField.WIDTH.bit() | ShapeField.HEIGHT.bit();

    private final Columns columns;
    private final @Nullable ShapeType stated;
    private final List<ShapeSchema> untyped;
    private final Map<ShapeType, List<ShapeSchema>> typed = new EnumMap<>(ShapeType.class);

    /** Most rows are like the one before. */
    private @Nullable ShapeSchema last;

    private @Nullable ShapeType lastType;
    private int lastGiven;
    private String lastTypeCell = "";
    private ShapeType lastCellType = ShapeType.POINT;

    SchemaSelector(Columns columns, @Nullable ShapeType stated) {
        this.columns = columns;
        this.stated = stated;
        // Corners come first, because a width and a height beside them are often those of an image.
        List<ShapeSchema> complete = Stream.of(ShapeSchema.values())
                .filter(schema ->
                        schema.isCompleteIn(columns.geometry()) && (stated == null || schema.type() == stated))
                .sorted(Comparator.comparing(schema -> (schema.required() & SIZES) != 0))
                .toList();
        if (complete.isEmpty()) {
            throw incompleteHeader();
        }
        complete.forEach(columns::requireClear);
        typed.putAll(complete.stream().collect(Collectors.groupingBy(ShapeSchema::type)));
        untyped = complete.stream()
                .filter(schema -> !isSubsumed(schema, complete))
                .toList();
    }

    /** An empty radius is a mistake, and does not make a circle a point. */
    private static boolean isSubsumed(ShapeSchema schema, List<ShapeSchema> others) {
        return others.stream()
                .anyMatch(other -> other.required() != schema.required()
                        && (schema == ShapeSchema.POINT || schema.isCompleteIn(other.required())));
    }

    ShapeSchema of(Row row) {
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
        int column = columns.of(ShapeField.TYPE);
        if (!row.has(column)) {
            return null;
        }
        if (!row.holds(column, lastTypeCell)) {
            ShapeType type = ShapeSchema.TYPES.find(row.text(column));
            if (type == null) {
                throw row.fault(
                        column,
                        ShapeSchema.TYPES.unknown(row.text(column), "shape type")
                                + " If the column means something else, give the type option.");
            }
            lastTypeCell = row.text(column);
            lastCellType = type;
        }
        return lastCellType;
    }

    private ShapeSchema choose(ShapeType type, Row row, int given) {
        List<ShapeSchema> schemas = typed.get(type);
        if (schemas == null) {
            throw row.fault(columns.of(ShapeField.TYPE), needs(type));
        }
        for (ShapeSchema schema : schemas) {
            if (schema.isCompleteIn(given)) {
                return schema;
            }
        }
        throw emptyCell(schemas, row, given);
    }

    private ShapeSchema infer(Row row, int given) {
        List<ShapeSchema> schemas =
                untyped.stream().filter(schema -> schema.isCompleteIn(given)).toList();
        if (schemas.isEmpty()) {
            throw emptyCell(untyped, row, given);
        }
        ShapeSchema schema = schemas.get(0);
        if (schemas.stream().anyMatch(other -> other.type() != schema.type())) {
            throw ambiguous(schemas);
        }
        if (schema == ShapeSchema.POINT && (given & SIZES) != 0) {
            throw headerFault("There is only one of width and height. Add the other for boxes, or give type=point.");
        }
        return schema;
    }

    private InvalidInputException emptyCell(List<ShapeSchema> schemas, Row row, int given) {
        ShapeSchema nearest = nearest(schemas.stream(), given);
        int column = columns.of(ShapeField.in(nearest.required() & ~given).get(0));
        return row.fault(
                column,
                Quote.of(columns.name(column)) + " is empty, but type "
                        + nearest.type().label() + " needs " + nearest.describe() + ". Fill it in, or remove the row.");
    }

    private InvalidInputException ambiguous(List<ShapeSchema> schemas) {
        String choices = schemas.stream()
                .map(schema -> "type=" + schema.type().label() + " (" + schema.describe() + ")")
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
                                : nearest(Stream.of(ShapeSchema.values()), columns.geometry())
                                        .type()));
    }

    private static String needs(ShapeType type) {
        return "Type " + type.label() + " needs the columns " + ShapeSchema.describeAll(type) + ".";
    }

    private static ShapeSchema nearest(Stream<ShapeSchema> schemas, int given) {
        return schemas.max(Comparator.comparingInt(schema ->
                        2 * Integer.bitCount(schema.required() & given) - Integer.bitCount(schema.required() & ~given)))
                .orElseThrow();
    }

    private InvalidInputException headerFault(String detail) {
        return columns.header().fault(Columns.ABSENT, detail);
    }
}
