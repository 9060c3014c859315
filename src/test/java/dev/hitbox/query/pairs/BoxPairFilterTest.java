package dev.hitbox.query.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.query.PairMeasure;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.Random;
import java.util.Set;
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
            new BoxPairFilter(scene, scene, criteria).sift(all, accepted, undecided);

            var measure = new PairMeasure(scene, scene, criteria.tolerance(), budget);
            Set<Long> expected = setOf(all);
            expected.removeAll(setOf(undecided));
            expected.removeIf(pair -> !criteria.holdFor(measure.at(Pair.first(pair), Pair.second(pair))));
            assertThat(setOf(accepted.pairs())).isNotEmpty().isEqualTo(expected);
        }
    }

    private Scene lattice(double origin) {
        var random = new Random(17);
        var scene = new Scene(budget);
        for (int i = 0; i < BOXES; i++) {
            scene.add(TaggedShape.of(Aabb.ofSize(
                    origin + 0.1 * random.nextInt(8),
                    origin + 0.1 * random.nextInt(8),
                    0.1 * random.nextInt(5),
                    0.1 * random.nextInt(5))));
        }
        return scene;
    }

    private static Set<Long> setOf(PairList pairs) {
        return IntStream.range(0, pairs.size()).mapToObj(pairs::get).collect(Collectors.toSet());
    }
}
