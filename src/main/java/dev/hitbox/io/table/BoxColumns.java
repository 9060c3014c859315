package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.feature.TagReader;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.RowShapes.FieldRows.TotalsDetector;
import dev.hitbox.scene.TaggedBoxes;
import java.util.ArrayList;
import java.util.List;

/** A columnar fast path, for a table whose every shape is a box with its four numbers in four columns, or a point with its two. */
public final class BoxColumns {
    /** A point is read as a box whose width and height stay 0. */
    private static final List<ShapeSchema> BY_SIZE =
            List.of(ShapeSchema.BOX, ShapeSchema.BOX_BY_TOP_LEFT, ShapeSchema.POINT);

    private static final List<ShapeSchema> BY_CORNERS =
            List.of(ShapeSchema.BOX_BY_RANGE, ShapeSchema.BOX_BY_SIDES, ShapeSchema.BOX_BY_CORNERS);

    private final ShapeSchema schema;
    private final int[] numberColumns;
    private final TagReader tags;
    private final UnusedColumns unused;
    private final TotalsDetector totals;
    private final Budget budget;
    private final ShapeSink sink;

    BoxColumns(
            ShapeSchema schema,
            Columns columns,
            TagReader tags,
            UnusedColumns unused,
            TotalsDetector totals,
            Budget budget,
            ShapeSink sink) {
        this.schema = schema;
        this.numberColumns = fields(schema).stream().mapToInt(columns::of).toArray();
        this.tags = tags;
        this.unused = unused;
        this.totals = totals;
        this.budget = budget;
        this.sink = sink;
    }

    /** Whether the schema is a box's or a point's, and its columns serve nothing else. */
    static boolean suits(ShapeSchema schema, Columns columns, TagReader tags) {
        return (BY_SIZE.contains(schema) || BY_CORNERS.contains(schema))
                && columns.stated(ShapeField.ANGLE_DEGREES) == Header.ABSENT
                && tags.sources().crowd() == Header.ABSENT
                && fields(schema).stream()
                                .mapToInt(columns::of)
                                .filter(column -> !tags.sources().includes(column))
                                .distinct()
                                .count()
                        == fields(schema).size();
    }

    private static List<ShapeField> fields(ShapeSchema schema) {
        return schema == ShapeSchema.BOX_BY_TOP_LEFT
                ? List.of(ShapeField.LEFT, ShapeField.TOP, ShapeField.WIDTH, ShapeField.HEIGHT)
                : ShapeField.in(schema.required());
    }

    /** How many numbers each row gives. */
    public int numbers() {
        return numberColumns.length;
    }

    /** The column of each box's first, second, third or fourth number. */
    public int column(int number) {
        return numberColumns[number];
    }

    /** Any thread may ask for one, while no row is being read. */
    public BoxBatch newBatch(int rows) {
        return new BoxBatch(rows, schema, tags.fork(), unused.fork());
    }

    /**
     * Passes on a batch as the table's next rows. False, with none passed on, if any box is inverted, out of range or
     * incomplete, may be a row of totals, or calls for a warning or an option: those are read or refused row by row.
     */
    public boolean add(BoxBatch batch) {
        boolean bySize = BY_SIZE.contains(schema);
        if (!batch.isRegular(bySize)
                || !batch.addsNothingTo(tags, unused)
                || !totals.addIfNoTotal(batch.rows(), batch::sum)) {
            return false;
        }
        budget.countShapes(batch.rows());
        sink.addBoxes(batch.toBoxes(bySize));
        return true;
    }

    /** Some rows of boxes, in columns. Any one thread may fill it, for {@link BoxColumns#add} to take in its turn. */
    public static final class BoxBatch {
        /** A row's numbers and its tags, without the characters of their texts. */
        public static final int BYTES_PER_ROW = 4 * Double.BYTES + 4 * 48;

        private final ShapeSchema schema;
        private final TagReader rowTags;
        private final UnusedColumns unused;
        private final double[] numbers;
        private final List<TaggedBoxes.Run> runs = new ArrayList<>();

        /** Those of the run that has not ended yet. */
        private Tags tags = Tags.NONE;

        BoxBatch(int rows, ShapeSchema schema, TagReader rowTags, UnusedColumns unused) {
            this.schema = schema;
            this.rowTags = rowTags;
            this.unused = unused;
            this.numbers = new double[4 * rows];
        }

        public int rows() {
            return numbers.length / 4;
        }

        /** Sets a row's first, second, third or fourth number; NaN for a cell that holds anything else. */
        public void setNumber(int row, int number, double value) {
            // Adding 0 turns −0 into 0, as every reader does.
            numbers[4 * row + number] = value + 0.0;
        }

        /** Sets that number of each row from a column of them. */
        public void setNumbers(int number, double[] values) {
            for (int row = 0; row < values.length; row++) {
                setNumber(row, number, values[row]);
            }
        }

        /**
         * Reads the other cells of each row in turn. Those of its numbers are not looked at.
         *
         * @throws dev.hitbox.error.InvalidInputException if a tag is faulty
         */
        @SuppressWarnings("ReferenceEquality") // Equal tags that are not the same only make one more run.
        public void setOthers(int row, Row cells) {
            Tags next = rowTags.read(cells, unused.take(cells, schema, Compound.EMPTY));
            if (next != tags && row > 0) {
                runs.add(new TaggedBoxes.Run(tags, row));
            }
            tags = next;
        }

        /** Whether it shows nothing of its other cells that the table's earlier rows have not. */
        boolean addsNothingTo(TagReader earlierTags, UnusedColumns earlierUnused) {
            return earlierTags.includes(rowTags) && earlierUnused.includes(unused);
        }

        double sum(int row) {
            return numbers[4 * row] + numbers[4 * row + 1] + numbers[4 * row + 2] + numbers[4 * row + 3];
        }

        /** Whether every number is in range, and no box is inverted. */
        boolean isRegular(boolean bySize) {
            for (int i = 0; i < numbers.length; i += 4) {
                if (!isRegular(numbers[i], numbers[i + 2], bySize)
                        || !isRegular(numbers[i + 1], numbers[i + 3], bySize)) {
                    return false;
                }
            }
            return true;
        }

        private static boolean isRegular(double min, double maxOrSize, boolean bySize) {
            return Coordinates.inRange(min)
                    && maxOrSize >= (bySize ? 0 : min)
                    && maxOrSize <= Coordinates.MAX_MAGNITUDE;
        }

        /** Turns the numbers into bounds in place, so it is the last use of a batch. */
        TaggedBoxes toBoxes(boolean bySize) {
            for (int i = 0; bySize && i < numbers.length; i += 4) {
                numbers[i + 2] += numbers[i];
                numbers[i + 3] += numbers[i + 1];
            }
            runs.add(new TaggedBoxes.Run(tags, rows()));
            return new TaggedBoxes(schema.type(), numbers, runs);
        }
    }
}
