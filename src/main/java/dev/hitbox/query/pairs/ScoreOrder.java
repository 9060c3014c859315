package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.scene.Scene;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The order in which greedy matching and suppression take shapes: by falling score, then position. */
public final class ScoreOrder {
    private static final int BYTES_PER_ROW = 28;

    private ScoreOrder() {}

    /** Sorts rows that are in rising order. Those without a score come last. */
    public static int[] of(Scene scene, int[] rows, Budget budget) {
        budget.reserve((long) Integer.BYTES * rows.length);
        budget.spend(64L * rows.length);
        try (var held = budget.hold((long) BYTES_PER_ROW * rows.length)) {
            return Arrays.stream(rows)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> 0.0 - scene.score(row)))
                    .mapToInt(row -> row)
                    .toArray();
        }
    }

    public static void warnOfMissingScores(Scene scene, Warnings warnings) {
        int[] missing = IntStream.range(0, scene.size())
                .filter(row -> Double.isNaN(scene.score(row)))
                .toArray();
        if (missing.length > 0 && missing.length < scene.size()) {
            warnings.add("Some shapes have a score and " + missing.length + " have none, such as the one at position "
                    + missing[0] + ". Those are taken last.");
        }
    }
}
