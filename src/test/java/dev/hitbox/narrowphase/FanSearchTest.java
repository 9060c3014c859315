package dev.hitbox.narrowphase;

import static dev.hitbox.narrowphase.ContactPropertiesTest.contact;
import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Polygon;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes with too many vertices for the exact search. The way out is 20 toward the middle; past the rim it is 150. */
class FanSearchTest {
    private static final Polygon WASHER = new Polygon(ring(150), List.of(ring(100)));

    private static Points ring(double radius) {
        return Points.of(IntStream.range(0, 800)
                .mapToObj(i -> Vec.atDegrees(i * 0.45).times(radius))
                .toList());
    }

    private static Shape discAt(double degrees) {
        return new Polygon(ring(60), List.of())
                .translated(Vec.atDegrees(degrees).times(60));
    }

    @ParameterizedTest
    @ValueSource(doubles = {26, 244})
    void aDiscIsPushedBackIntoTheHole(double degrees) {
        Contact c = contact(WASHER, discAt(degrees));
        assertShortest(discAt(degrees), c.normal().times(c.depth()));
    }

    @Test
    void aMoverEscapesTheSameWay() {
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        Shape disc = discAt(131);
        assertShortest(disc, narrowPhase.escape(Collider.of(disc), List.of(Collider.of(WASHER)), 120));
    }

    private static void assertShortest(Shape disc, Vec push) {
        assertThat(push.length()).isCloseTo(20, within(1e-3));
        assertThat(relation(WASHER, disc.translated(push))).isEqualTo(Relation.TOUCHING);
    }
}
