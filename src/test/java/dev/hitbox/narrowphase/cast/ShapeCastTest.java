package dev.hitbox.narrowphase.cast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Casts of concave and compound movers, against the relation of the shapes along the way. */
class ShapeCastTest {
    private static final Shape ARCH = new Polygon(Points.of(0, 3, 0, 0, 1, 0, 1, 2, 3, 2, 3, 0, 4, 0, 4, 3), List.of());

    private static ShapeCastHit cast(Shape mover, Vec delta, List<? extends Shape> obstacles) {
        var cast = new ShapeCast(PreparedShape.of(mover), Vec.ZERO, delta, Tolerance.ROUNDING, Budget.standard());
        for (int i = 0; i < obstacles.size(); i++) {
            cast.add(i, PreparedShape.of(obstacles.get(i)));
        }
        return cast.first();
    }

    private static NarrowPhase narrowPhase() {
        return new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
    }

    private static Relation relationAt(PreparedShape obstacle, PreparedShape mover, Vec at) {
        return narrowPhase().relation(obstacle, mover.transformed(Transform.of(at.x(), at.y(), 0)));
    }

    @Test
    void aMoverStopsWhereItWouldBeginToOverlap() {
        for (boolean lattice : new boolean[] {true, false}) {
            var shapes = new RandomShapes(21, lattice);
            for (int i = 0; i < 700 * Integer.getInteger("rounds", 1); i++) {
                Vec from = shapes.offset(20);
                Shape mover = (i % 3 == 0 ? shapes.compound() : shapes.polygon()).translated(from);
                Shape obstacle = i % 4 == 0 ? shapes.compound() : shapes.any();
                Vec delta =
                        i % 2 == 0 ? shapes.offset(4).minus(from) : new Vec(-Math.signum(from.x()) * 12, i % 3 * 6 - 6);
                if (!delta.isZero() && (hasAreaThroughout(mover) || hasAreaThroughout(obstacle))) {
                    check(mover, delta, obstacle);
                }
            }
        }
    }

    private static boolean hasAreaThroughout(Shape shape) {
        return shape instanceof Compound compound
                ? compound.parts().stream().allMatch(Shape::hasArea)
                : shape.hasArea();
    }

    private void check(Shape mover, Vec delta, Shape obstacle) {
        PreparedShape fixed = PreparedShape.of(obstacle);
        PreparedShape moving = PreparedShape.of(mover);
        if (narrowPhase().relation(fixed, moving) == Relation.OVERLAPPING) {
            return;
        }
        ShapeCastHit hit = cast(mover, delta, List.of(obstacle));
        Supplier<String> what = () -> hit + " for " + mover + " by " + delta + " to " + obstacle;
        double clear = hit == null ? delta.length() : hit.distance();
        for (int step = 1; step <= 16; step++) {
            assertThat(relationAt(fixed, moving, delta.unit().times(clear * step / 16)))
                    .as(what)
                    .isNotEqualTo(Relation.OVERLAPPING);
        }
        if (hit != null) {
            assertThat(relationAt(fixed, moving, hit.offset().plus(delta.unit(), 1e-6)))
                    .as(what)
                    .isEqualTo(Relation.OVERLAPPING);
            assertThat(hit.normal().dot(delta)).as(what).isNegative();
            PreparedShape point =
                    PreparedShape.of(new Point(hit.point().x(), hit.point().y()));
            assertThat(narrowPhase().distance(fixed, point, 1)).as(what).isLessThan(1e-11);
            assertThat(narrowPhase().distance(PreparedShape.of(mover.translated(hit.offset())), point, 1))
                    .as(what)
                    .isLessThan(1e-11);
        }
    }

    @Test
    void aConcaveMoverGlidesOnAndLandsFlatOnSeams() {
        Shape step = new Polygon(Points.of(0, 0, 0, -2, 1, -2, 1, -1, 2, -1, 2, 0), List.of());
        for (int degrees = 0; degrees < 360; degrees += 11) {
            Transform turn = Transform.of(0.3, 70.1, degrees);
            Vec along = turn.axis();
            List<Shape> floor = IntStream.range(-3, 9)
                    .mapToObj(i -> turn.apply(step.translated(new Vec(2 * i, 0))))
                    .toList();
            for (List<? extends Shape> obstacles : List.of(floor, List.of(Compound.of(floor)))) {
                assertThat(cast(turn.apply(ARCH), along.times(9), obstacles)).isNull();
                assertThat(cast(turn.apply(ARCH), along.left(), obstacles)).isNull();
                assertThat(cast(turn.apply(ARCH), along.right(), obstacles).distance())
                        .isCloseTo(0, within(1e-12));
                ShapeCastHit hit = cast(
                        turn.apply(ARCH.translated(new Vec(0, 2))),
                        along.plus(along.right()).times(5),
                        obstacles);
                assertThat(hit.normal().minus(along.left()).length()).isLessThan(1e-12);
                assertThat(hit.distance()).isCloseTo(2 * Math.sqrt(2), within(1e-12));
            }
        }
    }

    @Test
    void aNeedleDoesNotSlipThroughAVertex() {
        Shape dart = new Polygon(Points.of(0, 0, 2, 4, 0, 3, -2, 4), List.of());
        assertThat(cast(dart, new Vec(0, -9), List.of(new Segment(0, -2, 0, -5)))
                        .distance())
                .isEqualTo(2);
        assertThat(cast(dart, new Vec(0, 9), List.of(new Point(0, 8))).distance())
                .isEqualTo(5);
        assertThat(cast(new Segment(0, -2, 0, -5), new Vec(0, 9), List.of(dart)).distance())
                .isEqualTo(2);
    }

    @Test
    void aPointThatRunsAlongAnEdgeStopsInTheNotch() {
        Shape notched = new Polygon(Points.of(-1, 0, 0, 0, 3, 3, 6, 0, 7, 0, 7, 6, -1, 6), List.of());
        for (int degrees = 0; degrees < 360; degrees += 5) {
            Transform turn = Transform.of(0, 0, degrees);
            for (double side : new double[] {-1, 1}) {
                Shape point = turn.apply(new Point(3 + 4 * side, -1));
                Vec delta = turn.apply(new Vec(9 * side, -9));
                assertThat(cast(turn.apply(notched), delta, List.of(point)).distance())
                        .isCloseTo(4 * Math.sqrt(2), within(1e-12));
                assertThat(cast(point, delta.negated(), List.of(turn.apply(notched)))
                                .distance())
                        .isCloseTo(4 * Math.sqrt(2), within(1e-12));
            }
        }
    }
}
