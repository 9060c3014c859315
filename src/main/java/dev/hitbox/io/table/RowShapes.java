package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.geometry.validity.FillRule;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.TableReader.TablePreview;
import dev.hitbox.scene.Georeference;
import dev.hitbox.value.Names;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes on the shape of each row, which is either in one cell or spread over several. */
interface RowShapes {
    @FunctionalInterface
    interface Tagger {
        /** The schema tells which cells are left over as data; it is null, and the shape empty, for WKT and for a row without geometry. */
        Tags tags(Row row, @Nullable ShapeSchema schema, Shape shape);
    }

    void add(Row row);

    /** The set of {@link dev.hitbox.io.shape.ShapeField#bit}s that rows are expected to give. */
    int fields();

    /** Asks for an option if the rows so far have another reading. */
    default void checkReading() {}

    void finish();

    /** Rows whose shape is given field by field, such as x, y, width and height. */
    static final class FieldRows implements RowShapes {
        private final InputFile file;
        private final Locator locator;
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
                TableOptions options,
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
                    columns, options.type(), ambiguity -> context.ambiguities().add(file, ambiguity));
            this.builder = new ShapeBuilder(context.budget());
            this.geometry = new RowGeometry(columns, builder, context.budget());
            this.outlines = new InvalidOutlines(InvalidOutlines.Policy.of(
                    context.options(),
                    options.isYolo() ? InvalidOutlines.Policy.REPAIR : InvalidOutlines.Policy.ERROR));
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
                sink.add(new TaggedShape(Compound.EMPTY, tagger.tags(row, null, Compound.EMPTY)));
                return;
            }
            if (!totals.isTotal(row, builder.sum())) {
                Shape shape = geometry.turned(build(row, schema), row, schema);
                sink.add(new TaggedShape(shape, tagger.tags(row, schema, shape)));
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
        public int fields() {
            return schemas.coordinates() | columns.stated();
        }

        @Override
        public void checkReading() {
            if (columns.has(Role.BBOX) && !columns.isStated(Role.BBOX) && geometry.mayBeCorners()) {
                int column = columns.of(Role.BBOX);
                context.ambiguities()
                        .add(
                                file,
                                MappedProperties.boxQuestion(
                                        columns.header().label(column),
                                        columns.header().typed(column),
                                        context.options()));
            }
        }

        @Override
        public void finish() {
            outlines.warn(file.name(), locator::describe, context.warnings());
            totals.warning().ifPresent(warning -> context.warnings().add(FeatureQueue.named(file, warning)));
        }

        /** Spots a spreadsheet's row of totals, which would pass for a large shape. It must be both named and summed as one. */
        static final class TotalsDetector {
            private static final Set<String> LABELS = Set.of(
                    "total", "totals", "grandtotal", "sum", "summe", "gesamt", "ergebnis", "totale", "totaal", "somme");

            private double sum;
            private int rows;
            private @Nullable String place;

            /** Takes each row in turn, with the sum of its shape's numbers. */
            boolean isTotal(Row row, double rowSum) {
                if (addsUp(rowSum) && isLabelled(row)) {
                    place = row.describe();
                    return true;
                }
                add(rowSum);
                return false;
            }

            boolean addsUp(double rowSum) {
                return Math.abs(rowSum - sum) <= 1e-6 * Math.abs(sum) && rows > 1;
            }

            /** Takes a row that is no total. */
            void add(double rowSum) {
                sum += rowSum;
                rows++;
            }

            private static boolean isLabelled(Row row) {
                return row.texts().stream().anyMatch(cell -> LABELS.contains(Names.fold(cell.replace(":", ""))));
            }

            Optional<String> warning() {
                return Optional.ofNullable(place)
                        .map(total -> "Skipped " + total + ", which holds the totals of the rows above it.");
            }
        }
    }

    /** Rows whose shape is one cell of WKT or WKB. */
    static final class GeometryRows implements RowShapes {
        /** The cell, and the objects that JTS makes of it. */
        private static final int BYTES_PER_CHARACTER = 6;

        private final Header header;
        private final int column;
        private final int radiusColumn;
        private final double radiusScale;
        private final Tagger tagger;
        private final FeatureQueue queue;

        private final ReadContext context;
        private int srid;

        GeometryRows(
                InputFile file,
                TablePreview table,
                Columns columns,
                Tagger tagger,
                ReadContext context,
                ShapeSink sink) {
            this.header = table.header();
            this.column = columns.of(Role.GEOMETRY);
            this.radiusColumn = columns.stated(ShapeField.RADIUS);
            this.radiusScale = columns.has(Role.DIAMETER) ? 0.5 : 1;
            this.tagger = tagger;
            this.queue = new FeatureQueue(file, context, table.locator(), column, sink, FillRule.NONZERO);

            this.context = context;
        }

        @Override
        public void add(Row row) {
            if (header.isRemarkOrRepeat(row)) {
                return;
            }
            String cell = row.text(column);
            if (Sample.isMissing(cell)) {
                queue.add(row.record(), Compound.EMPTY, tagger.tags(row, null, Compound.EMPTY));
            } else {
                declare(WellKnownGeometry.srid(cell));
                long bytes = (long) BYTES_PER_CHARACTER * cell.length();
                double radius = row.isMissing(radiusColumn) ? Double.NaN : radiusScale * row.number(radiusColumn);
                queue.add(
                        row.record(),
                        budget -> MappedProperties.withRadius(WellKnownGeometry.read(cell, budget), radius),
                        bytes,
                        tagger.tags(row, null, Compound.EMPTY));
            }
        }

        private void declare(int other) {
            if (other != 0 && other != srid) {
                srid = other;
                context.declarations().add(Georeference.declared("EPSG:" + srid));
            }
        }

        @Override
        public int fields() {
            return ShapeField.RADIUS.bit();
        }

        @Override
        public void finish() {
            queue.finish();
        }
    }
}
