package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of a row's cells describe its shape: the fullest description that is complete. */
final class SchemaSelector {
    static final int SIZES = ShapeField.WIDTH.bit() | ShapeField.HEIGHT.bit();
    private static final Pattern YOLO_LABEL = Pattern.compile("\\d++(?: ++\\d[-.\\de]*+){4}");

    private final TableContext table;
    private final Columns columns;
    private final @Nullable ShapeType stated;
    private final int typeColumn;
    private final List<ShapeSchema> untyped;

    /** For a row that leaves an optional column empty. */
    private final List<ShapeSchema> fallbacks;

    private final Map<ShapeType, List<ShapeSchema>> typed = new EnumMap<>(ShapeType.class);

    /** The fields of each type's first description. A row that leaves them all empty has no geometry. */
    private final int coordinates;

    /** Most rows are like the one before. */
    private @Nullable ShapeSchema last;

    private String lastTypeCell = "";
    private int lastGiven;

    SchemaSelector(TableContext table) {
        this.table = table;
        this.columns = table.columns();
        this.stated = table.options().type();
        this.typeColumn = stated == null ? columns.of(Role.TYPE) : Header.ABSENT;
        // Corners come before sizes, because a width and a height beside them are often those of an image.
        List<ShapeSchema> complete = Role.SCHEMAS.stream()
                .filter(schema ->
                        schema.isCompleteIn(columns.geometry()) && (stated == null || schema.type() == stated))
                .sorted(Comparator.comparingInt((ShapeSchema schema) -> -statedFields(schema))
                        .thenComparing(schema -> (schema.required() & SIZES) != 0))
                .toList();
        if (complete.isEmpty()) {
            throw incompleteHeader();
        }
        complete.stream()
                .map(columns::requireClear)
                .filter(Objects::nonNull)
                .reduce((first, other) -> first)
                .ifPresent(this::declareUnit);
        typed.putAll(complete.stream().collect(Collectors.groupingBy(ShapeSchema::type)));
        untyped = fullest(complete);
        fallbacks = fullest(complete.stream()
                .filter(schema -> (schema.required() & columns.optional()) == 0)
                .toList());
        coordinates = untyped.stream()
                .filter(schema -> typed.getOrDefault(schema.type(), List.of()).indexOf(schema) == 0)
                .mapToInt(ShapeSchema::required)
                .reduce(0, (a, b) -> a | b);
    }

    private void declareUnit(Header.Name name) {
        String conflict = table.request().declarations().declare(earlier -> {
            String unit = earlier.apply("unit", name.unitSymbol());
            return unit == null || unit.equals(name.unitSymbol())
                    ? null
                    : Quote.of(name.text()) + " is in another unit than the " + Quote.of(unit)
                            + " of the file before it. Convert them to one.";
        });
        if (conflict != null) {
            throw headerFault(conflict);
        }
    }

    private int statedFields(ShapeSchema schema) {
        return Integer.bitCount(schema.required() & columns.stated());
    }

    /** Numbered vertices are a polygon's, unless a type says otherwise. */
    private List<ShapeSchema> fullest(List<ShapeSchema> schemas) {
        return schemas.stream()
                .filter(schema -> !isSubsumed(schema, schemas))
                .filter(schema -> schema != ShapeSchema.POLYLINE || stated != null || columns.vertices().length == 0)
                .toList();
    }

    /** An empty radius is a mistake, and does not make a circle a point. */
    private static boolean isSubsumed(ShapeSchema schema, List<ShapeSchema> others) {
        return others.stream()
                .anyMatch(other -> other.required() != schema.required()
                        && (schema == ShapeSchema.POINT || schema.isCompleteIn(other.required())));
    }

    /** The description that every row is to have, if the columns allow only one. */
    Optional<ShapeSchema> only() {
        boolean mayLackSize =
                stated == null && untyped.contains(ShapeSchema.POINT) && (columns.geometry() & SIZES) != 0;
        return untyped.stream()
                .findFirst()
                .filter(one -> typeColumn == Header.ABSENT && untyped.size() == 1 && !mayLackSize);
    }

    int coordinates() {
        return coordinates;
    }

    /** Whether the cells of the row's coordinates are all empty, or all say that they are missing. */
    boolean lacksGeometry(Row row) {
        List<ShapeField> fields = ShapeField.in(coordinates);
        return fields.stream().allMatch(field -> Sample.isMissing(row.text(columns.of(field))))
                && fields.stream().anyMatch(field -> columns.of(field) < row.size());
    }

