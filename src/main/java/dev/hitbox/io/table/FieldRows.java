package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FileWarnings;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows whose shape is given field by field, such as x, y, width and height. */
final class FieldRows implements RowShapes {
    private final InputFile file;
    private final RowLocator locator;
    private final Columns columns;
    private final Tagger tagger;
    private final ReadContext context;
    private final ShapeSink sink;
    private final SchemaSelector schemas;
    private final ShapeBuilder builder;
    private final RowGeometry geometry;
    private final InvalidOutlines outlines;
    private final TotalsDetector totals;

    FieldRows(
            InputFile file,
            TablePreview table,
            Columns columns,
            @Nullable ShapeType type,
            Tagger tagger,
            TotalsDetector totals,
            ReadContext context,
            ShapeSink sink) {
        this.file = file;
        this.locator = table.locator();
        this.columns = columns;
        this.tagger = tagger;
        this.totals = totals;
        this.context = context;
        this.sink = sink;
        this.schemas = new SchemaSelector(
                columns, type, ambiguity -> context.ambiguities().add(file, ambiguity));
        this.builder = new ShapeBuilder(context.budget());
        this.geometry = new RowGeometry(columns, builder, context.budget());
        this.outlines = new InvalidOutlines(InvalidOutlines.Policy.of(context.options(), InvalidOutlines.Policy.ERROR));
        schemas.measured().ifPresent(this::declareUnit);
    }

    private void declareUnit(Header.Name name) {
        String earlier = context.declarations().putIfAbsent("unit", name.unitSymbol());
        if (earlier != null && !earlier.equals(name.unitSymbol())) {
            throw columns.header()
                    .fault(
                            Header.ABSENT,
                            Quote.of(name.text()) + " is in another unit than the " + Quote.of(earlier)
                                    + " of the file before it. Convert them to one.");
        }
    }

    @Override
    public void add(Row row) {
        ShapeSchema schema;
        try {
            schema = schemas.of(row);
            geometry.load(row, schema);
        } catch (InvalidInputException e) {
            if (row.isComment() || !schemas.lacksGeometry(row)) {
                throw e;
            }
            context.budget().countShape();
            sink.add(new TaggedShape(Compound.EMPTY, tagger.tags(row, null)));
            return;
        }
        if (!totals.isTotal(row, builder.sum())) {
            sink.add(new TaggedShape(build(row, schema), tagger.tags(row, schema)));
        }
    }

    private Shape build(Row row, ShapeSchema schema) {
        try {
            return outlines.apply(builder.build(schema), row.record(), context.budget());
        } catch (InvalidInputException e) {
            throw e.placed(fault -> locator.violation(row.record(), columnOf(fault), fault.detail()));
        }
    }

    private int columnOf(Violation fault) {
        String[] steps = String.valueOf(fault.pointer()).split("/", -1);
        ShapeField field = steps.length > 1 ? ShapeField.NAMES.find(steps[1]) : null;
        return field == null ? Header.ABSENT : columns.of(field);
    }

    /** The description that every row is to have, if there is one and each of its fields is simply a column. */
    @Nullable
    ShapeSchema plainSchema() {
        ShapeSchema only = schemas.only();
        return only != null && geometry.isPlain(only) ? only : null;
    }

    @Override
    public IntStream numberColumns(Row row) {
        try {
            return geometry.numberColumns(schemas.of(row));
        } catch (InvalidInputException e) {
            // The fault is reported when the row's turn comes.
            return IntStream.empty();
        }
    }

    @Override
    public int fields() {
        return schemas.coordinates() | columns.stated();
    }

    @Override
    public void checkReading() {
        if (columns.has(Role.BBOX) && !columns.isStated(Role.BBOX) && geometry.mayBeCorners()) {
            int column = columns.of(Role.BBOX);
            String name = columns.header().typed(column);
            context.ambiguities()
                    .add(
                            file,
                            "The column " + Quote.of(columns.header().label(column))
                                    + " has two readings. Add columns=bbox:" + name
                                    + " for x, y, width, height, or columns=corners:" + name
                                    + " for minX, minY, maxX, maxY.");
        }
    }

    @Override
    public void finish() {
        outlines.warn(file.name(), locator::describe, context.warnings());
        totals.warning().ifPresent(new FileWarnings(file, context.warnings())::add);
    }
}
