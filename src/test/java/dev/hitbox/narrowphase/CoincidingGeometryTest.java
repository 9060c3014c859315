package dev.hitbox.narrowphase;

import static dev.hitbox.narrowphase.ContactPropertiesTest.relation;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Shapes whose outlines coincide, each case turned, scaled to decimals and moved far from the origin. */
class CoincidingGeometryTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final Polygon ELL = polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2);
    private static final Points SQUARE = Points.of(0, 0, 20, 0, 20, 20, 0, 20);

    private final NarrowPhase narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());

    private record Placement(double degrees, double scale, Vec origin) {
        static Placement number(int i) {
            return new Placement(
                    i % 360, i % 3 == 0 ? 0.1 : 1, i % 4 == 3 ? new Vec(654_321.7, -4_321_987.3) : Vec.ZERO);
        }

        Points of(Points points) {
            Vec axis = Vec.atDegrees(degrees).times(scale);
            return Points.of(points.toList().stream()
                    .map(p -> axis.times(p.x()).plus(axis.left(), p.y()).plus(origin))
                    .toList());
        }

        Polygon of(Polygon polygon) {
            return new Polygon(
                    of(polygon.vertices()),
                    polygon.holes().stream().map(this::of).toList());
        }
    }

    private static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    private static void forPolygons(Consumer<Polygon> property) {
        property.accept(polygon(0, 0, 6, 8, 2, 11, -1, 7, -5, 10, -8, 6));
        var shapes = new RandomShapes(12, true);
        for (int i = 0; i < 360 * ROUNDS; i++) {
            property.accept(Placement.number(i).of(ELL));
            property.accept(Placement.number(i).of(shapes.polygon()));
        }
    }

    private boolean covers(Shape outer, Shape inner) {
        return Containment.holds(
                PreparedShape.of(outer),
                PreparedShape.of(inner),
                Tolerance.ROUNDING.between(outer.bounds(), inner.bounds()),
                Budget.standard());
    }

    @Test
    void aPolygonOverlapsItselfWhole() {
        forPolygons(polygon -> {
            PreparedShape one = PreparedShape.of(polygon);
            PreparedShape copy = PreparedShape.of(polygon);
            assertThat(narrowPhase.iou(one, copy, narrowPhase.intersectionArea(one, copy)))
                    .as("%s", polygon)
                    .isCloseTo(1, within(1e-15));
            assertThat(covers(polygon, polygon)).as("%s", polygon).isTrue();
        });
    }

    @Test
    void aPolygonHoldsItsRimButIsNotInsideIt() {
        forPolygons(polygon -> {
            var closed = new ArrayList<>(polygon.vertices().toList());
            closed.add(closed.get(0));
            var rim = new Polyline(Points.of(closed));
            assertThat(relation(polygon, rim)).as("%s", polygon).isEqualTo(Relation.TOUCHING);
            assertThat(covers(polygon, rim) && !covers(rim, polygon))
                    .as("%s", polygon)
                    .isTrue();
        });
    }

    @Test
    void aPolygonIsInsideItsHullAndOnlyTouchesWhatFillsItsHole() {
        forPolygons(polygon -> {
            var hull = new Polygon(Convex.of(polygon).vertices(), List.of());
            assertThat(relation(polygon, hull)).as("%s", polygon).isEqualTo(Relation.OVERLAPPING);
            assertThat(covers(hull, polygon)).as("%s", polygon).isTrue();
            var plug = new Polygon(polygon.vertices(), List.of());
            var frame = new Polygon(Aabb.of(polygon.bounds().grown(1)).vertices(), List.of(polygon.vertices()));
            assertThat(relation(frame, plug)).as("%s", polygon).isEqualTo(Relation.TOUCHING);
            assertThat(covers(frame, plug)).as("%s", polygon).isFalse();
        });
    }

    @Test
    void neighboursInAPartitionTouch() {
        List<Polygon> pieces =
                List.of(ELL, polygon(2, 0, 3, 0, 3, 3, 1, 3, 1, 1, 2, 1), polygon(0, 2, 1, 2, 1, 3, 3, 3, 3, 4, 0, 4));
        for (int i = 0; i < 360 * ROUNDS; i++) {
            Placement placement = Placement.number(i);
            for (int k = 0; k < 3; k++) {
                assertThat(relation(placement.of(pieces.get(k)), placement.of(pieces.get((k + 1) % 3))))
                        .as("%s", placement)
                        .isEqualTo(Relation.TOUCHING);
            }
        }
    }

    @Test
    void aNeedleDecidesNothing() {
        Polygon needled = polygon(0, 0, 2, 0, 2, 1, 50, 1, 2, 1 + 1e-15, 2, 2, 0, 2);
        for (int i = 0; i < 360 * ROUNDS; i++) {
            Placement placement = Placement.number(i);
            Polygon placed = placement.of(needled);
            assertThat(relation(placed, placed)).as("%s", placement).isEqualTo(Relation.OVERLAPPING);
            for (double side : new double[] {0, 2}) {
                var line = new Polyline(placement.of(Points.of(20, side, 30, 1)));
                assertThat(relation(placed, line)).as("%s", placement).isEqualTo(Relation.TOUCHING);
            }
        }
    }

    @Test
    void aLineThroughThePointWhereTwoRingsMeetOnlyTouches() {
        Points hole = Points.of(11, 0, 17, 9, 5, 9);
        assertThreads(new Polygon(SQUARE, List.of(hole)), 0);
        assertThreads(polygon(0, 0, 20, 0, 20, 20, 18, 20, 17, 9, 11, 0, 5, 9, 16, 10, 16, 20, 0, 20), 0);
        assertThreads(new Polygon(SQUARE, List.of(hole.translated(new Vec(0, 8)), Points.of(2, 8, 10, 1, 19, 8))), 8);
    }

    /** The rings meet at (11, y). */
    private static void assertThreads(Polygon polygon, double y) {
        for (int i = 0; i < 360 * ROUNDS; i++) {
            Placement placement = Placement.number(i);
            Polygon placed = placement.of(polygon);
            var through = new Polyline(placement.of(Points.of(10, y - 4, 12, y + 4)));
            assertThat(List.of(relation(placed, through), relation(through, placed)))
                    .as("%s", placement)
                    .containsOnly(Relation.TOUCHING);
            var beside = new Polyline(placement.of(Points.of(10.01, y - 4, 12.01, y + 4)));
            assertThat(relation(placed, beside)).as("%s", placement).isEqualTo(Relation.OVERLAPPING);
        }
    }
}