    ShapeSchema of(Row row) {
        int given = columns.givenIn(row);
        if (last == null || given != lastGiven || !row.holds(typeColumn, lastTypeCell)) {
            ShapeType type = row.has(typeColumn) ? typeIn(row) : stated;
            last = type == null ? infer(row, given) : choose(type, row, given);
            lastTypeCell = row.text(typeColumn);
            lastGiven = given;
        }
        return last;
    }

    private ShapeType typeIn(Row row) {
        ShapeType type = ShapeSchema.TYPES.find(row.text(typeColumn));
        if (type == null) {
            throw row.fault(
                    typeColumn,
                    ShapeSchema.TYPES.unknown(row.text(typeColumn), "shape type")
                            + " If the column means something else, give the type option.");
        }
        return type;
    }

    private ShapeSchema choose(ShapeType type, Row row, int given) {
        List<ShapeSchema> schemas = typed.get(type);
        if (schemas == null) {
            throw row.fault(typeColumn, needs(type));
        }
        for (ShapeSchema schema : schemas) {
            if (schema.isCompleteIn(given)) {
                return schema;
            }
        }
        throw emptyCell(schemas, row, given);
    }

    private ShapeSchema infer(Row row, int given) {
        List<ShapeSchema> filled =
                filledIn(untyped, given).isEmpty() ? filledIn(fallbacks, given) : filledIn(untyped, given);
        if (filled.isEmpty()) {
            throw emptyCell(untyped, row, given);
        }
        ShapeSchema schema = filled.get(0);
        List<ShapeSchema> schemas = filled.stream()
                .filter(other -> statedFields(other) == statedFields(schema))
                .toList();
        if (schemas.stream().anyMatch(other -> other.type() != schema.type())) {
            askForType(schemas);
        }
        if (schema == ShapeSchema.POINT && (given & SIZES) != 0 && columns.optional() == 0) {
            throw headerFault("There is only one of width and height. Add the other for boxes, or give type=point.");
        }
        return schema;
    }

    private static List<ShapeSchema> filledIn(List<ShapeSchema> schemas, int given) {
        return schemas.stream().filter(schema -> schema.isCompleteIn(given)).toList();
    }

    private InvalidInputException emptyCell(List<ShapeSchema> schemas, Row row, int given) {
        ShapeSchema nearest = nearest(schemas.stream(), given);
        int column = columns.of(ShapeField.in(nearest.required() & ~given).get(0));
        return row.fault(
                column,
                Quote.of(columns.header().label(column)) + " is empty, but type "
                        + nearest.type().label() + " needs " + nearest.describe() + ". Fill it in, or remove the row.");
    }

    private void askForType(List<ShapeSchema> schemas) {
        String choices = schemas.stream()
                .map(schema -> "type=" + schema.type().label() + " (" + schema.describe() + ")")
                .collect(Collectors.joining(" or "));
        table.ask(
                Header.ABSENT, "The columns fit more than one type. Add " + choices + " to the URL, or a type column.");
    }

    private InvalidInputException incompleteHeader() {
        String names = columns.header().namedColumns() == 0
                ? "that are mapped"
                : Quote.all(columns.header().texts());
        String found = "The columns " + names + " describe no shape. ";
        String mapping = " Map other names or positions to fields as in columns=x:left_edge,y:2.";
        if (YOLO_LABEL.matcher(String.join(",", columns.header().texts())).lookingAt()) {
            return headerFault(found
                    + "If these are YOLO's labels, add columns=yolo. If not, give positions as in columns=x:1,y:2.");
        }
        if (stated == null && columns.geometry() == 0) {
            String hint = columns.header().size() == 1 ? " To send a file with curl, put @ before its name." : "";
            return headerFault(
                    found + "The header needs names such as x,y,width,height or x,y,radius." + mapping + hint);
        }
        ShapeType type = stated != null
                ? stated
                : nearest(Role.SCHEMAS.stream(), columns.geometry()).type();
        return headerFault(found + needs(type) + mapping);
    }

    private static String needs(ShapeType type) {
        if (type == ShapeType.COMPOUND) {
            return "A compound needs a column of WKT, such as a MULTIPOLYGON.";
        }
        return "Type " + type.label() + " needs the columns " + ShapeSchema.describeAll(type) + ".";
    }

    private static ShapeSchema nearest(Stream<ShapeSchema> schemas, int given) {
        return schemas.max(Comparator.comparingInt(schema ->
                        2 * Integer.bitCount(schema.required() & given) - Integer.bitCount(schema.required() & ~given)))
                .orElseThrow();
    }

    private InvalidInputException headerFault(String detail) {
        return columns.header().fault(Header.ABSENT, detail);
    }
}
