package dev.hitbox.geometry.validity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Polygon;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EdgeSweepTest {
    /** On a small grid most rings have upright edges, collinear ones, or a vertex on an edge. */
    @Test
    void agreesWithJts() {
        var random = new Random(1);
        int simple = 0;
        for (int round = 0; round < 20_000; round++) {
            int size = random.nextInt(4, 9);
            double[] xy = random.ints(2L * size, 0, 5).asDoubleStream().toArray();
            int[] next = IntStream.range(0, size).map(i -> (i + 1) % size).toArray();
            if (IntStream.range(0, size)
                    .anyMatch(i -> xy[2 * i] == xy[2 * next[i]] && xy[2 * i + 1] == xy[2 * next[i] + 1])) {
                continue;
            }
            boolean expected = JtsShapes.FACTORY
                    .createLinearRing(JtsShapes.toClosedRing(Points.of(xy)))
                    .isSimple();
            assertThat(EdgeSweep.anyMeet(xy, next, size, Budget.standard()))
                    .as(() -> Arrays.toString(xy))
                    .isEqualTo(!expected);
            simple += expected ? 1 : 0;
        }
        assertThat(simple).isGreaterThan(1000);
    }

    @Test
    void checkingAStarTakesNearlyLinearWork() {
        assertThat(workForStar(40_000)).isLessThan(6 * workForStar(10_000));
    }

    private static long workForStar(int size) {
        var star = new Polygon(
                Points.of(IntStream.range(0, size)
                        .mapToObj(i -> Vec.ZERO.plus(Vec.atDegrees(360.0 * i / size), i % 2 == 0 ? 1 : 100))
                        .toList()),
                List.of());
        Budget budget = Budget.standard();
        assertThat(PolygonValidity.filledArea(star, budget)).isSameAs(star);
        return budget.spent();
    }
}
