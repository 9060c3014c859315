package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Points;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * Reads cells that hold several numbers: a box such as {@code [5, 3, 6, 4]}, or vertices as {@code
 * [[0,0],[4,0],[0,3]]}, {@code 0,0 4,0 0,3} or {@code 0 0, 4 0, 0 3}.
 */
final class NumberLists {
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
