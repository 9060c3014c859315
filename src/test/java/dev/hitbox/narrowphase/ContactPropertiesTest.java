package dev.hitbox.narrowphase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

public class ContactPropertiesTest {
    /** Raise it with {@code -Drounds=100} for a long hunt. */
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    public static Contact contact(Shape a, Shape b) {
        return contact(a, b, Tolerance.ROUNDING);
    }

    static Contact contact(Shape a, Shape b, Tolerance tolerance) {
        return new NarrowPhase(tolerance, Budget.standard())
                .contact(PreparedShape.of(a), PreparedShape.of(b), Touching.AUTO);
    }

    public static Relation relation(Shape a, Shape b) {
        return new NarrowPhase(Tolerance.ROUNDING, Budget.standard())
                .relation(PreparedShape.of(a), PreparedShape.of(b));
    }

    private static void forPairs(int count, boolean lattice, BiConsumer<Shape, Shape> property) {
        var shapes = new RandomShapes(count, lattice);
        for (int i = 0; i < count * ROUNDS; i++) {
            Shape a = shapes.any();
            Shape b =
                    i % 50 == 0 ? a.translated(shapes.offset(2)) : shapes.any().translated(shapes.offset(6));
            try {
                property.accept(a, b);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(a + " and " + b + ": " + e.getMessage(), e);
            }
        }
    }

    private static void forPairs(int count, BiConsumer<Shape, Shape> property) {
        forPairs(count, true, property);
        forPairs(count / 2, false, property);
    }

    @Test
    void relationAndDistanceAgreeWithJts() {
        forPairs(6000, (a, b) -> {
            Contact contact = contact(a, b);
            double gap = Jts.distance(a, b);
            assertThat(contact.distance()).isCloseTo(Math.max(0, gap), within(1e-12));
            assertThat(contact.relation() == Relation.SEPARATE).isEqualTo(gap > 1e-12);
            assertThat(new NarrowPhase(Tolerance.ROUNDING, Budget.standard())
                            .collides(PreparedShape.of(a), PreparedShape.of(b), Touching.INCLUDE))
                    .isEqualTo(gap <= 1e-12);
            if (a.hasArea() || b.hasArea()) {
                assertThat(contact.relation() == Relation.OVERLAPPING).isEqualTo(Jts.overlap(a, b));
            }
        });
    }

    @Test
    void aToleranceOfZeroIsExactOnTheLattice() {
        forPairs(3000, true, (a, b) -> {
            if (a.radius() + b.radius() == 0) {
                assertThat(contact(a, b, Tolerance.of(0)).relation()).isEqualTo(relation(a, b));
            }
        });
    }

    @Test
    void containmentAgreesWithJts() {
        forPairs(5000, (a, b) -> {
            Shape small = RandomShapes.scaled(b, 0.25);
            assertThat(contact(a, b).bInsideA()).isEqualTo(covers(a, b));
            assertThat(contact(small, a).aInsideB()).isEqualTo(covers(a, small));
        });
    }

    private static boolean covers(Shape outer, Shape inner) {
        Geometry core = Jts.core(outer);
        if (outer.radius() > 0) {
            return inner.vertices().toList().stream()
                    .allMatch(v -> core.distance(Jts.point(v)) + inner.radius() <= outer.radius() + 1e-12);
        }
        if (!outer.isFilled()) {
            return !inner.hasArea() && core.buffer(1e-9).covers(Jts.core(inner));
        }
        return RelateNG.relate(core, Jts.core(inner), RelatePredicate.covers())
                && core.getBoundary().distance(Jts.core(inner)) >= inner.radius() - 1e-12;
    }

    @Test
    void sharedAreaAgreesWithJts() {
        forPairs(700, (a, b) -> {
            double expected = a.hasArea() && b.hasArea()
                    ? OverlayNGRobust.overlay(Jts.region(a), Jts.region(b), OverlayNG.INTERSECTION)
                            .getArea()
                    : 0;
            double allowed = a.radius() + b.radius() > 0 ? 1e-4 * Math.min(a.area(), b.area()) : 1e-12;
            Contact contact = contact(a, b);
            assertThat(contact.area()).isCloseTo(expected, within(allowed));
            assertThat(contact.iou() * (a.area() + b.area() - contact.area())).isCloseTo(contact.area(), within(1e-12));
        });
    }

    @Test
    void thePointsLieOnTheOutlinesAlongTheNormal() {
        forPairs(4000, (a, b) -> {
            Contact c = contact(a, b);
            assertThat(c.normal().length()).isCloseTo(1, within(1e-14));
            assertThat(Jts.distanceToOutline(a, c.pointA())).as("pointA").isLessThan(1e-11);
            assertThat(Jts.distanceToOutline(b, c.pointB())).as("pointB").isLessThan(1e-11);
            assertThat(c.pointA()
                            .plus(c.normal(), c.distance() - c.depth())
                            .minus(c.pointB())
                            .length())
                    .isLessThan(1e-11);
        });
    }

