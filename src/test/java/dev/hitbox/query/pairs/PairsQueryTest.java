package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.scene.LayerPairs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairsQueryTest {
    private final Random random = new Random(11);

    @Test
    void everyCombinationOfOptionsEqualsTheDoubleLoop() {
        int found = 0;
        for (int round = 0; round < 60; round++) {
            int layers = round % 3 == 0 ? 30 : 3;
            List<TaggedShape> shapes = scene(round, layers);
            List<TaggedShape> against = random.nextBoolean() ? scene(round + 1000, layers) : null;
            List<Map.Entry<String, String>> rules = rules(layers);
            var query = new PairsQuery(
                    Scenes.tagged(shapes),
                    against == null ? null : Scenes.tagged(against),
                    oneOf(BroadPhase.values()),
                    LayerPairs.of(rules),
                    new PairsQuery.Criteria(
                            random.nextInt(3) == 0 ? 2 : 0,
                            random.nextInt(4) == 0 ? 0.05 : 0,
                            random.nextInt(4) == 0 ? 1.5 : 0,
                            random.nextInt(3) == 0 ? Tolerance.of(0.3) : Tolerance.ROUNDING,
                            oneOf(Touching.values())),
                    PairsQuery.Match.ALL,
                    PairsQuery.Output.of(PairsQuery.Detail.PAIRS));
            PairsAnswer answer = Answers.of(query, Budget.standard(), new Warnings());
            assertThat(IntStream.range(0, answer.pairs().size())
                            .mapToObj(answer.pairs()::get)
                            .toList())
                    .as("round %s", round)
                    .isEqualTo(doubleLoop(query, shapes, against, rules));
            found += answer.pairs().size();
        }
        assertThat(found).isGreaterThan(1000);
    }

    /** Each layer is a search of its own, and large enough to have helpers of its own. */
    @Test
    void aFinishedSearchHoldsNoMemory() {
        var shapes = new ArrayList<TaggedShape>();
        for (int i = 0; i < 8 * 2100; i++) {
            var box = Aabb.ofSize(random.nextDouble(10), random.nextDouble(10), 1, 1);
            shapes.add(new TaggedShape(box, new Tags(null, "layer " + i % 8, null, null)));
        }
        var query = new PairsQuery(
                Scenes.tagged(shapes),
                null,
                BroadPhase.BRUTE_FORCE,
                LayerPairs.of(IntStream.range(0, 8)
                        .mapToObj(i -> Map.entry("layer " + i, "layer " + i))
                        .toList()),
                PairsQuery.Criteria.COLLIDING,
                PairsQuery.Match.ALL,
                PairsQuery.Output.of(PairsQuery.Detail.COUNT));
        var alone = new RecordingResources(0);
        var helped = new RecordingResources(8);
        assertThat(Answers.of(query, helped.budget(), new Warnings()).count())
                .isEqualTo(Answers.of(query, alone.budget(), new Warnings()).count());
        assertThat(helped.held()).isLessThan(alone.held() + 4 * RecordingResources.POOLED);
    }

    @Test
    void shapesThatMayNotMeetAreNeverCompared() {
        var box = Aabb.ofSize(0, 0, 1, 1);
        var shapes =
                new ArrayList<>(Collections.nCopies(5000, new TaggedShape(box, new Tags(null, "wall", null, null))));
        shapes.add(new TaggedShape(box, new Tags(null, "player", null, null)));
        var query = new PairsQuery(
                Scenes.tagged(shapes),
                null,
                BroadPhase.QUADTREE,
                LayerPairs.of(List.of(Map.entry("player", "*"))),
                PairsQuery.Criteria.COLLIDING,
                PairsQuery.Match.ALL,
                PairsQuery.Output.of(PairsQuery.Detail.COUNT));
        PairsAnswer answer = Answers.of(query, Budget.standard(), new Warnings());
        assertThat(answer.count()).isEqualTo(5000);
        assertThat(answer.stats().boundsChecks()).isLessThan(50_000);
    }

    private <T> T oneOf(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<TaggedShape> scene(int seed, int layers) {
        return new RandomShapes(seed, true)
                .scene(60, 25).stream()
                        .map(shape -> new TaggedShape(
                                shape,
                                new Tags(
                                        null, "L" + random.nextInt(layers), random.nextInt(3) == 0 ? "g" : null, null)))
                        .toList();
    }

    private List<Map.Entry<String, String>> rules(int layers) {
        return random.nextInt(4) == 0
                ? List.of(Map.entry("*", "*"))
                : IntStream.range(0, layers / 2 + 1)
                        .mapToObj(i -> Map.entry("L" + i, random.nextBoolean() ? "*" : "L" + random.nextInt(layers)))
                        .toList();
    }

    private static List<Long> doubleLoop(
            PairsQuery query,
            List<TaggedShape> first,
            List<TaggedShape> against,
            List<Map.Entry<String, String>> rules) {
        List<TaggedShape> second = against == null ? first : against;
        var pairs = new ArrayList<Long>();
        for (int a = 0; a < first.size(); a++) {
            for (int b = against == null ? a + 1 : 0; b < second.size(); b++) {
                if (mayMeet(first.get(a).tags(), second.get(b).tags(), rules)
                        && holds(query, first.get(a), second.get(b))) {
                    pairs.add(Pair.of(a, b));
                }
            }
        }
        return pairs;
    }

    private static boolean mayMeet(Tags a, Tags b, List<Map.Entry<String, String>> rules) {
        return Objects.equals(a.group(), b.group())
                && rules.stream()
                        .anyMatch(rule -> (is(a, rule.getKey()) && is(b, rule.getValue()))
                                || (is(b, rule.getKey()) && is(a, rule.getValue())));
    }

    private static boolean is(Tags tags, String layer) {
        return layer.equals("*") || layer.equals(tags.layer());
    }

    private static boolean holds(PairsQuery query, TaggedShape a, TaggedShape b) {
        if (!a.shape().bounds().grown(3).intersects(b.shape().bounds())) {
            return false;
        }
        Contact c = new NarrowPhase(query.criteria().tolerance(), Budget.standard())
                .contact(
                        PreparedShape.of(a.shape()),
                        PreparedShape.of(b.shape()),
                        query.criteria().touching());
        double within = query.criteria()
                .tolerance()
                .between(a.shape().bounds(), b.shape().bounds());
        boolean near = query.criteria().clearance() > 0
                ? c.distance() < query.criteria().clearance() - within
                : c.collides();
        return near
                && c.iou() >= query.criteria().minIou() - 1e-12
                && c.area() >= query.criteria().minArea() * (1 - 1e-12);
    }
}
