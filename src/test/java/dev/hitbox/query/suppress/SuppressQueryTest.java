package dev.hitbox.query.suppress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Detections;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.pairs.PairMeasure;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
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

    @Test
    void keepsWhatMeasuringEveryPairKeeps() {
        var random = new Random(2);
        for (double minIou : new double[] {0.05, 0.3, 0.7, 1}) {
            var shapes = new ArrayList<>(dense(300, random));
            while (shapes.size() < 500) {
                Bounds box = shapes.get(random.nextInt(shapes.size())).shape().bounds();
                Vec center = box.center();
                shapes.add(TaggedShape.of(
                        switch (random.nextInt(4)) {
                            case 0 -> new Circle(center.x(), center.y(), box.width() / 2);
                            case 1 -> new Obb(center.x(), center.y(), box.width(), box.height(), random.nextInt(20));
                            case 2 -> new Point(center.x(), center.y());
                            default -> Aabb.of(box);
                        }));
            }
            Scene scene = Scenes.tagged(shapes);
            var pair = new PairMeasure(scene, scene, Tolerance.ROUNDING, Budget.standard());
            var kept = new ArrayList<Integer>();
            for (int i = 0; i < shapes.size(); i++) {
                int shape = i;
                if (kept.stream().noneMatch(k -> pair.at(k, shape).sharesAtLeast(0, minIou))) {
                    kept.add(i);
                }
            }
            assertThat(suppress(shapes, minIou, Budget.standard()).kept())
                    .hasSizeLessThan(490)
                    .containsExactlyElementsOf(kept);
        }
    }

    @Test
    void denseBoxesTakeNearlyLinearWork() {
        Budget few = Budget.standard();
        Budget many = Budget.standard();
        suppress(dense(2000, new Random(3)), 0.7, few);
        suppress(dense(20_000, new Random(3)), 0.7, many);
        assertThat(many.spent()).isLessThan(20 * few.spent());
    }

    private static List<TaggedShape> dense(int count, Random random) {
        return Stream.generate(() -> TaggedShape.of(Aabb.ofSize(
                        random.nextInt(600), random.nextInt(600), 20 + random.nextInt(230), 20 + random.nextInt(230))))
                .limit(count)
                .toList();
    }

    private static Suppression suppress(List<TaggedShape> shapes, double minIou, Budget budget) {
        return Answers.of(
                new SuppressQuery(Scenes.tagged(shapes), minIou, LayerPairs.SAME, Tolerance.ROUNDING),
                budget,
                new Warnings());
    }
}
