package dev.hitbox.narrowphase.penetration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pushes out of thousands of needles, where the search runs out of effort, so that any change of count shows. */
class EffortTest {
    private static final PreparedShape NEEDLES = PreparedShape.of(new RandomShapes(8, false).star(4000, 300, 500));

    private static final Polygon HOOK = new Polygon(Points.of(0, 0, 9, 0, 9, 9, 6, 3), List.of());

    @Test
    void meteringCannotChangeAPush() {
        assertThat(pushes(new Surcharge().budget)).isEqualTo(pushes(Budget.standard()));
    }

    private static List<Double> pushes(Budget budget) {
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, budget);
        return IntStream.range(0, 20)
                .mapToObj(i -> Vec.atDegrees(37 * i).times(200 + 10 * i))
                .map(at -> PreparedShape.of(HOOK.translated(at)))
                .map(hook -> narrowPhase.closestPoints(NEEDLES, hook).distance())
                .toList();
    }

    /** Charges its budget about twice what the work costs. */
    private static final class Surcharge implements Resources {
        final Budget budget = new Budget(Limits.DEFAULT, this);

        @Override
        public void working(long spent) {
            budget.spend(30_000);
        }

        @Override
        public void reserve(long bytes) {}

        @Override
        public void release(long bytes) {}

        @Override
        public boolean offload(Runnable task, Runnable afterwards) {
            return false;
        }
    }
}
