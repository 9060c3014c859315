package dev.hitbox.narrowphase;

import static dev.hitbox.narrowphase.ContactPropertiesTest.contact;
import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContactTest {
    private static final Polygon U = polygon(0, 0, 9, 0, 9, 9, 6, 9, 6, 3, 3, 3, 3, 9, 0, 9);
    private static final Polygon FRAME =
            new Polygon(Points.of(0, 0, 30, 0, 30, 30, 0, 30), List.of(Points.of(10, 10, 20, 10, 20, 20, 10, 20)));

    private static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    private static Polyline chain(double... xy) {
        return new Polyline(Points.of(xy));
    }

    private static void assertNear(Vec actual, double x, double y) {
        assertThat(actual.minus(new Vec(x, y)).length()).as("%s", actual).isLessThan(1e-12);
    }

    @Test
    void aPegIsPushedIntoTheSlotThatItFitsExactly() {
        Contact c = contact(U, Aabb.ofSize(3.25, 2.5, 3, 4));
        assertNear(c.normal().times(c.depth()), -0.25, 0.5);
    }

    @Test
    void aShapeIsPushedIntoAHoleWhenThatIsNearest() {
        Contact c = contact(FRAME, new Circle(11, 11, 3));
        assertNear(c.normal().times(c.depth()), 2, 2);
    }

    @Test
    void aCircleTooWideForASlotRestsOnItsTwoCorners() {
        Contact c = contact(U, new Circle(4.5, 10, 2.5));
        assertNear(c.normal().times(c.depth()), 0, 1);
    }

    @Test
    void whatFillsAHoleTouchesAndIsNotInside() {
        Contact c = contact(FRAME, Aabb.ofSize(10, 10, 10, 10));
        assertThat(c.relation()).isEqualTo(Relation.TOUCHING);
        assertThat(c.bInsideA()).isFalse();
        assertThat(contact(FRAME, Aabb.ofSize(5, 5, 20, 20)).bInsideA()).isFalse();
    }

    @Test
    void aRingThatTouchesItselfEnclosesAHole() {
        Polygon pinched = polygon(0, 0, 4, 0, 2, 3, 6, 3, 4, 0, 8, 0, 8, 8, 0, 8);
        assertThat(relation(pinched, new Point(4, 2))).isEqualTo(Relation.SEPARATE);
        assertThat(contact(pinched, Aabb.ofSize(0, 0, 8, 3)).area()).isCloseTo(18, within(1e-12));
    }

    @Test
    void identicalConcaveShapesOverlapWhole() {
        Contact c = contact(U, U);
        assertThat(c.relation()).isEqualTo(Relation.OVERLAPPING);
        assertThat(c.iou()).isEqualTo(1);
        assertThat(c.aInsideB() && c.bInsideA()).isTrue();
    }

    @Test
    void chainsCrossAtVerticesAndAlongSharedRuns() {
        var line = new Segment(-5, 0, 5, 0);
        assertChains(line, chain(-1, -1, 0, 0, 0, 1), Relation.OVERLAPPING);
        assertChains(line, chain(-1, 1, 0, 0, 1, 1), Relation.TOUCHING);
        assertChains(line, chain(-1, -1, 0, 0, 1, 0, 2, 0, 3, 1), Relation.OVERLAPPING);
        assertChains(line, chain(-1, 1, 0, 0, 2, 0, 3, 1), Relation.TOUCHING);
        assertChains(line, chain(3, -1, 4, 0, 6, 0, 7, 1), Relation.TOUCHING);
        var bend = chain(-5, 0, 0, 0, 0, 5);
        assertChains(bend, bend, Relation.TOUCHING);
        assertChains(bend, chain(-1, 1, 0, 0, 1, 1), Relation.OVERLAPPING);
        assertChains(bend, chain(-1, -1, 0, 0, 1, 1), Relation.TOUCHING);
        assertChains(bend, chain(1, 3, 0, 2, 0, 0, -2, 0, -3, 1), Relation.OVERLAPPING);
        assertChains(bend, chain(1, 3, 0, 2, 0, 0, -2, 0, -3, -1), Relation.TOUCHING);
    }

    private static void assertChains(Shape a, Shape b, Relation expected) {
        assertThat(List.of(relation(a, b), relation(b, a)))
                .as("%s and %s", a, b)
                .containsOnly(expected);
    }

    @Test
    void tiesGoToXBeforeYAndPlusBeforeMinus() {
        var square = Aabb.ofSize(0, 0, 2, 2);
        assertNear(contact(square, square).normal(), 1, 0);
        assertNear(contact(square, Aabb.ofSize(-1, -1, 2, 2)).normal(), -1, 0);
        assertNear(contact(Aabb.ofSize(0, 0, 8, 2), new Point(4, 1)).normal(), 0, 1);
        assertNear(contact(square, Aabb.ofSize(2, 2, 1, 1)).normal(), 1, 0);
        assertNear(contact(new Capsule(0, 0, 0, 4, 1), new Point(0, 2)).normal(), 1, 0);
        assertNear(contact(new Capsule(0, 0, 4, 0, 1), new Point(0, 0)).normal(), -1, 0);
        assertNear(contact(U, new Point(1.5, 6)).normal(), 1, 0);
        assertNear(contact(U, new Point(4.5, 7)).normal(), 1, 0);
        assertNear(contact(square, Aabb.ofSize(0.9, 1, 2, 2), Tolerance.of(0.2)).normal(), 1, 0);
    }

    @Test
    void parallelEdgesMeetInTheMiddleOfWhatTheyShare() {
        assertNear(contact(U, Aabb.ofSize(10, 7, 1, 6)).pointA(), 9, 8);
        assertNear(contact(Aabb.ofSize(9, 1, 1, 2), U).pointA(), 9, 2);
        assertNear(contact(U, Aabb.ofSize(8.5, 1, 1, 2)).pointB(), 8.5, 2);
        assertNear(
                contact(new Capsule(0, 0, 4, 0, 1), new Capsule(2, 3, 9, 3, 1)).pointB(), 3, 2);
    }

    @Test
    void aTouchingNormalPointsOutOfTheConcaveShape() {
        assertNear(contact(U, new Point(6, 5)).normal(), -1, 0);
        assertNear(contact(new Segment(4, 3, 5, 3), U).normal(), 0, -1);
    }

    @Test
    void aToleranceForgivesShallowEntriesOnly() {
        var loose = Tolerance.of(0.1);
        assertThat(contact(U, Aabb.ofSize(2.95, 4, 3.1, 4), loose).relation()).isEqualTo(Relation.TOUCHING);
        assertThat(contact(U, Aabb.ofSize(2.95, 4, 3.1, 4), loose).area()).isCloseTo(0.4, within(1e-12));
        assertThat(contact(U, Aabb.ofSize(2.85, 4, 3, 4), loose).relation()).isEqualTo(Relation.OVERLAPPING);
        assertThat(contact(U, new Circle(4.5, 6, 1.45), loose).relation()).isEqualTo(Relation.TOUCHING);
        assertThat(contact(U, new Circle(1, 1, 0.01), loose).relation()).isEqualTo(Relation.OVERLAPPING);
        assertThat(contact(U, Aabb.ofSize(-0.05, 1, 2, 1), loose).bInsideA()).isTrue();
    }

    @Test
    void lensesKeepTheirDigits() {
        assertThat(contact(new Circle(0, 0, 1), new Circle(1, 0, 1)).area())
                .isCloseTo(2 * Math.PI / 3 - Math.sqrt(3) / 2, within(1e-15));
        assertThat(contact(new Circle(0, 0, 1e8), new Circle(1e8, 0, 1)).area())
                .isCloseTo(Math.PI / 2 - 1 / 3e8, within(1e-14));
        assertThat(contact(new Circle(0, 0, 1e8), Aabb.ofSize(1e8 - 0.5, 0, 1, 1))
                        .area())
                .isCloseTo(0.5, within(1e-4));
    }

    @Test
    void hugePolygonsGetAFullContactWithinBoundedWork() {
        var random = new RandomShapes(3, false);
        for (double nearest : new double[] {99.9999, 99, 50}) {
            Polygon a = random.star(4000, nearest, 100);
            Shape b = random.star(4000, nearest, 100).translated(new Vec(60, 25));
            Contact c = contact(a, b);
            assertThat(relation(a, b.translated(c.normal().times(c.depth())))).isEqualTo(Relation.TOUCHING);
            assertThat(c.depth()).isBetween(2 * nearest - 65.001, 135.0);
            assertThat(c.iou()).isBetween(0.2, 0.5);
        }
    }

    @Test
    void meshedCombsGetTheShortPushWithinBoundedWork() {
        for (double lift : new double[] {0, 0.5}) {
            Budget budget = Budget.standard();
            PreparedShape lower = PreparedShape.of(comb(1));
            PreparedShape upper = PreparedShape.of(comb(-1).translated(new Vec(0.75, 100 + lift)));
            Contact c = new NarrowPhase(Tolerance.ROUNDING, budget).contact(lower, upper, Touching.AUTO);
            assertNear(c.normal().times(c.depth()), 0.25, 0);
            assertThat(budget.spent()).isLessThan(9600L * 9600 / 2);
        }
    }

    /** 2,400 teeth of width 1 and length 100, two apart, that point toward +y or −y. */
    private static Polygon comb(int toward) {
        var ring = new ArrayList<>(List.of(new Vec(4799, -toward), new Vec(0, -toward)));
        for (int x = 0; x < 4800; x += 2) {
            ring.addAll(
                    List.of(new Vec(x, 0), new Vec(x, 100 * toward), new Vec(x + 1, 100 * toward), new Vec(x + 1, 0)));
        }
        return new Polygon(Points.of(ring), List.of());
    }

    @Test
    void aSmallShapeMeetsAHugeOneWithoutVisitingAllOfIt() {
        var random = new RandomShapes(4, false);
        for (double nearest : new double[] {999.999999, 990}) {
            PreparedShape huge = PreparedShape.of(random.star(10_000, nearest, 1000));
            Budget budget = Budget.standard();
            for (int i = 0; i < 200; i++) {
                Shape small =
                        random.convexWithArea().translated(Vec.atDegrees(i * 7).times(980 + i % 30));
                Relation found = new NarrowPhase(Tolerance.ROUNDING, budget).relation(huge, PreparedShape.of(small));
                assertThat(found == Relation.SEPARATE).isEqualTo(Jts.distance(huge.shape(), small) > 0);
            }
            assertThat(budget.spent()).isLessThan(200L * 10_000 / 10);
        }
    }

    @Test
    void collinearVerticesDoNotShortenTheSharedSpan() {
        Polygon ell = polygon(0, 0, 3, 0, 5, 0, 10, 0, 10, 2, 2, 2, 2, 10, 0, 10);
        for (double y : new double[] {-3, -2, -1.5}) {
            assertNear(contact(ell, Aabb.ofSize(1, y, 8, 2)).pointA(), 5, 0);
            assertNear(contact(Aabb.ofSize(1, y, 8, 2), ell).pointB(), 5, 0);
        }
        assertNear(
                contact(chain(0, 0, 3, 0, 10, 0, 10, 5), Aabb.ofSize(1, -3, 8, 2))
                        .pointA(),
                5,
                0);
        Polygon sloped = polygon(0, 0, 0.3, 0.1, 0.9, 0.3, 3, 1, 0, 5);
        assertNear(contact(sloped, new Segment(-3, -2, 6, 1)).pointA(), 1.5, 0.5);
    }

    @Test
    void aGapWithinTheToleranceKeepsItsNearestPoints() {
        Contact c = contact(U, new Circle(9.9, 10.2, 0.75), Tolerance.of(1));
        assertThat(c.relation()).isEqualTo(Relation.TOUCHING);
        assertNear(c.normal(), 0.6, 0.8);
        assertNear(c.pointA(), 9, 9);
        assertNear(c.pointB(), 9.45, 9.6);
    }

    @Test
    void pushesThatTieWithinTheToleranceGoToXForConcaveShapesToo() {
        Aabb box = Aabb.ofSize(-1, -1.01, 2, 2);
        Contact tied = contact(U, box, Tolerance.of(0.1));
        assertNear(tied.normal().times(tied.depth()), -1, 0);
        Contact apart = contact(U, box, Tolerance.of(0.001));
        assertNear(apart.normal().times(apart.depth()), 0, -0.99);
    }

    @Test
    void chainsThatAMoveWithinTheToleranceUncrossesOnlyTouch() {
        Polyline a = chain(3.43, 1.7, 0.47, 2.64, 2.57, 0.31);
        Polyline b = chain(2, 2.37, 1.34, 2.17, 3.03, 0.19);
        assertThat(contact(a, b).depth()).isBetween(0.2, 0.21);
        assertThat(contact(a, b, Tolerance.of(0.3)).relation()).isEqualTo(Relation.TOUCHING);
        assertThat(contact(a, b, Tolerance.of(0.1)).relation()).isEqualTo(Relation.OVERLAPPING);
    }
}
