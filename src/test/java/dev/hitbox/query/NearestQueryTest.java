package dev.hitbox.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.query.Answers.Probe;
import dev.hitbox.query.nearest.NearestAnswer.Hit;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NearestQueryTest {
    @Test
    void theNearestAgreeWithJts() {
        for (int seed = 0; seed < 10; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            List<Shape> shapes = random.scene(60, 80);
            double limit = seed % 3 == 0 ? 5 : Double.POSITIVE_INFINITY;
            List<Probe> probes = random.scene(20, 100).stream()
                    .map(shape -> new Probe(TaggedShape.of(shape), 4, limit, Set.of()))
                    .toList();
            var results = Answers.nearest(Scenes.of(shapes), probes, Budget.standard(), new Warnings());
            for (int i = 0; i < probes.size(); i++) {
                Shape probe = probes.get(i).shape().shape();
                double[] expected = shapes.stream()
                        .mapToDouble(shape -> Math.max(0, Jts.distance(probe, shape)))
                        .filter(distance -> distance <= limit + 1e-12)
                        .sorted()
                        .limit(4)
                        .toArray();
                assertThat(results.get(i).stream().mapToDouble(Hit::distance).toArray())
                        .containsExactly(expected, within(1e-11));
                for (Hit hit : results.get(i)) {
                    assertThat(Jts.distanceToOutline(probe, hit.pointA())).isLessThan(1e-11);
                    assertThat(Jts.distanceToOutline(shapes.get(hit.index()), hit.pointB()))
                            .isLessThan(1e-11);
                }
            }
        }
    }

    @Test
    void aRareLayerIsFoundWithoutAScanAndTiesGoToTheLowerIndex() {
        List<TaggedShape> shapes = IntStream.range(0, 20_000)
                .mapToObj(i -> i < 19_998
                        ? TaggedShape.of(new Circle(i, 0, 1))
                        : new TaggedShape(new Circle(20_000, 0, 1), new Tags(null, "exit", null, null)))
                .toList();
        List<Probe> probes = IntStream.range(0, 1000)
                .mapToObj(i -> new Probe(TaggedShape.of(new Point(i, 5)), 1, 1e9, Set.of("exit", "Door")))
                .toList();
        Budget budget = Budget.standard();
        var warnings = new Warnings();
        var results = Answers.nearest(Scenes.tagged(shapes), probes, budget, warnings);
        assertThat(results)
                .allSatisfy(hits -> assertThat(hits).extracting(Hit::index).containsExactly(19_998));
        assertThat(budget.spent()).isLessThan(1000L * 20_000 / 20);
        assertThat(warnings.list()).singleElement().asString().contains("'Door'");
    }
}
