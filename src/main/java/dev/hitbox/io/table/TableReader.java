package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violations;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.shape.Tracks;
import dev.hitbox.io.table.RowShapes.FieldRows;
import dev.hitbox.io.table.RowShapes.FieldRows.TotalsDetector;
import dev.hitbox.io.table.RowShapes.GeometryRows;
import dev.hitbox.scene.Georeference;
import dev.hitbox.value.Names;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one table into shapes, and gathers the faults of up to twenty rows. */
public final class TableReader {
    private static final Set<ShapeField> SIZES_AND_ANGLE =
            EnumSet.of(ShapeField.WIDTH, ShapeField.HEIGHT, ShapeField.RADIUS, ShapeField.ANGLE_DEGREES);

    private final Columns columns;
    private final TagReader tags;
    private final UnusedColumns unused;
    private final AttributeColumns attributes;
    private final RowShapes shapes;
    private final @Nullable BoxRows boxes;
    private final InputFile file;
    private final ReadContext context;
    private final TableOptions options;
    private final boolean anyRow;

    /** Whether the caller or the file has said where the shapes come from, so that no other geometry could be meant. */
    private final boolean chosen;

    /** The columns that may hold another geometry. */
    private final Set<Integer> rivals;

    private final Violations faults = new Violations();

    /** @throws InvalidInputException if the columns describe no shape */
    public TableReader(InputFile file, TablePreview table, TableOptions options, ReadContext context, ShapeSink sink) {
        this.file = file;
        this.context = context;
        this.options = options;

        columns = new Columns(
                table.header().ignoring(TagReader.ignored(context)), table.sample(), table.primary(), options);
        tags = new TagReader(file, context, columns.tagSources(table.sample(), options, context.matches()));
        anyRow = !table.sample().rows().isEmpty();
        if (!columns.isStated(Role.GROUP)) {
            IntStream.concat(
                            IntStream.of(tags.sources().groups()),
                            named(tags::mayBeImage).filter(tags::mayGroup).limit(Quote.MAX_ITEMS))
                    .forEach(column -> tags.watch(column, columns.header().label(column)));
        }
        chosen = isChosen(table.primary());
        rivals = rivalGeometries(table);
        unused = new UnusedColumns(columns, rivals, sink.keepsData(), context.budget());
        var totals = new TotalsDetector();
        attributes = new AttributeColumns(table.header(), sink, context.budget());
        RowShapes.Tagger tagger = (row, schema, shape) -> {
            attributes.add(row);
            return tags.read(row, unused.take(row, schema, shape));
        };
        shapes = sink instanceof Tracks tracks
                ? new TrackRows(columns, tagger, tracks)
                : columns.has(Role.GEOMETRY)
                        ? new GeometryRows(file, table, columns, tagger, context, sink)
                        : new FieldRows(file, table, columns, options, tagger, totals, context, sink);
        context.declarations()
                .add(
                        isNamed(ShapeField.X, "lon|lng|longitude") && isNamed(ShapeField.Y, "lat|latitude")
                                ? Georeference.NAMED_COLUMNS
                                : Georeference.TABLE);
        ShapeSchema plain = shapes instanceof FieldRows rows && !sink.keepsData() ? rows.plainSchema() : null;
        boolean isPlain = plain != null
                && BoxRows.suits(plain)
                && columns.stated(ShapeField.ANGLE_DEGREES) == Header.ABSENT
                && tags.sources().crowd() == Header.ABSENT
                && unused.watchedIn(plain).isEmpty();
        BitSet numbers = numberColumns();
        boolean hasOtherCells = attributes.columns().findAny().isPresent()
                || IntStream.range(0, table.header().size())
                        .anyMatch(
                                column -> !numbers.get(column) || tags.sources().includes(column));
        boxes = plain != null && isPlain
                ? new BoxRows(plain, columns, tagger, hasOtherCells, totals, context.budget(), sink)
                : null;
    }

    private boolean isNamed(ShapeField field, String words) {
        return !columns.has(Role.GEOMETRY)
                && columns.of(field) != Header.ABSENT
                && Names.fold(columns.header().names().get(columns.of(field)).word())
                        .matches(words);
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

    private IntStream named(Predicate<String> test) {
        return IntStream.of(columns.header().where(name -> !name.ignored() && test.test(name.text())));
    }

    /** The columns that give the scores on which the answer depends, or might. */
    private IntStream soughtScores() {
        int[] scores = tags.sources().scores();
        return scores.length > 0
                ? IntStream.of(scores).filter(column -> tags.seeksScores())
                : named(tags::mayBeScore).filter(column -> !tags.sources().includes(column));
    }

    private boolean isChosen(int primary) {
        return columns.has(Role.GEOMETRY)
                ? columns.isStated(Role.GEOMETRY)
                        || ColumnInference.isPreferredGeometry(columns.header(), columns.of(Role.GEOMETRY), primary)
                : options.declines(Role.GEOMETRY)
                        || Role.SCHEMAS.stream().anyMatch(schema -> schema.isCompleteIn(columns.stated()));
    }

    /** Whether geometry in this column might be what the caller means, in place of the shapes that are read. */
    public boolean mayHoldGeometry(int column) {
        return !chosen && !columns.header().names().get(column).ignored();
    }

    private Set<Integer> rivalGeometries(TablePreview table) {
        Header header = columns.header();
        return IntStream.range(0, header.size())
                .filter(this::mayHoldGeometry)
                .filter(column -> column == table.primary()
                        || ColumnInference.isNamedLikeGeometry(header.names().get(column))
                        || table.sample().values(column).stream().anyMatch(WellKnownGeometry::isIn))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Reads the next rows: in bulk where it can, and else through {@code byRow}, which is to {@link #add} one. */
    public void addAll(Rows rows, IntConsumer byRow) {
        if (boxes != null) {
            boxes.addAll(rows, byRow);
        } else {
            IntStream.range(0, rows.size()).forEach(byRow);
        }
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
        rivals.forEach(needed::set);
        attributes.columns().forEach(needed::set);
        soughtScores().forEach(needed::set);
        Role.SCHEMAS.stream()
                .filter(schema -> schema != ShapeSchema.POINT && schema.isCompleteIn(shapes.fields()))
                .forEach(schema -> unused.watchedIn(schema).forEach(needed::set));
        return needed;
    }

    /** Asks for the options that are missing, and throws the faults or else gives the warnings. */
    public void finish() {
        shapes.checkReading();
        unused.ambiguity(context.options())
                .ifPresent(question -> context.ambiguities().add(file, question));
        tags.finish(
                tags.sources().groups().length > 0 || !anyRow,
                soughtScores()
                        .filter(column -> anyRow && !tags.sources().includes(column))
                        .mapToObj(columns.header()::label)
                        .findFirst()
                        .orElse(null));
        try {
            shapes.finish();
        } catch (InvalidInputException e) {
            e.violations().forEach(faults::add);
        }
        faults.throwIfAny();
        attributes.finish();
        if (options.type() == null && !columns.has(Role.TYPE)) {
            unused.warning(tags).ifPresent(warning -> context.warnings().add(FeatureQueue.named(file, warning)));
        }
    }

    /**
     * What a file shows of its table before the rows are read.
     *
     * @param primary the column that the file's metadata calls its main geometry, or {@link Header#ABSENT}
     */
    public record TablePreview(Header header, Sample sample, Locator locator, int primary) {}
}
