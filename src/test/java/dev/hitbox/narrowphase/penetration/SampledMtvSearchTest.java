package dev.hitbox.narrowphase.penetration;

import static dev.hitbox.narrowphase.ContactPropertiesTest.contact;
import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A washer with too many vertices for the exact search. The way out is 20 toward its middle, or 130 past its rim. */
class SampledMtvSearchTest {
    private static final Polygon WASHER = new Polygon(ring(150), List.of(ring(100)));

    private static Points ring(double radius) {
        return Points.of(IntStream.range(0, 1200)
                .mapToObj(i -> Vec.atDegrees(i * 0.3).times(radius))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(doubles = {26, 131, 244})
    void aDiscIsPushedBackIntoTheHole(double degrees) {
        Vec center = Vec.atDegrees(degrees).times(60);
        assertPushedAtMost(20.001, new Circle(center.x(), center.y(), 60));
    }

    /** Two corners must clear the edge at once, so the best sample is short but not the shortest. */
    @ParameterizedTest
    @ValueSource(doubles = {26, 244})
    void aBoxIsPushedBackIntoTheHole(double degrees) {
        Vec center = Vec.atDegrees(degrees).times(60);
        assertPushedAtMost(40, new Obb(center.x(), center.y(), 80, 120, degrees));
    }

    @ParameterizedTest
    @ValueSource(doubles = {26, 131, 244})
    void samplingAloneConvergesOnADirectionBetweenItsOwn(double degrees) {
        Vec center = Vec.atDegrees(degrees).times(4);
        Outline wall = Outline.of(new Obb(0, 0, 10, 100, degrees));
        Outline disc = Outline.of(new Circle(center.x(), center.y(), 2));
        var push = new PenetrationSolver(
                OutlinePairs.of(new OutlinePair(wall, disc, Vec.ZERO, 1e-12, new Effort(Budget.standard()))), 1e-12);
        push.renewEffort();
        push.offer(new Vec(200, 0));
        new SampledMtvSearch(push).run();
        assertThat(push.best().length()).isBetween(3 - 1e-9, 3 + 1e-6);
    }

    private static void assertPushedAtMost(double longest, Shape shape) {
        Contact c = contact(WASHER, shape);
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        Vec escape = narrowPhase.depenetrate(PreparedShape.of(shape), List.of(PreparedShape.of(WASHER)), 120);
        assertThat(new Vec[] {c.normal().times(c.depth()), escape}).allSatisfy(push -> {
            assertThat(push.length()).isBetween(20.0, longest);
            assertThat(relation(WASHER, shape.translated(push))).isEqualTo(Relation.TOUCHING);
        });
    }
}
