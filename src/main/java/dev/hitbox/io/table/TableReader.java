package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violations;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.shape.Tracks;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.SceneOptions;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table into shapes, and gathers the faults of up to twenty rows. */
public final class TableReader {
    private static final Set<ShapeField> SIZES_AND_ANGLE =
            EnumSet.of(ShapeField.WIDTH, ShapeField.HEIGHT, ShapeField.RADIUS, ShapeField.ANGLE_DEGREES);

    private final TableContext table;
    private final Columns columns;
    private final TagReader tags;
    private final UnusedColumns unused;
    private final AttributeColumns attributes;
    private final RowShapes shapes;
    private final Violations faults = new Violations();

    /** @throws InvalidInputException if the columns describe no shape */
    public TableReader(InputFile file, TablePreview preview, ReadContext context, ShapeSink sink) {
        var options = new TableOptions(context);
        Header header = preview.header().ignoring(TagReader.ignored(context));
        Sample sample = preview.sample();
        columns = new Columns(header, sample, preview.primary(), options);
        table = new TableContext(file, context, options, columns, preview.locator(), this::tags, sink);
        tags = new TagReader(file, context, columns.tagSources(sample, options, context.matches()));
        for (int column : header.where(name -> !name.ignored() && !name.text().isEmpty())) {
            tags.consider(
                    column,
                    header.label(column),
                    sample.rows().isEmpty() ? "" : sample.rows().get(0).text(column));
        }
        unused = new UnusedColumns(table, sample, preview.primary());
        attributes = new AttributeColumns(preview.header(), sink, context.budget());
        if (options.type() == null
                && !columns.has(Role.TYPE)
                && !sink.keepsData()
                && ShapeSchema.POINT.isCompleteIn(columns.geometry())) {
            unused.watchForSizes(sample, tags);
        }
        shapes = rowShapes(sink);
        declareDegrees();
    }

    private RowShapes rowShapes(ShapeSink sink) {
        if (sink instanceof Tracks tracks) {
            return new TrackRows(columns, this::tags, tracks);
        }
        if (columns.has(Role.GEOMETRY)) {
            return new GeometryRows(table);
        }
        boolean keepsObjects = sink.keepsData() || tags.sources().crowd() != Header.ABSENT;
        return new FieldRows(
                table,
                schema -> !keepsObjects && unused.watchedIn(schema).isEmpty(),
                !tags.isConstant()
                        || unused.awaitsNumbers()
                        || attributes.columns().findAny().isPresent());
    }

    private Tags tags(Row row, @Nullable ShapeSchema schema, Shape shape) {
        attributes.add(row);
        return tags.read(row, unused.take(row, schema, shape));
    }

    /** Notes what the columns' names show of longitude and latitude, beside which a radius is in metres and a box is not. */
    private void declareDegrees() {
        Header header = columns.header();
        boolean isNamed = columns.isInDegrees(ShapeField.X) && columns.isInDegrees(ShapeField.Y);
        boolean isBeside = Stream.of(ShapeField.X, ShapeField.Y)
                .allMatch(axis -> header.where(name -> name.isDegreesOf(axis)).length > 0);
        table.request()
                .declarations()
                .add(
                        isNamed
                                ? Georeference.NAMED_COLUMNS
                                : isBeside ? Georeference.LIKELY_DEGREES : Georeference.TABLE);
        int metres = ShapeField.RADIUS.bit() | (shapes instanceof TrackRows ? SchemaSelector.SIZES : 0);
        for (ShapeField length : ShapeField.in(metres & shapes.fields() & columns.geometry())) {
            header.names().get(columns.of(length)).requireMetres(table.request().options());
        }
        boolean isChosenBox = table.options().type() != null
                || (columns.stated() & SchemaSelector.SIZES) != 0
                || (columns.stated() != 0
                        && table.request().options().find(SceneOptions.COORDINATES) != CoordinateSystem.LONLAT);
        if (isNamed && shapes instanceof FieldRows && ShapeSchema.BOX.isCompleteIn(shapes.fields()) && !isChosenBox) {
            table.ask(
                    columns.of(ShapeField.WIDTH),
                    "Beside a longitude and a latitude, a box's width and height would be degrees. Add type=aabb if they are, or type=point to go without them.");
        }
    }

