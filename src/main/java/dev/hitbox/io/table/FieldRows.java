package dev.hitbox.io.table;

import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows whose shape is given field by field, such as x, y, width and height. */
@SuppressWarnings("EnumOrdinal") // The table of fields is built from the same values.
final class FieldRows implements RowShapes {
    private static final ShapeField[][] NUMBER_FIELDS = Stream.of(ShapeSchema.values())
            .map(schema -> ShapeField.in(schema.required()).stream()
                    .filter(ShapeField::isNumber)
                    .toArray(ShapeField[]::new))
            .toArray(ShapeField[][]::new);

    private final TableContext table;
    private final Columns columns;
    private final SchemaSelector schemas;
    private final ShapeBuilder builder;
    private final NumberLists lists;
    private final InvalidOutlines outlines;
    private final TotalsDetector totals = new TotalsDetector();
    private final @Nullable BoxRows boxes;

    /** The {@link ShapeField#bit}s that are not simply the number in their column. */
    private final int converted;

    /** Whether a {@code bbox} cell so far would be another box as corners, and whether one would then be inside out. */
    private boolean cornersDiffer;

    private boolean cornersInvert;

    /**
     * @param needsNoShape whether the other cells of a row in that schema can be read without its shape
     * @param tagsVary false if every row has the same tags, and nothing else to note
     */
    FieldRows(TableContext table, Predicate<ShapeSchema> needsNoShape, boolean tagsVary) {
        this.table = table;
        columns = table.columns();
        schemas = new SchemaSelector(table);
        builder = new ShapeBuilder(table.budget());
        lists = new NumberLists(table.budget());
        var fallback = table.options().isYolo() ? InvalidOutlines.Policy.REPAIR : InvalidOutlines.Policy.ERROR;
        outlines = new InvalidOutlines(table.request().options().get(InvalidOutlines.OPTION, fallback));
        converted = Stream.of(Role.BBOX, Role.CORNERS, Role.DIAMETER, Role.ANGLE_RADIANS)
                .filter(columns::has)
                .mapToInt(Role::fields)
                .sum();
        boxes = schemas.only()
                .filter(schema ->
                        (schema.required() & converted) == 0 && columns.stated(ShapeField.ANGLE_DEGREES) == ABSENT)
                .filter(needsNoShape.and(BoxRows::suits))
                .map(schema -> new BoxRows(table, schema, tagsVary, totals))
                .orElse(null);
    }

    @Override
    public void addAll(Rows rows, IntConsumer byRow) {
        if (boxes != null) {
            boxes.addAll(rows, byRow);
        } else {
            RowShapes.super.addAll(rows, byRow);
        }
    }

    @Override
    public void add(Row row) {
        ShapeSchema schema;
        try {
            schema = schemas.of(row);
            load(row, schema);
        } catch (InvalidInputException e) {
            if (row.isComment() || !schemas.lacksGeometry(row)) {
                throw e;
            }
            table.budget().countShape();
            table.sink().add(new TaggedShape(Compound.EMPTY, table.tagger().tags(row, null, Compound.EMPTY)));
            return;
        }
        if (!totals.isTotal(row, builder.sum())) {
            Shape shape = turned(build(row, schema), row, schema);
            table.sink().add(new TaggedShape(shape, table.tagger().tags(row, schema, shape)));
        }
    }

    private Shape build(Row row, ShapeSchema schema) {
        try {
            return outlines.apply(builder.build(schema), row.record(), table.budget());
        } catch (InvalidInputException e) {
            throw e.placed(fault -> table.locator().violation(row.record(), columnOf(fault), fault.detail()));
        }
    }

    private int columnOf(Violation fault) {
        String[] steps = String.valueOf(fault.pointer()).split("/", -1);
        ShapeField field = steps.length > 1 ? ShapeField.NAMES.find(steps[1]) : null;
        return field == null ? ABSENT : columns.of(field);
    }

