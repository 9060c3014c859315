package dev.hitbox.geometry.jts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PolygonOverlayTest {
    private static final int TEETH = 200;
    private static final List<Shape> COMB = List.of(slantingComb());
    private static final List<Shape> ABOVE_THE_SPINE = List.of(Aabb.of(new Bounds(-1, 1, 1e4, 1e4)));

    @Test
    void nodingSpendsForEveryPairOfEdgesThatItTests() {
        Budget budget = Budget.standard();
        List<Shape> teeth = overlay(0, budget).intersection(COMB, ABOVE_THE_SPINE);

        assertThat(teeth)
                .hasSize(TEETH)
                .allSatisfy(tooth ->
                        assertThat(JtsShapes.toPolygon(tooth).getArea()).isCloseTo(2 * TEETH - 1, within(1e-9)));
        assertThat(budget.spent()).isGreaterThan(32L * TEETH * TEETH);
    }

    @Test
    void everyKindOfOverlayStopsAtTheDeadline() {
        List<Shape> both = List.of(COMB.get(0), ABOVE_THE_SPINE.get(0));

        assertThatThrownBy(() -> overlay(0, RecordingResources.expiredBudget()).intersection(COMB, ABOVE_THE_SPINE))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> overlay(0, RecordingResources.expiredBudget()).union(both))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(
                        () -> overlay(1e-9, RecordingResources.expiredBudget()).union(both))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void crossingsAreCountedAsTheyAreFoundAndTheirMemoryIsGivenBack() {
        var meter = new RecordingResources(0);
        int[] crossings = {0};
        new PolygonOverlay(0, meter.budget(), found -> crossings[0] = found).intersection(COMB, ABOVE_THE_SPINE);

        // JTS also puts a node where each of the two rings closes.
        assertThat(crossings[0]).isEqualTo(2 * TEETH + 2);
        assertThat(meter.held()).isBetween(0L, RecordingResources.POOLED);
    }

    private static PolygonOverlay overlay(double snap, Budget budget) {
        return new PolygonOverlay(snap, budget, crossings -> {});
    }

    /** The boxes of all its teeth overlap, though no two teeth meet. */
    private static Shape slantingComb() {
        var ring = new ArrayList<Vec>();
        int height = 2 * TEETH;
        for (int x = 0; x < 2 * TEETH; x += 2) {
            ring.addAll(List.of(
                    new Vec(x, 0), new Vec(x + height, height), new Vec(x + 1 + height, height), new Vec(x + 1, 0)));
        }
        ring.addAll(List.of(new Vec(2 * TEETH - 1, -1), new Vec(0, -1)));
        return new Polygon(Points.of(ring), List.of());
    }
}
