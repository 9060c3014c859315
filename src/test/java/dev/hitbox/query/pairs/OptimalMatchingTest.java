package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OptimalMatchingTest {
    private static final double NO_PAIR = Double.NaN;

    @Test
    void theTotalIsThatOfBruteForce() {
        var random = new Random(3);
        for (int round = 0; round < 3000; round++) {
            double density = random.nextDouble();
            boolean ties = round % 2 == 0;
            double[][] ious = table(
                    1 + random.nextInt(7),
                    1 + random.nextInt(7),
                    (a, b) -> random.nextDouble() > density
                            ? NO_PAIR
                            : ties ? random.nextInt(5) / 4.0 : random.nextDouble());
            long[] chosen = match(ious, Budget.standard());
            assertThat(Arrays.stream(chosen).mapToInt(Pair::first)).doesNotHaveDuplicates();
            assertThat(Arrays.stream(chosen).mapToInt(Pair::second)).doesNotHaveDuplicates();
            assertThat(Arrays.stream(chosen)
                            .mapToDouble(pair -> ious[Pair.first(pair)][Pair.second(pair)])
                            .sum())
                    .isCloseTo(best(ious, 0, 0), within(1e-12));
        }
    }

    @Test
    void pairsWithoutAreaAreMatchedAsFarAsTheyCanBe() {
        assertThat(match(new double[][] {{0, 0}, {0, NO_PAIR}}, Budget.standard()))
                .containsExactly(Pair.of(0, 1), Pair.of(1, 0));
    }

    @Test
    void coincidingShapesAndSeparateIslandsCostAboutTheirPairs() {
        Budget coinciding = Budget.standard();
        assertThat(match(table(300, 300, (a, b) -> 1), coinciding)).hasSize(300);
        assertThat(coinciding.spent()).isLessThan(20L * 300 * 300);

        var random = new Random(1);
        Budget islands = Budget.standard();
        assertThat(match(
                        table(1000, 1000, (a, b) -> (int) a / 5 == (int) b / 5 ? random.nextDouble() : NO_PAIR),
                        islands))
                .hasSize(1000);
        assertThat(islands.spent()).isLessThan(40L * 5000);
    }

    private static double[][] table(int rows, int columns, DoubleBinaryOperator iou) {
        return IntStream.range(0, rows)
                .mapToObj(a -> IntStream.range(0, columns)
                        .mapToDouble(b -> iou.applyAsDouble(a, b))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static long[] match(double[][] ious, Budget budget) {
        var pairs = new PairList(budget);
        var first = new BitSet();
        var second = new BitSet();
        first.set(0, ious.length);
        second.set(0, ious[0].length);
        first.stream()
                .forEach(a ->
                        second.stream().filter(b -> !Double.isNaN(ious[a][b])).forEach(b -> pairs.add(Pair.of(a, b))));
        return new OptimalMatching(
                        pairs, k -> ious[Pair.first(pairs.get(k))][Pair.second(pairs.get(k))], first, second, budget)
                .solve()
                .mapToLong(pairs::get)
                .toArray();
    }

    private static double best(double[][] ious, int a, int taken) {
        if (a == ious.length) {
            return 0;
        }
        double best = best(ious, a + 1, taken);
        for (int b = 0; b < ious[a].length; b++) {
            if ((taken >> b & 1) == 0 && !Double.isNaN(ious[a][b])) {
                best = Math.max(best, ious[a][b] + best(ious, a + 1, taken | 1 << b));
            }
        }
        return best;
    }
}
