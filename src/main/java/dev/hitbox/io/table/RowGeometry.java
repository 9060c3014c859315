package dev.hitbox.io.table;

import static dev.hitbox.io.table.Header.ABSENT;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Fills a {@link ShapeBuilder} from the cells that a schema names, converting diameters, radians and cells of several numbers. */
@SuppressWarnings("EnumOrdinal") // The table of fields is built from the same values.
final class RowGeometry {
    private static final ShapeField[][] NUMBER_FIELDS = Stream.of(ShapeSchema.values())
            .map(schema -> ShapeField.in(schema.required()).stream()
                    .filter(ShapeField::isNumber)
                    .toArray(ShapeField[]::new))
            .toArray(ShapeField[][]::new);

    private final Columns columns;
    private final ShapeBuilder builder;
    private final NumberLists lists;
    private final Budget budget;

    /** The {@link ShapeField#bit}s that are not simply the number in their column. */
    private final int converted;

    /** Whether a {@code bbox} cell so far would be another box as corners, and whether one would then be inside out. */
    private boolean cornersDiffer;

    private boolean cornersInvert;

    RowGeometry(Columns columns, ShapeBuilder builder, Budget budget) {
        this.columns = columns;
        this.builder = builder;
        this.lists = new NumberLists(budget);
        this.budget = budget;
        this.converted = Stream.of(Role.BBOX, Role.CORNERS, Role.DIAMETER, Role.ANGLE_RADIANS)
                .filter(columns::has)
                .mapToInt(Role::fields)
                .sum();
    }

    /** Whether each of the schema's fields is simply the number in a column. */
    boolean isPlain(ShapeSchema schema) {
        return (schema.required() & converted) == 0;
    }

    void load(Row row, ShapeSchema schema) {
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

    boolean mayBeCorners() {
        return cornersDiffer && !cornersInvert;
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
        budget.requireVerticesFit(count / 2);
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
    Shape turned(Shape shape, Row row, ShapeSchema schema) {
        int column = columns.stated(ShapeField.ANGLE_DEGREES);
        if (column == ABSENT || !UnusedColumns.couldTurn(schema) || !UnusedColumns.isNonZero(row.text(column))) {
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

    /**
     * Reads cells that hold several numbers: a box such as {@code [5, 3, 6, 4]}, or vertices as {@code
     * [[0,0],[4,0],[0,3]]}, {@code 0,0 4,0 0,3} or {@code 0 0, 4 0, 0 3}.
     */
    static final class NumberLists {
        private static final Pattern WORD = Pattern.compile("[^\\s,;()\\[\\]{}]++");
        private static final Pattern END_OF_RING = Pattern.compile("]\\s*+]");
        private static final int BOX_NUMBERS = 4;

        private final Budget budget;
        private int vertices;

        NumberLists(Budget budget) {
            this.budget = budget;
        }

        static boolean isBox(String cell) {
            return boxIn(cell).length == BOX_NUMBERS;
        }

        static double[] box(Row row, int column) {
            double[] box = boxIn(row.text(column));
            if (box.length != BOX_NUMBERS) {
                throw row.fault(
                        column,
                        Quote.of(row.text(column)) + " is not a box. Write four numbers, such as [5, 3, 6.5, 4], with"
                                + " decimal points and of at most 1e15.");
            }
            return box;
        }

        /** None if the cell holds anything but numbers. */
        private static double[] boxIn(String cell) {
            char[] chars = cell.toCharArray();
            double[] numbers = WORD.matcher(cell)
                    .results()
                    .limit(BOX_NUMBERS + 1)
                    .mapToDouble(word -> NumberText.parseOrNaN(chars, word.start(), word.end(), '.'))
                    .toArray();
            return DoubleStream.of(numbers).allMatch(Coordinates::inRange) ? numbers : new double[0];
        }

        void fillRings(ShapeBuilder builder, Row row, int pointsColumn, int holesColumn) {
            vertices = 0;
            builder.setPoints(ring(row.text(pointsColumn), row, pointsColumn));
            var holes = new ArrayList<Points>();
            END_OF_RING
                    .splitAsStream(row.text(holesColumn))
                    .filter(hole -> WORD.matcher(hole).find())
                    .forEach(hole -> holes.add(ring(hole, row, holesColumn)));
            builder.setHoles(holes);
        }

        /** The gaps must alternate, one kind inside a vertex and one between two. That shows up a z or a decimal comma. */
        private Points ring(String text, Row row, int column) {
            var xy = DoubleStream.builder();
            var gaps = new String[2];
            char[] chars = text.toCharArray();
            int count = 0;
            int end = 0;
            for (Matcher word = WORD.matcher(text); word.find(); end = word.end(), count++) {
                String gap = text.substring(end, word.start()).replace(" ", "").strip();
                double value = NumberText.parseOrNaN(chars, word.start(), word.end(), '.');
                if (!Coordinates.inRange(value) || (count > 2 && !gap.equals(gaps[count % 2]))) {
                    throw malformed(row, column);
                }
                gaps[count % 2] = gap;
                vertices += count % 2;
                budget.requireVerticesFit(vertices);
                xy.add(value);
            }
            if (count % 2 != 0 || (count > 0 && gaps[1].contains("]"))) {
                throw malformed(row, column);
            }
            return Points.of(xy.build().toArray());
        }

        private static InvalidInputException malformed(Row row, int column) {
            return row.fault(
                    column,
                    Quote.of(row.text(column)) + " is not a list of x,y pairs. Write it as [[0,0],[4.5,0],[0,3]] or as"
                            + " 0,0 4.5,0 0,3, with decimal points and numbers of at most 1e15.");
        }
    }
}
