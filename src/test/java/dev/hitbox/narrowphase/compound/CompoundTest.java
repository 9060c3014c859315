package dev.hitbox.narrowphase.compound;

import static dev.hitbox.narrowphase.ContactPropertiesTest.contact;
import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompoundTest {
    private static Compound of(Shape... parts) {
        return Compound.of(List.of(parts));
    }

    @Test
    void aSeamIsNoOutlineHoweverItRounds() {
        List<Compound> joined = List.of(
                of(Aabb.ofSize(0.1, 0, 0.7, 1), Aabb.ofSize(0.8, 0, 0.7, 1)),
                of(new Obb(0.45, 0.5, 0.7, 1, 180), new Polygon(Points.of(0.8, -1, 2, 0.5, 0.8, 2), List.of())),
                of(Aabb.ofSize(0.1, 0, 0.7, 1), new Capsule(1.1, -1, 1.1, 2, 0.3)),
                of(new Capsule(0.5, 0, 0.5, 1, 0.3), new Capsule(1.1, -1, 1.1, 2, 0.3)));
        for (int degrees = 0; degrees < 360; degrees += 13) {
            Transform placement = Transform.of(degrees * 1000.1, -3.3, degrees);
            for (Compound local : joined) {
                for (Shape compound : List.of(
                        placement.apply(local),
                        Compound.of(local.transformed(placement).placedParts()))) {
                    Contact line = contact(compound, placement.apply(new Segment(0.8, 0.2, 0.8, 0.7)));
                    assertThat(line.relation()).as("%s", compound).isEqualTo(Relation.OVERLAPPING);
                    assertThat(line.depth()).as("%s", compound).isGreaterThan(0.3);
                    Contact box = contact(compound, placement.apply(Aabb.ofSize(0.3, 0.1, 0.7, 0.8)));
                    assertThat(box.bInsideA()).as("%s", compound).isTrue();
                    assertThat(box.area()).as("%s", compound).isCloseTo(0.56, within(1e-8));
                }
            }
        }
    }

    @Test
    void linesJoinAtTheirEnds() {
        Compound line = of(new Segment(0, 0, 2, 0), new Segment(4, 0, 2, 0), new Segment(4, 0, 7, 0));
        assertThat(relation(line, new Segment(2, -1, 2, 1))).isEqualTo(Relation.OVERLAPPING);
        assertThat(relation(line, new Segment(2, 0, 2, 1))).isEqualTo(Relation.TOUCHING);
        assertThat(contact(line, new Segment(1, 0, 6, 0)).bInsideA()).isTrue();
        assertThat(contact(line, new Segment(1, 0, 8, 0)).bInsideA()).isFalse();
        Compound checkers = of(Aabb.ofSize(0, 0, 1, 1), Aabb.ofSize(1, 1, 1, 1));
        assertThat(contact(checkers, new Segment(0, 0, 2, 2)).bInsideA()).isTrue();
        assertThat(relation(checkers, new Segment(0, 2, 2, 0))).isEqualTo(Relation.TOUCHING);
    }

    @Test
    void roundPartsCoverExactlyWhatTheyReach() {
        Compound discs = of(new Circle(-3, 0, 5), new Circle(3, 0, 5));
        assertThat(contact(discs, Aabb.ofSize(-6, -4, 12, 8)).bInsideA()).isTrue();
        assertThat(contact(discs, Aabb.ofSize(-5, -4, 10, 8.000001)).bInsideA()).isFalse();
        assertThat(contact(discs, new Circle(0, 0, 4)).bInsideA()).isTrue();
        assertThat(contact(discs, discs).iou()).isCloseTo(1, within(1e-14));
        assertThat(contact(discs, new Point(0, 1)).depth()).isCloseTo(3, within(1e-12));
    }

    @Test
    void touchingFollowsTheParts() {
        Shape box = Aabb.ofSize(0, 0, 1, 1);
        Shape line = new Segment(1, 0, 1, 1);
        assertThat(contact(box, of(line, new Point(9, 9))).collides()).isTrue();
        assertThat(contact(box, of(line, Aabb.ofSize(9, 9, 1, 1))).collides()).isFalse();
        assertThat(contact(line, of(box, Aabb.ofSize(9, 9, 1, 1))).collides()).isTrue();
        assertThat(contact(line, of(box, new Circle(9, 9, 1))).collides()).isFalse();
    }

    @Test
    void theEmptyShapeMeetsNothing() {
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        PreparedShape empty = PreparedShape.of(Compound.EMPTY);
        PreparedShape disc = PreparedShape.of(new Circle(0, 0, 1));
        assertThat(narrowPhase.relation(empty, disc)).isEqualTo(Relation.SEPARATE);
        assertThat(narrowPhase.distance(disc, empty, Double.POSITIVE_INFINITY)).isInfinite();
        assertThat(narrowPhase.contains(disc, empty) || narrowPhase.contains(empty, disc))
                .isFalse();
        assertThat(narrowPhase.iou(empty, empty, narrowPhase.intersectionArea(empty, empty)))
                .isZero();
    }

    @Test
    void workGrowsInStepWithTheParts() {
        List<BiFunction<Integer, Integer, Shape>> kinds = List.of(
                (x, y) -> Aabb.ofSize(x, y, 1, (x * 7 + y * 3) % 5 == 0 ? 0.5 : 1),
                (x, y) -> new Circle(x, y, 0.6),
                (x, y) -> new Obb(x, y, 1, 0.6, 30 * x + 7 * y));
        for (var kind : kinds) {
            assertThat(work(kind, 32)).isLessThan(8 * work(kind, 16));
        }
    }

    private static long work(BiFunction<Integer, Integer, Shape> kind, int side) {
        Compound grid = Compound.of(IntStream.range(0, side * side)
                .mapToObj(i -> kind.apply(i % side, i / side))
                .toList());
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        PreparedShape a = PreparedShape.of(grid);
        PreparedShape moved = a.transformed(Transform.of(0.3, 0.2, 3));
        assertThat(narrowPhase.iou(a, moved, narrowPhase.intersectionArea(a, moved)))
                .isBetween(0.1, 0.99);
        return narrowPhase.budget().spent();
    }

    @Test
    void partsThatCrossTooOftenAreRefusedBeforeTheyAreUnited() {
        Polygon star = new RandomShapes(1, false).star(4000, 1, 100);
        List<Shape> stars = List.of(star, star.translated(new Vec(30, 0)));
        Budget budget = Budget.standard();
        assertThatThrownBy(() -> PreparedShape.of(Compound.of(stars)).area(budget))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("cross");
    }

    @Test
    void aRegionOfOutlinesThatCrossTooOftenIsRefused() {
        Polygon star = new RandomShapes(1, false).star(4000, 1, 100);
        PreparedShape a = PreparedShape.of(star);
        PreparedShape b = a.translated(new Vec(30, 0));
        assertThatThrownBy(() -> IntersectionRegion.of(a, b, Budget.standard()))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("too many for region");
    }
}