    @Test
    void thePointsOfTouchingShapesAreWithinAWideTolerance() {
        forPairs(2000, (a, b) -> {
            Contact c = contact(a, b, Tolerance.of(1));
            if (c.relation() == Relation.TOUCHING) {
                assertThat(c.pointB().minus(c.pointA()).length()).isLessThan(1 + 1e-11);
            }
        });
    }

    @Test
    void thePushLeavesTheShapesTouching() {
        forPairs(4500, (a, b) -> {
            Contact c = contact(a, b);
            if (c.relation() == Relation.OVERLAPPING) {
                assertThat(c.depth()).isPositive();
                assertThat(relation(a, b.translated(c.normal().times(c.depth()))))
                        .isEqualTo(Relation.TOUCHING);
            }
        });
    }

    @Test
    void noShorterPushFreesTheShapes() {
        forPairs(120, (a, b) -> {
            Contact c = contact(a, b);
            for (int i = 0; i < 240 && c.depth() > 0 && (a.hasArea() || b.hasArea()); i++) {
                double share = i % 2 == 0 ? 0.999 : i / 240.0;
                Vec shorter = Vec.atDegrees(137.5 * i).times(share * c.depth());
                assertThat(Jts.overlap(a, b.translated(shorter)))
                        .as("after %s, for %s", shorter, c)
                        .isTrue();
            }
        });
    }

    /** The search does not thread a line through the one point at which a hole touches its polygon's rim. */
    @Test
    void noShorterMoveAlongTheLatticeFreesThem() {
        forPairs(1200, true, (a, b) -> {
            if ((!a.hasArea() || !b.hasArea()) && a.holes().size() + b.holes().size() > 0) {
                return;
            }
            double depth = contact(a, b).depth();
            for (int i = 0; i < 17 * 17; i++) {
                var move = new Vec(Math.floorDiv(i, 17) - 8, i % 17 - 8).times(0.5);
                if (move.length() < depth - 1e-9) {
                    assertThat(relation(a, b.translated(move)))
                            .as("after %s, for %s", move, depth)
                            .isEqualTo(Relation.OVERLAPPING);
                }
            }
        });
    }

    @Test
    void swappingTheShapesMirrorsTheContact() {
        forPairs(3500, (a, b) -> {
            Contact ab = contact(a, b);
            Contact ba = contact(b, a);
            assertThat(ba.relation()).isEqualTo(ab.relation());
            assertThat(ba.aInsideB()).isEqualTo(ab.bInsideA());
            assertThat(ba.distance() - ba.depth()).isCloseTo(ab.distance() - ab.depth(), within(1e-9));
            assertThat(ba.area()).isCloseTo(ab.area(), within(1e-9));
        });
        forPairs(
                1000,
                false,
                (a, b) -> assertThat(contact(a, b)
                                .normal()
                                .plus(contact(b, a).normal())
                                .length())
                        .isLessThan(1e-9));
    }

    @Test
    void movingOrScalingBothChangesNoVerdict() {
        forPairs(2000, true, (a, b) -> {
            Contact plain = contact(a, b);
            for (double scale : new double[] {0.1, 1e-9, 3e9}) {
                Vec by = new Vec(1234.5678, -0.7).times(scale);
                Contact other = contact(
                        RandomShapes.scaled(a, scale).translated(by),
                        RandomShapes.scaled(b, scale).translated(by));
                assertThat(other.relation()).as("at %s", scale).isEqualTo(plain.relation());
                assertThat(other.aInsideB()).as("aInsideB at %s", scale).isEqualTo(plain.aInsideB());
                assertThat(other.distance() / scale).isCloseTo(plain.distance(), within(1e-9));
            }
        });
    }

    @Test
    void theAnalyticDistancesEqualTheMinkowskiDifference() {
        for (boolean lattice : new boolean[] {true, false}) {
            var random = new RandomShapes(7, lattice);
            for (int i = 0; i < 3000; i++) {
                Vec at = random.offset(8);
                Vec sizeA = random.offset(8);
                Vec sizeB = random.offset(8);
                var boxA = Aabb.ofSize(0, 0, sizeA.x(), sizeA.y());
                var boxB = Aabb.ofSize(at.x(), at.y(), sizeB.x(), sizeB.y());
                Vec overlap = boxA.bounds().overlap(boxB.bounds());
                assertThat(AnalyticDistance.boxes(overlap.x(), overlap.y())).isCloseTo(kernel(boxA, boxB), within(0.0));
                var circleA = new Circle(0, 0, Math.abs(sizeA.x()));
                var circleB = new Circle(at.x(), at.y(), Math.abs(sizeB.x()));
                assertThat(AnalyticDistance.circles(at.x(), at.y(), circleA.radius() + circleB.radius()))
                        .isCloseTo(kernel(circleA, circleB), within(0.0));
            }
        }
    }

    private static double kernel(Shape a, Shape b) {
        return MinkowskiDifference.of(Convex.of(a), Convex.of(b), Budget.standard())
                .distance(Vec.ZERO);
    }
}
