package dev.hitbox.io.table;

import dev.hitbox.value.Names;
import java.util.Optional;
import java.util.Set;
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
