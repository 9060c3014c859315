package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxPairFilterTest {
    private static final int BOXES = 80;
    private static final List<Criteria> CRITERIA = List.of(
            Criteria.COLLIDING,
            new Criteria(0, 0, 0, Tolerance.of(0), Touching.EXCLUDE),
            new Criteria(0, 0, 0, Tolerance.of(0.1), Touching.EXCLUDE),
            new Criteria(0, 0.25, 0, Tolerance.ROUNDING, Touching.INCLUDE),
            new Criteria(0.2, 0, 0.04, Tolerance.ROUNDING, Touching.AUTO));

    private final Budget budget = Budget.standard();

    /** Sides on a lattice of tenths touch but for rounding, coincide, and meet the thresholds exactly. */
    @ParameterizedTest
    @ValueSource(doubles = {0, -0.5, 1e7})
    void decidesAsTheGeneralPathDoes(double origin) {
        Scene scene = lattice(origin);
        var all = new PairList(budget);
        IntStream.range(0, BOXES * BOXES).forEach(k -> all.add(Pair.of(k / BOXES, k % BOXES)));
        for (Criteria criteria : CRITERIA) {
            var accepted = new FoundPairs(budget);
            var undecided = new PairList(budget);
            undecided.addAll(all);
            new BoxPairFilter(scene, scene, criteria).sift(undecided, accepted);

            var measure = new PairMeasure(scene, scene, criteria.tolerance(), budget);
            Set<Long> expected = setOf(all);
            expected.removeAll(setOf(undecided));
            expected.removeIf(pair -> !criteria.holdFor(measure.at(Pair.first(pair), Pair.second(pair))));
            assertThat(setOf(accepted.pairs())).isNotEmpty().isEqualTo(expected);
        }
    }

    /** The thresholds are met exactly by boxes that are flush with one side of another, or coincide with it. */
    @ParameterizedTest
    @ValueSource(doubles = {0, -0.5, 1e7})
    void shrunkBoundsStillMeetForEveryPairThatReachesTheIou(double origin) {
        var shapes = new ArrayList<>(lattice(origin));
        for (int i = 0; i < BOXES; i += 4) {
            Bounds box = shapes.get(i).shape().bounds();
            Vec center = box.center();
            shapes.add(TaggedShape.of(new Obb(center.x(), center.y(), box.width(), box.height(), 0)));
            shapes.add(TaggedShape.of(new Circle(center.x(), box.minY(), box.width() / 2)));
        }
        Scene scene = Scene.of(shapes, budget);
        int[] rows = IntStream.range(0, scene.size()).toArray();
        Boxes whole = scene.boxes(rows, 0);
        for (double minIou : new double[] {1 / 16.0, 0.25, 1 / 3.0, 0.5, 0.75, 1}) {
            var criteria = new Criteria(0, minIou, 0, Tolerance.ROUNDING, Touching.AUTO);
            Boxes shrunk = scene.boxes(rows, 0);
            new BoxPairFilter(scene, scene, criteria).shrink(shrunk, scene, rows);

            var measure = new PairMeasure(scene, scene, criteria.tolerance(), budget);
            Set<Long> reaching = pairsAmong(rows, (a, b) -> criteria.holdFor(measure.at(a, b)));
            Set<Long> meeting = pairsAmong(rows, (a, b) -> shrunk.overlap(a, shrunk, b));
            assertThat(reaching).isNotEmpty();
            assertThat(meeting)
                    .containsAll(reaching)
                    .hasSizeLessThan(pairsAmong(rows, (a, b) -> whole.overlap(a, whole, b))
                            .size());
        }
    }

    private static Set<Long> pairsAmong(int[] rows, BiPredicate<Integer, Integer> test) {
        return IntStream.of(rows)
                .boxed()
                .flatMap(a -> IntStream.range(0, a).filter(b -> test.test(a, b)).mapToObj(b -> Pair.of(a, b)))
                .collect(Collectors.toSet());
    }

    private Scene lattice(double origin) {
        var random = new Random(17);
        var scene = new SceneBuilder(budget);
        for (int i = 0; i < BOXES; i++) {
            scene.add(TaggedShape.of(Aabb.ofSize(
                    origin + 0.1 * random.nextInt(8),
                    origin + 0.1 * random.nextInt(8),
                    0.1 * random.nextInt(5),
                    0.1 * random.nextInt(5))));
        }
        return scene.build();
    }

    private static Set<Long> setOf(PairList pairs) {
        return IntStream.range(0, pairs.size()).mapToObj(pairs::get).collect(Collectors.toSet());
    }
}
