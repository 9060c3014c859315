package dev.hitbox.narrowphase.penetration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small convex shapes in jagged outlines, against the search that culls nothing. */
class ConvolutionCullingTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    /** With a second obstacle, nothing is culled. */
    private static final PreparedShape FAR_AWAY = PreparedShape.of(new Point(-600, -600));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thePushIsThatOfTheFullSearch(boolean lattice) {
        var shapes = new RandomShapes(17, lattice);
        for (int round = 0; round < 3 * ROUNDS; round++) {
            PreparedShape jagged =
                    PreparedShape.of(round % 3 == 0 ? comb(round) : shapes.star(700, round % 3 == 1 ? 385 : 340, 400));
            for (int i = 0; i < 30; i++) {
                Vec at = round % 3 == 0
                        ? shapes.offset(30).plus(new Vec(10 * i, 5))
                        : Vec.atDegrees(12 * i).times(375);
                Shape small = shapes.convexWithArea().translated(new Vec(Math.rint(at.x()), Math.rint(at.y())));
                check(jagged, small, i % 2 == 0);
            }
        }
    }

    /** Teeth whose gaps a shape on the lattice may fill exactly. */
    private static Polygon comb(int seed) {
        var random = new Random(seed);
        var ring = new ArrayList<Vec>();
        for (int x = 0; ring.size() < 600; x += 1 + random.nextInt(5)) {
            int height = 5 + random.nextInt(15);
            ring.addAll(List.of(new Vec(x, 0), new Vec(x, height), new Vec(x + 1, height), new Vec(++x, 0)));
        }
        ring.addAll(List.of(new Vec(900, 0), new Vec(900, -60), new Vec(0, -60)));
        return new Polygon(Points.of(ring), List.of());
    }

    private static void check(PreparedShape jagged, Shape shape, boolean jaggedIsA) {
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        PreparedShape small = PreparedShape.of(shape);
        if (narrowPhase.relation(jagged, small) == Relation.OVERLAPPING) {
            ClosestPoints push = narrowPhase.closestPoints(jaggedIsA ? jagged : small, jaggedIsA ? small : jagged);
            Shape pushed = shape.translated(push.normal().times(jaggedIsA ? -push.distance() : push.distance()));
            assertThat(Jts.distance(jagged.shape(), pushed)).as("%s", shape).isCloseTo(0, within(1e-10));
            assertThat(narrowPhase.relation(jagged, PreparedShape.of(pushed)))
                    .as("%s", shape)
                    .isEqualTo(Relation.TOUCHING);
            assertThat(narrowPhase
                            .depenetrate(small, List.of(jagged, FAR_AWAY), 100)
                            .length())
                    .as("%s", shape)
                    .isGreaterThan(-push.distance() - 1e-9);
        }
    }
}
