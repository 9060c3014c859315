package dev.hitbox.io.arrow;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.table.BoxColumns;
import dev.hitbox.io.table.BoxColumns.BoxBatch;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads slices of a record batch of boxes, taking the numbers straight from their columns. It gives up on a slice with
 * anything irregular, so it has no faults to explain.
 */
record BoxSliceReader(ArrowRow.Rows rows, BoxColumns boxes, List<Vector.Numbers> numbers, Budget budget) {
    /** A slice is passed over several times, so it should fit the L2 cache. */
    static final int ROWS = 2048;

    /** Rows may share one long text, of which each would keep a copy before any was reserved. */
    private static final int MAX_CHARACTERS = 128 * ROWS;

    /** Empty unless the numbers' columns are numeric and have no validity bitmap. A NaN makes its slice irregular. */
    static Optional<BoxSliceReader> of(ArrowRow.Rows rows, BoxColumns boxes, Budget budget) {
        List<Vector.Numbers> numbers = IntStream.range(0, boxes.numbers())
                .mapToObj(number -> rows.batch().columns().get(boxes.column(number)))
                .filter(Vector::isAllNumbers)
                .map(column -> (Vector.Numbers) column.values())
                .toList();
        return numbers.size() == boxes.numbers()
                ? Optional.of(new BoxSliceReader(rows, boxes, numbers, budget))
                : Optional.empty();
    }

    /** Passes on these rows, of which there are at most {@link #ROWS}. False if it has passed on none. */
    boolean read(int from, int to) {
        try (var unused = budget.hold((long) BoxBatch.BYTES_PER_ROW * (to - from))) {
            BoxBatch slice = boxes.newBatch(to - from);
            var column = new double[to - from];
            for (int number = 0; number < numbers.size(); number++) {
                numbers.get(number).copyTo(from, column);
                slice.setNumbers(number, column);
            }
            return (rows.batch().columns().size() == numbers.size() || readOthers(slice, from)) && boxes.add(slice);
        }
    }

    private boolean readOthers(BoxBatch slice, int from) {
        budget.spend((long) slice.rows() * rows.batch().columns().size());
        long limit = rows.meter().characters() + MAX_CHARACTERS;
        try {
            for (int row = 0; row < slice.rows() && rows.meter().characters() <= limit; row++) {
                slice.setOthers(row, new ArrowRow(rows, from + row));
            }
            return rows.meter().characters() <= limit;
        } catch (InvalidInputException e) {
            return false;
        }
    }
}
