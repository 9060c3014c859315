package dev.hitbox.narrowphase.penetration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Touching;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small shapes far inside a washer, whose rim and hole are each a regular polygon of thousands of sides. */
class DeepPenetrationTest {
    private static final int SIDES = 5000;
    private static final double HOLE = 1000;
    private static final double RIM = 3000;
    private static final PreparedShape WASHER = PreparedShape.of(new Polygon(ring(RIM), List.of(ring(HOLE))));

    /** How far a side of the hole lies inside its circle. */
    private static final double SAGITTA = HOLE * (1 - Math.cos(Math.PI / SIDES));

    /** Trying every edge against a box's four would cost over ten times this. */
    private static final long MAX_WORK = 40_000;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWayIntoTheHoleIsFoundWithoutVisitingMostEdges(boolean washerIsA) {
        var random = new Random(5);
        for (int i = 0; i < 40; i++) {
            double degrees = random.nextDouble(360);
            double from = HOLE + random.nextDouble(50, 900);
            Vec out = Vec.atDegrees(degrees);
            Vec center = out.times(from);
            Vec tip = out.times(from - 15);

            // Each lies along a radius, so it goes straight in until its outer end or corners reach the hole's circle.
            var capsule = new Capsule(center.x(), center.y(), tip.x(), tip.y(), 3);
            assertPushedIn(capsule, from + 3 - HOLE, washerIsA);
            var box = new Obb(center.x(), center.y(), 16, 6, degrees);
            assertPushedIn(box, from + 8 - Math.sqrt(HOLE * HOLE - 3 * 3), washerIsA);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aShapeThatIsWhollyInsideSharesExactlyItsArea(boolean washerIsA) {
        var shapes = new RandomShapes(6, false);
        for (int i = 0; i < 40; i++) {
            Shape shape =
                    shapes.convexWithArea().translated(Vec.atDegrees(9 * i).times(1500));
            assertThat(contact(shape, washerIsA, Budget.standard()).area()).isEqualTo(shape.area());
        }
    }

    private static void assertPushedIn(Shape shape, double toCircle, boolean washerIsA) {
        Budget budget = Budget.standard();
        Contact contact = contact(shape, washerIsA, budget);
        Vec push = contact.normal().times(washerIsA ? contact.depth() : -contact.depth());

        assertThat(contact.depth()).isCloseTo(toCircle + SAGITTA / 2, within(SAGITTA / 2 + 1e-9));
        assertThat(contact(shape.translated(push), washerIsA, Budget.standard()).relation())
                .isEqualTo(Relation.TOUCHING);
        assertThat(budget.spent()).isLessThan(MAX_WORK);
    }

    private static Contact contact(Shape shape, boolean washerIsA, Budget budget) {
        PreparedShape small = PreparedShape.of(shape);
        return new NarrowPhase(Tolerance.ROUNDING, budget)
                .contact(washerIsA ? WASHER : small, washerIsA ? small : WASHER, Touching.AUTO);
    }

    private static Points ring(double radius) {
        return Points.of(IntStream.range(0, SIDES)
                .mapToObj(i -> Vec.atDegrees(360.0 * i / SIDES).times(radius))
                .toList());
    }
}
