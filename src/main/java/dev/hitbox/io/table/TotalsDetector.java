package dev.hitbox.io.table;

import dev.hitbox.value.Names;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Spots a spreadsheet's row of totals, which would pass for a large shape. It must be both named and summed as one. */
final class TotalsDetector {
    private static final Set<String> LABELS =
            Set.of("total", "totals", "grandtotal", "sum", "summe", "gesamt", "ergebnis", "totale", "totaal", "somme");

    private double sum;
    private int rows;
    private @Nullable String place;

    /** Takes each row in turn, with the sum of its shape's numbers. */
    boolean isTotal(Row row, double rowSum) {
        if (addsUp(rowSum, sum, rows) && isLabelled(row)) {
            place = row.describe();
            return true;
        }
        sum += rowSum;
        rows++;
        return false;
    }

    /** Takes the sums of the next rows, unless one of them might be a total, which only its cells can tell. */
    boolean addIfNoTotal(int count, IntToDoubleFunction rowSums) {
        double running = sum;
        for (int i = 0; i < count; i++) {
            double rowSum = rowSums.applyAsDouble(i);
            if (addsUp(rowSum, running, rows + i)) {
                return false;
            }
            running += rowSum;
        }
        sum = running;
        rows += count;
        return true;
    }

    private static boolean addsUp(double rowSum, double sum, int rows) {
        return rows > 1 && Math.abs(rowSum - sum) <= 1e-6 * Math.abs(sum);
    }

    private static boolean isLabelled(Row row) {
        return row.texts().stream().anyMatch(cell -> LABELS.contains(Names.fold(cell.replace(":", ""))));
    }

    Optional<String> warning() {
        return Optional.ofNullable(place)
                .map(total -> "Skipped " + total + ", which holds the totals of the rows above it.");
    }
}
