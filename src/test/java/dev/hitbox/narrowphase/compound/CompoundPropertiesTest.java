package dev.hitbox.narrowphase.compound;

import static dev.hitbox.narrowphase.ContactPropertiesTest.contact;
import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Compounds against JTS, which is given the placed parts one by one. */
class CompoundPropertiesTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    private static NarrowPhase narrowPhase() {
        return new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
    }

    private static void forPairs(int count, BiConsumer<Shape, Shape> property) {
        for (boolean lattice : new boolean[] {true, false}) {
            var shapes = new RandomShapes(count, lattice);
            for (int i = 0; i < count * ROUNDS; i++) {
                Shape a = shapes.compound();
                Shape b = (i % 3 == 0 ? shapes.compound() : shapes.any()).translated(shapes.offset(10));
                try {
                    property.accept(i % 2 == 0 ? a : b, i % 2 == 0 ? b : a);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError(e.getMessage() + " for " + a + " and " + b, e);
                }
            }
        }
    }

    static List<Shape> parts(Shape shape) {
        return shape instanceof Compound compound ? compound.placedParts() : List.of(shape);
    }

    static double distance(Shape a, Shape b) {
        return parts(a).stream()
                .flatMapToDouble(p -> parts(b).stream().mapToDouble(q -> Jts.distance(p, q)))
                .min()
                .orElseThrow();
    }

    /** The parts with area, united on a fine grid that closes the cracks left by turning them. */
    private static Geometry region(Shape shape) {
        Geometry region = Jts.point(Vec.ZERO).buffer(0);
        for (Shape part : parts(shape)) {
            region = part.hasArea()
                    ? OverlayNG.overlay(region, Jts.region(part), OverlayNG.UNION, new PrecisionModel(1e11))
                    : region;
        }
        return region;
    }

    @Test
    void relationAndDistanceAreThoseOfTheNearestParts() {
        forPairs(500, (a, b) -> {
            double gap = distance(a, b);
            assertThat(narrowPhase().distance(PreparedShape.of(a), PreparedShape.of(b), 99))
                    .isCloseTo(Math.max(0, gap), within(1e-12));
            assertThat(relation(a, b) == Relation.SEPARATE).isEqualTo(gap > 1e-12);
            if (parts(a).stream()
                    .anyMatch(p -> parts(b).stream().anyMatch(q -> relation(p, q) == Relation.OVERLAPPING))) {
                assertThat(relation(a, b)).isEqualTo(Relation.OVERLAPPING);
            } else if (Stream.of(a, b).flatMap(shape -> parts(shape).stream()).allMatch(Shape::hasArea)) {
                assertThat(relation(a, b)).isNotEqualTo(Relation.OVERLAPPING);
            }
        });
    }

    @Test
    void sharedAreaCountsOnce() {
        forPairs(60, (a, b) -> {
            Geometry ofA = region(a);
            Geometry ofB = region(b);
            double allowed = a.radius() + b.radius() > 0 ? 1e-4 * Math.max(ofA.getArea(), ofB.getArea()) : 1e-8;
            assertThat(narrowPhase().area(PreparedShape.of(a))).isCloseTo(ofA.getArea(), within(allowed));
            assertThat(narrowPhase().intersectionArea(PreparedShape.of(a), PreparedShape.of(b)))
                    .isCloseTo(
                            OverlayNGRobust.overlay(ofA, ofB, OverlayNG.INTERSECTION)
                                    .getArea(),
                            within(allowed));
        });
    }

    /** Exact, where JTS's arcs are not: the area of a union is that of its halves, less what they share. */
    @Test
    void areasObeyInclusionAndExclusion() {
        forPairs(300, (a, b) -> {
            PreparedShape first = PreparedShape.of(Compound.of(
                    Stream.concat(parts(a).stream(), parts(a).stream()).toList()));
            PreparedShape second = PreparedShape.of(b);
            PreparedShape both = PreparedShape.of(Compound.of(
                    Stream.concat(parts(a).stream(), parts(b).stream()).toList()));
            assertThat(narrowPhase().area(first)
                            + narrowPhase().area(second)
                            - narrowPhase().intersectionArea(first, second))
                    .isCloseTo(
                            narrowPhase().area(both),
                            within(first.simplified(Budget.standard()).isCompound() ? 1e-6 : 1e-2));
            assertThat(narrowPhase().intersectionArea(both, second))
                    .isCloseTo(narrowPhase().area(second), within(1e-6));
            assertThat(narrowPhase().contains(both, first) && narrowPhase().contains(both, second))
                    .isTrue();
        });
    }

    @Test
    void aSmallShapeIsInsideIfNoAreaOfItIsLeftOver() {
        forPairs(500, (a, b) -> {
            Shape small = RandomShapes.scaled(b, 0.25);
            if (parts(small).stream().allMatch(Shape::hasArea)) {
                PreparedShape outer = PreparedShape.of(a);
                PreparedShape inner = PreparedShape.of(small);
                double outside = narrowPhase().area(inner) - UnionArea.shared(outer, inner, Budget.standard());
                assertThat(narrowPhase().contains(outer, inner))
                        .as("%s outside", outside)
                        .isEqualTo(outside < 1e-12);
            }
        });
    }

    @Test
    void onePushFreesAllAndLeavesThemTouchingAtItsPoints() {
        forPairs(150, (a, b) -> {
            Contact c = contact(a, b);
            assertThat(distance(a, new Point(c.pointA().x(), c.pointA().y())))
                    .as("pointA")
                    .isCloseTo(0, within(1e-11));
            assertThat(distance(b, new Point(c.pointB().x(), c.pointB().y())))
                    .as("pointB")
                    .isCloseTo(0, within(1e-11));
            assertThat(c.pointA()
                            .plus(c.normal(), c.distance() - c.depth())
                            .minus(c.pointB())
                            .length())
                    .isLessThan(1e-11);
            if (c.relation() == Relation.OVERLAPPING) {
                assertThat(relation(a, b.translated(c.normal().times(c.depth()))))
                        .isEqualTo(Relation.TOUCHING);
            }
        });
    }

    @Test
    void aToleranceDecidesWhatIsSeparate() {
        forPairs(60, (a, b) -> {
            double gap = distance(a, b);
            for (double tolerance : new double[] {0, 0.31}) {
                Contact c = new NarrowPhase(Tolerance.of(tolerance), Budget.standard())
                        .contact(PreparedShape.of(a), PreparedShape.of(b), Touching.AUTO);
                if (Math.abs(gap - tolerance) > 1e-12) {
                    assertThat(c.relation() == Relation.SEPARATE).isEqualTo(gap > tolerance);
                    assertThat(c.distance()).isCloseTo(gap > tolerance ? gap : 0, within(1e-12));
                }
            }
        });
    }

    @Test
    void noShorterPushFreesThem() {
        forPairs(50, (a, b) -> {
            double depth = contact(a, b).depth();
            PreparedShape fixed = PreparedShape.of(a);
            PreparedShape moving = PreparedShape.of(b);
            for (int i = 1; i < 120 && depth > 0; i++) {
                Vec shorter = Vec.atDegrees(137.5 * i).times(depth * (i % 2 == 0 ? 0.999 : i / 120.0));
                assertThat(narrowPhase().relation(fixed, moving.transformed(Transform.of(shorter.x(), shorter.y(), 0))))
                        .as("after %s", shorter)
                        .isEqualTo(Relation.OVERLAPPING);
            }
        });
    }

    @Test
    void aRayHitsTheFirstPartInItsWay() {
        forPairs(400, (a, b) -> {
            Vec origin = b.anchor();
            Vec direction = a.bounds().center().minus(origin).unit();
            List<RayHit> ofParts =
                    parts(a).stream().map(part -> cast(part, origin, direction)).toList();
            RayHit hit = cast(a, origin, direction);
            double first = ofParts.stream()
                    .filter(Objects::nonNull)
                    .mapToDouble(RayHit::distance)
                    .min()
                    .orElse(-1);
            assertThat(hit == null ? -1 : hit.distance()).isCloseTo(first, within(1e-7));
            if (hit != null && a instanceof Compound) {
                Shape part = parts(a).get(PreparedShape.of(a).partAt(hit.point(), Budget.standard()));
                assertThat(distance(part, new Point(hit.point().x(), hit.point().y())))
                        .isLessThan(1e-11);
            }
        });
    }

    private static RayHit cast(Shape shape, Vec origin, Vec direction) {
        return RayCast.first(PreparedShape.of(shape), origin, direction, 99, Tolerance.ROUNDING, Budget.standard());
    }
}
