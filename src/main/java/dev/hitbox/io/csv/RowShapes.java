package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.ShapeBuilder;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table into shapes. */
final class RowShapes {
    private static final ShapeField[][] NUMBER_FIELDS = Stream.of(ShapeSchema.values())
            .map(schema -> ShapeField.in(schema.required()).stream()
                    .filter(ShapeField::isNumber)
                    .toArray(ShapeField[]::new))
            .toArray(ShapeField[][]::new);

    private final Columns columns;
    private final NumberParser numbers;
    private final SchemaSelector schemas;
    private final UnusedColumns others;
    private final VertexListParser vertexLists;
    private final ShapeBuilder builder;
    private final TotalsDetector totals = new TotalsDetector();
    private Tags lastTags = Tags.NONE;

    RowShapes(Columns columns, NumberParser numbers, CsvOptions options, Budget budget) {
        this.columns = columns;
        this.numbers = numbers;
        this.schemas = new SchemaSelector(columns, options.type());
        this.others = new UnusedColumns(columns, options.keepOtherColumns());
        this.vertexLists = new VertexListParser(budget);
        this.builder = new ShapeBuilder(budget);
    }

    /**
     * The row's shape, or null for a row of totals.
     *
     * @throws NumberParser.Undecided before anything has been counted, so that the row can be read again
     */
    @Nullable
    TaggedShape read(Row row) {
        requireNoSpareCells(row);
        ShapeSchema schema = schemas.of(row);
        requireUnturned(row, schema.type());
        fillBuilder(row, schema);
        if (totals.isTotal(row, builder.sum())) {
            return null;
        }
        return new TaggedShape(build(row, schema), tags(row, schema));
    }

    /** Whether one of the row's numbers shows which decimal mark the file uses. */
    boolean settlesDecimalMark(Row row) {
        try {
            return Stream.of(numberFields(schemas.of(row)))
                    .anyMatch(field -> numbers.learnFrom(row, columns.of(field)));
        } catch (InvalidInputException e) {
            // The fault is reported when the row's turn comes.
            return false;
        }
    }

    List<String> warnings() {
        return Stream.concat(others.warning().stream(), totals.warning().stream())
                .toList();
    }

    private void requireNoSpareCells(Row row) {
        for (int column = columns.size(); column < row.size(); column++) {
            if (row.has(column)) {
                throw row.fault(
                        column,
                        "The row has more cells than the header's " + columns.size() + ". Put quotes around a cell"
                                + " that contains the separator, such as a number with a decimal comma.");
            }
        }
    }

    private void requireUnturned(Row row, ShapeType type) {
        if (type == ShapeType.OBB || type == ShapeType.CIRCLE || type == ShapeType.POINT) {
            return;
        }
        for (int column : columns.angles()) {
            if (row.text(column).chars().anyMatch(c -> Character.digit(c, 10) > 0)) {
                throw row.fault(
                        column,
                        Quote.of(columns.name(column)) + " is " + Quote.of(row.text(column)) + ". "
                                + ShapeField.VAGUE_ANGLE + " If the column means something else, rename it.");
            }
        }
    }

    private void fillBuilder(Row row, ShapeSchema schema) {
        builder.clear();
        for (ShapeField field : numberFields(schema)) {
            builder.set(field, numbers.read(row, columns.of(field)));
        }
        if (schema == ShapeSchema.POLYLINE || schema == ShapeSchema.POLYGON) {
            vertexLists.fill(
                    builder,
                    row,
                    columns.of(ShapeField.POINTS),
                    schema == ShapeSchema.POLYGON ? columns.of(ShapeField.HOLES) : Columns.ABSENT);
        }
    }

    @SuppressWarnings("EnumOrdinal") // The table is built from the same values.
    private static ShapeField[] numberFields(ShapeSchema schema) {
        return NUMBER_FIELDS[schema.ordinal()];
    }

    private Shape build(Row row, ShapeSchema schema) {
        try {
            return builder.build(schema);
        } catch (InvalidInputException e) {
            throw e.placed(fault -> Violation.at(row.line(), columnOf(fault) + 1, fault.detail()));
        }
    }

    private int columnOf(Violation fault) {
        String[] steps = String.valueOf(fault.pointer()).split("/", -1);
        ShapeField field = steps.length > 1 ? ShapeField.NAMES.find(steps[1]) : null;
        return field == null ? Columns.ABSENT : columns.of(field);
    }

    private Tags tags(Row row, ShapeSchema schema) {
        String id = tag(row, ShapeField.ID, null);
        String layer = tag(row, ShapeField.LAYER, lastTags.layer());
        String group = tag(row, ShapeField.GROUP, lastTags.group());
        String data = others.take(row, schema);
        boolean none = id == null && layer == null && group == null && data == null;
        lastTags = none ? Tags.NONE : new Tags(id, layer, group, data);
        return lastTags;
    }

    /** Rows of one layer or group mostly follow each other, and then share one string. */
    private @Nullable String tag(Row row, ShapeField field, @Nullable String previous) {
        int column = columns.of(field);
        if (!row.has(column)) {
            return null;
        }
        return previous != null && row.holds(column, previous) ? previous : row.text(column);
    }
}
