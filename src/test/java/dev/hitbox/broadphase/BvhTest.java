package dev.hitbox.broadphase;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BvhTest {
    private final Budget budget = Budget.standard();
    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource
    void findsWhatOverlapsARegion(BoxScenes scene) {
        Boxes regions = scene.boxes(20, 1);
        for (int size : new int[] {0, 1, 8, 9, 16, 17, 33, 500}) {
            Boxes boxes = scene.boxes(size, 2);
            Bvh tree = Bvh.of(boxes, budget);
            for (int i = 0; i < regions.size(); i++) {
                Bounds region = regions.get(i);
                var visited = new ArrayList<Integer>();
                tree.overlapping(region, budget, visited::add);
                assertThat(sorted(visited)).isEqualTo(those(boxes, region::intersects));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void findsWhatOverlapsManyRegionsAtOnce(BoxScenes scene) {
        Boxes regions = scene.boxes(60, 1);
        for (int size : new int[] {0, 1, 8, 9, 17, 500}) {
            Boxes boxes = scene.boxes(size, 2);
            List<List<Integer>> visited = Stream.<List<Integer>>generate(ArrayList::new)
                    .limit(regions.size())
                    .toList();
            Bvh.BatchVisitor visitor = (box, met, count) -> IntStream.of(met)
                    .limit(count)
                    .forEach(region -> visited.get(region).add(box));
            Bvh.of(boxes, budget).overlapping(regions, IntStream.range(10, 60).toArray(), budget, visitor);
            for (int i = 0; i < regions.size(); i++) {
                assertThat(sorted(visited.get(i)))
                        .isEqualTo(i < 10 ? List.of() : those(boxes, regions.get(i)::intersects));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void findsWhatIsWithinADistance(BoxScenes scene) {
        Boxes boxes = scene.boxes(300, 1);
        Bvh tree = Bvh.of(boxes, budget);
        for (int i = 0; i < 20; i++) {
            Bounds from = boxes.get(i);
            double limit = distance(from, boxes.get(20 + i));
            var visited = new ArrayList<Integer>();
            tree.near(from, limit, budget, into(visited, limit));
            assertThat(sorted(visited))
                    .containsSubsequence(those(boxes, box -> distance(from, box) <= limit))
                    .allMatch(box -> distance(from, boxes.get(box)) <= limit * (1 + 1e-14) + 1e-300);
        }
    }

    /** Whole coordinates and quarter steps make the oracle exact, and grazing common. */
    @Test
    void findsWhatAMovingBoxMeets() {
        Boxes boxes = BoxScenes.TOUCHING_TILES.boxes(200, 1);
        Bvh tree = Bvh.of(boxes, budget);
        for (int trial = 0; trial < 300; trial++) {
            int x = random.nextInt(-12, 24);
            int y = random.nextInt(-12, 24);
            var moving = new Bounds(x, y, x + random.nextInt(2), y + random.nextInt(3));
            var direction = new Vec(random.nextInt(-2, 3), 2 * random.nextInt(-2, 3));
            int limit = random.nextInt(10);
            var visited = new ArrayList<Integer>();
            tree.along(moving, direction, limit, budget, into(visited, limit));
            assertThat(sorted(visited))
                    .isEqualTo(those(
                            boxes,
                            box -> IntStream.rangeClosed(0, 4 * limit)
                                    .anyMatch(step -> moving.translated(direction.times(step / 4.0))
                                            .intersects(box))));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRayAimedAtACornerOrAlongAnEdgeMeetsTheBox(BoxScenes scene) {
        Boxes boxes = scene.boxes(100, 1);
        Bvh tree = Bvh.of(boxes, budget);
        for (int i = 0; i < boxes.size(); i++) {
            var corner = new Vec(boxes.maxX(i), boxes.minY(i));
            var visited = new ArrayList<Integer>();
            tree.along(Bounds.between(Vec.ZERO, Vec.ZERO), corner, 1, budget, into(visited, 1));
            var start = new Vec(4e15, corner.y());
            var slowly = new Vec(-Double.MIN_VALUE, -0.0);
            tree.along(
                    Bounds.between(start, start), slowly, POSITIVE_INFINITY, budget, into(visited, POSITIVE_INFINITY));
            assertThat(visited).filteredOn(Integer.valueOf(i)::equals).hasSize(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFORM", "ROW", "CLUSTERS", "OUTLIERS"})
    void aShrinkingLimitFindsTheNearestInFewVisits(BoxScenes scene) {
        Boxes boxes = scene.boxes(5_000, 1);
        Boxes queries = scene.boxes(50, 2);
        Bvh tree = Bvh.of(boxes, budget);
        var distances = new ArrayList<Double>();
        int visits = 0;
        for (int i = 0; i < queries.size(); i++) {
            Bounds from = queries.get(i);
            distances.clear();
            tree.near(from, POSITIVE_INFINITY, budget, box -> {
                distances.add(distance(from, boxes.get(box)));
                return sorted(distances).get(0);
            });
            double nearest = sorted(distances).get(0);
            assertThat(those(boxes, box -> distance(from, box) < nearest)).isEmpty();
            visits += distances.size();
        }
        assertThat(visits).isLessThan(20 * queries.size());
    }

    @Test
    void aVisitorMayAskAgainOrEndTheQuery() {
        Boxes boxes = BoxScenes.IDENTICAL.boxes(30, 1);
        Bvh tree = Bvh.of(boxes, budget);
        var visited = new ArrayList<Integer>();
        tree.overlapping(boxes.get(0), budget, box -> tree.along(boxes.get(box), Vec.X, 1, budget, into(visited, -1)));
        assertThat(visited).hasSize(30);
    }

    @Test
    void keepsToItsBudget() {
        Boxes boxes = BoxScenes.IDENTICAL.boxes(100_000, 1);
        Bounds all = boxes.get(0);
        var meter = new RecordingResources(0);
        Bvh tree = meter.budget().scoped(scope -> {
            Bvh built = Bvh.of(boxes, scope);
            assertThat(meter.held()).isBetween(36L * boxes.size(), 60L * boxes.size());
            return built;
        });
        assertThatThrownBy(() -> Bvh.of(boxes, RecordingResources.expiredBudget()))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> tree.overlapping(all, RecordingResources.expiredBudget(), box -> {}))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> tree.near(all, 1, RecordingResources.expiredBudget(), box -> 1))
                .isInstanceOf(LimitException.class);

        assertThat(meter.held()).isZero();
    }

    private static Bvh.Visitor into(List<Integer> visited, double limit) {
        return box -> {
            visited.add(box);
            return limit;
        };
    }

    private static List<Integer> those(Boxes boxes, Predicate<Bounds> wanted) {
        return IntStream.range(0, boxes.size())
                .filter(i -> wanted.test(boxes.get(i)))
                .boxed()
                .toList();
    }

    private static <T> List<T> sorted(List<T> values) {
        return values.stream().sorted().toList();
    }

    private static double distance(Bounds a, Bounds b) {
        Vec overlap = a.overlap(b);
        return Math.hypot(Math.min(0, overlap.x()), Math.min(0, overlap.y()));
    }
}
