package dev.hitbox.query.suppress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.Detections;
import dev.hitbox.query.Scenes;
import dev.hitbox.scene.LayerPairs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SuppressQueryTest {
    @Test
    void equalsThePlainLoop() {
        var random = new Random(1);
        int suppressed = 0;
        for (int round = 0; round < 20; round++) {
            List<TaggedShape> shapes = Detections.of(50, random);
            double minIou = new double[] {0, 0.25, 0.5, 1}[round % 4];
            Suppression result = suppress(shapes, minIou, Budget.standard());
            var kept = new ArrayList<Integer>();
            for (int i : Detections.byScore(shapes)) {
                int by = kept.stream()
                        .filter(k -> Detections.iou(shapes.get(k), shapes.get(i)) >= Math.max(minIou, 1e-9))
                        .findFirst()
                        .orElse(i);
                assertThat(result.by(i)).as("round %s, shape %s", round, i).isEqualTo(by);
                if (by == i) {
                    kept.add(i);
                }
            }
            assertThat(result.kept())
                    .containsExactlyElementsOf(kept.stream().sorted().toList());
            suppressed += result.suppressed().rows();
        }
        assertThat(suppressed).isGreaterThan(300);
    }

    @Test
    void aPileOfDuplicatesTakesLinearWork() {
        Budget budget = Budget.standard();
        var pile = Collections.nCopies(20_000, TaggedShape.of(Aabb.ofSize(0, 0, 2, 2)));
        assertThat(suppress(pile, 0.5, budget).kept()).containsExactly(0);
        assertThat(budget.spent()).isLessThan(500L * pile.size());
    }

    private static Suppression suppress(List<TaggedShape> shapes, double minIou, Budget budget) {
        return new SuppressQuery(Scenes.tagged(shapes), minIou, LayerPairs.SAME, Tolerance.ROUNDING)
                .answer(budget, new Warnings());
    }
}