    /** The columns that hold the shapes' places, as opposed to their sizes, angles and tags. */
    public IntStream coordinateColumns() {
        return columns.has(Role.GEOMETRY)
                ? IntStream.of(columns.of(Role.GEOMETRY))
                : ShapeField.in(shapes.fields()).stream()
                        .filter(field -> !SIZES_AND_ANGLE.contains(field))
                        .mapToInt(columns::of)
                        .filter(column -> column >= 0);
    }

    /** Whether geometry in this column might be what the caller means, in place of the shapes that are read. */
    public boolean mayHoldGeometry(int column) {
        return unused.mayHoldGeometry(column);
    }

    /** Reads the next rows: in bulk where it can, and else through {@code byRow}, which is to {@link #add} one. */
    public void addAll(Rows rows, IntConsumer byRow) {
        shapes.addAll(rows, byRow);
    }

    /** Reads the next row. If {@link Row#number} throws anything but a fault, the row has had no effect. */
    public void add(Row row) {
        try {
            requireNoSpareCells(row);
            shapes.add(row);
        } catch (InvalidInputException e) {
            report(row, e);
        }
    }

    private void report(Row row, InvalidInputException e) {
        if (columns.header().isPlaceOf(e.violations().get(0))) {
            throw e;
        }
        if (!columns.header().isRemarkOrRepeat(row)) {
            e.violations().forEach(faults::add);
        }
    }

    /** A spare cell shows that others have shifted. Without a header, free text may end a row, separators and all. */
    private void requireNoSpareCells(Row row) {
        Header header = columns.header();
        for (int column = header.size(); column < row.size(); column++) {
            if (row.has(column) && (header.line() > 0 || Sample.isNumeric(row.text(header.size() - 1)))) {
                throw row.fault(
                        column,
                        "The row has more cells than the " + (header.line() > 0 ? "header" : "first row") + "'s "
                                + header.size()
                                + ". Put quotes around a cell that contains the separator, such as a number with a"
                                + " decimal comma.");
            }
        }
    }

    /** The columns in which shapes have single numbers. */
    public BitSet numberColumns() {
        int fields = columns.has(Role.TYPE) && !columns.has(Role.GEOMETRY) ? columns.geometry() : shapes.fields();
        var numbers = new BitSet();
        Stream.of(
                        ShapeField.in(fields).stream()
                                .filter(ShapeField::isNumber)
                                .mapToInt(columns::of),
                        IntStream.of(columns.vertices()),
                        IntStream.of(shapes instanceof TrackRows track ? track.timeColumn() : Header.ABSENT))
                .flatMapToInt(some -> some)
                .filter(column -> column >= 0 && column != columns.of(Role.BBOX) && column != columns.of(Role.CORNERS))
                .forEach(numbers::set);
        return numbers;
    }

    /** The columns that the answer may depend on. */
    public BitSet neededColumns() {
        BitSet needed = columns.used(shapes.fields());
        unused.geometries().forEach(needed::set);
        attributes.columns().forEach(needed::set);
        tags.soughtScores().forEach(needed::set);
        Role.SCHEMAS.stream()
                .filter(schema -> schema != ShapeSchema.POINT && schema.isCompleteIn(shapes.fields()))
                .forEach(schema -> unused.watchedIn(schema).forEach(needed::set));
        return needed;
    }

    /** Asks for the options that are missing, and throws the faults or else gives the warnings. */
    public void finish() {
        unused.check();
        tags.finish(tags.sources().groups().length > 0, false);
        try {
            shapes.finish();
        } catch (InvalidInputException e) {
            e.violations().forEach(faults::add);
        }
        faults.throwIfAny();
        attributes.finish();
        unused.warning().ifPresent(table::warn);
    }

    /**
     * What a file shows of its table before the rows are read.
     *
     * @param primary the column that the file's metadata calls its main geometry, or {@link Header#ABSENT}
     */
    public record TablePreview(Header header, Sample sample, Locator locator, int primary) {}
}