    private void load(Row row, ShapeSchema schema) {
        builder.clear();
        for (ShapeField field : NUMBER_FIELDS[schema.ordinal()]) {
            if ((converted & field.bit()) == 0) {
                builder.set(field, row.number(columns.of(field)));
            } else if ((builder.given() & field.bit()) == 0) {
                convert(row, field);
            }
        }
        if (schema.requires(ShapeField.POINTS)) {
            loadVertices(row, schema);
        }
    }

    private void convert(Row row, ShapeField field) {
        int column = columns.of(field);
        if (field == ShapeField.RADIUS) {
            double diameter = row.number(column);
            if (diameter < 0) {
                throw row.fault(column, "The diameter is " + Quote.number(diameter) + " but must be 0 or more.");
            }
            builder.set(field, diameter / 2);
        } else if (field == ShapeField.ANGLE_DEGREES) {
            builder.set(field, degrees(row));
        } else {
            double[] box = NumberLists.box(row, column);
            cornersDiffer |= box[0] != 0 || box[1] != 0;
            cornersInvert |= box[2] < box[0] || box[3] < box[1];
            ShapeSchema schema = ShapeSchema.BOX.requires(field) ? ShapeSchema.BOX : ShapeSchema.BOX_BY_RANGE;
            for (int i = 0; i < box.length; i++) {
                builder.set(NUMBER_FIELDS[schema.ordinal()][i], box[i]);
            }
        }
    }

    private void loadVertices(Row row, ShapeSchema schema) {
        int[] numbered = columns.vertices();
        if (numbered.length == 0) {
            int holes = schema == ShapeSchema.POLYGON ? columns.of(ShapeField.HOLES) : ABSENT;
            lists.fillRings(builder, row, columns.of(ShapeField.POINTS), holes);
            return;
        }
        // A row may have fewer vertices than the header.
        int count = numbered.length;
        while (!row.has(numbered[count - 1]) && !row.has(numbered[count - 2])) {
            count -= 2;
        }
        table.budget().requireVerticesFit(count / 2);
        var xy = new double[count];
        for (int i = 0; i < count; i++) {
            if (!row.has(numbered[i])) {
                throw row.fault(
                        numbered[i],
                        Quote.of(columns.header().label(numbered[i]))
                                + " is empty. Give each vertex both coordinates.");
            }
            xy[i] = row.number(numbered[i]) + 0.0;
        }
        builder.setPoints(Points.of(xy));
    }

    private double degrees(Row row) {
        double angle = row.number(columns.of(ShapeField.ANGLE_DEGREES));
        double degrees = columns.has(Role.ANGLE_RADIANS) ? Math.toDegrees(angle) : angle;
        return Coordinates.inRange(degrees) ? degrees : degrees % 360;
    }

    /** The row's shape, turned by the angle that the caller mapped if its schema has none. */
    private Shape turned(Shape shape, Row row, ShapeSchema schema) {
        int column = columns.stated(ShapeField.ANGLE_DEGREES);
        if (column == ABSENT || !SuspectNames.couldTurn(schema) || !Sample.isNonZero(row.text(column))) {
            return shape;
        }
        if (!columns.turns(schema)) {
            throw row.fault(
                    column,
                    Quote.of(columns.header().label(column)) + " is " + Quote.of(row.text(column)) + ". "
                            + ShapeField.VAGUE_ANGLE + " Map the columns to those with columns=.");
        }
        Bounds box = shape.bounds();
        return new Obb(box.center().x(), box.center().y(), box.width(), box.height(), degrees(row));
    }

    @Override
    public int fields() {
        return schemas.coordinates() | columns.stated();
    }

    @Override
    public void finish() {
        if (columns.has(Role.BBOX) && !columns.isStated(Role.BBOX) && cornersDiffer && !cornersInvert) {
            int column = columns.of(Role.BBOX);
            Header header = columns.header();
            table.ask(
                    column,
                    Remedies.ofBox(
                            header.label(column),
                            header.typed(column),
                            table.request().options()));
        }
        outlines.warn(
                table.file().name(), table.locator()::describe, table.request().warnings());
        totals.warning().ifPresent(table::warn);
    }
}
