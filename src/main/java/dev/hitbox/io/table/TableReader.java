package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violations;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FileWarnings;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.wkt.WellKnownGeometry;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the rows of one table into shapes, and gathers the faults of up to twenty rows. */
public final class TableReader {
    private final Columns columns;
    private final RowTags tags;
    private final UnusedColumns unused;
    private final RowShapes shapes;
    private final Optional<BoxColumns> boxColumns;
    private final FileWarnings warnings;
    private final Violations faults = new Violations();

    /** @throws InvalidInputException if the columns describe no shape */
    public TableReader(InputFile file, TablePreview table, TableOptions options, ReadContext context, ShapeSink sink) {
        warnings = new FileWarnings(file, context.warnings());
        columns = new Columns(table.header(), table.sample(), options);
        tags = new RowTags(columns, table.sample());
        unused = new UnusedColumns(columns, sink.keepsData());
        var totals = new TotalsDetector();
        RowShapes.Tagger tagger = (row, schema) -> tags.read(row, unused.take(row, schema));
        shapes = columns.has(Role.GEOMETRY)
                ? new GeometryRows(file, table, columns, tagger, context, sink)
                : new FieldRows(file, table, columns, options.type(), tagger, totals, context, sink);
        ShapeSchema plain = shapes instanceof FieldRows rows && !sink.keepsData() ? rows.plainSchema() : null;
        boxColumns = Optional.ofNullable(plain)
                .filter(schema -> BoxColumns.suits(schema, columns, tags))
                .map(schema -> new BoxColumns(schema, columns, tags, unused, totals, context.budget(), sink));
        warnOfGuesses(table);
    }

    private void warnOfGuesses(TablePreview table) {
        Header header = table.header();
        if (columns.has(Role.BBOX) && !columns.isStated(Role.BBOX)) {
            String name = header.label(columns.of(Role.BBOX));
            warnings.addFirst(
                    "The column " + Quote.of(name) + " was read as x, y, width, height. If it holds minX, minY,"
                            + " maxX, maxY, add columns=corners:" + name + ".");
        }
        BitSet used = usedColumns();
        IntStream.range(0, columns.has(Role.GEOMETRY) ? 0 : header.size())
                .filter(column -> !used.get(column))
                .filter(column -> table.sample().values(column).stream().anyMatch(WellKnownGeometry::isIn))
                .mapToObj(header::label)
                .findFirst()
                .ifPresent(name -> warnings.addFirst("The column " + Quote.of(name)
                        + " holds geometry, but the shapes came from" + " other columns. To use it, add geometryColumn="
                        + name + " or columns=geometry:" + name + "."));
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

    /** Present if rows may be passed on in bulk, in place of {@link #add}. */
    public Optional<BoxColumns> boxColumns() {
        return boxColumns;
    }

    /** The columns in which the row's shape has single numbers. */
    public IntStream numberColumns(Row row) {
        return shapes.numberColumns(row);
    }

    /** The columns that any row's shape or tags may come from. */
    public BitSet usedColumns() {
        return columns.used(shapes.fields());
    }

    /** Throws the faults, or else gives the warnings. */
    public void finish() {
        try {
            shapes.finish();
        } catch (InvalidInputException e) {
            e.violations().forEach(faults::add);
        }
        faults.throwIfAny();
        unused.advice().ifPresent(warnings::addFirst);
        unused.ignored(tags.scoreColumn()).ifPresent(warnings::add);
        tags.warning().ifPresent(warnings::add);
    }
}
