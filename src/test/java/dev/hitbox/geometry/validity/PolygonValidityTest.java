package dev.hitbox.geometry.validity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Touching;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.valid.IsValidOp;

class PolygonValidityTest {
    private static final Points SQUARE = Points.of(0, 0, 9, 0, 9, 9, 0, 9);

    @Test
    void repeatedCollinearAndClosingVerticesAreFine() {
        var untidy = new Polygon(Points.of(0, 0, 2, 0, 4, 0, 4, 4, 4, 4, 0, 4, 0, 0), List.of());
        assertThat(filled(untidy)).isSameAs(untidy);
    }

    @Test
    void anInvalidPolygonSaysWhere() {
        assertInvalid(Points.of(0, 0, 4, 4, 4, 0, 0, 4), List.of(), "/points", "crosses", "(2, 2)");
        assertInvalid(Points.of(0, 0, 2, 2, 5, 5, 5, 0, 2, 2, 0, 4), List.of(), "/points", "crosses");
        assertInvalid(Points.of(0, 10, 6, -8, -10, 3, 10, 3, -6, -8), List.of(), "/points", "crosses");
        assertInvalid(Points.of(0.1, 0.1, 0.2, 0.3, 0.3, 0.5), List.of(), "no area", "(0.1, 0.1)");
        assertInvalid(Points.of(0, 0, 4, 0, 4, 4, 4, 0), List.of(), "no area", "retraces");
        assertInvalid(Points.of(0, 0, 1, 1), List.of(), "at least 3");
        assertInvalid(SQUARE, List.of(Points.of(20, 20, 21, 20, 21, 21)), "/holes", "outside", "(20, 20)");
        assertInvalid(SQUARE, List.of(Points.of(1, 1, 2, 2, 3, 3)), "/holes/0", "no area");
        assertInvalid(SQUARE, List.of(Points.of(1, 1, 8, 1, 8, 8), Points.of(6, 2, 7, 2, 7, 3)), "inside another");
    }

    @Test
    void anOutlineThatTouchesOrRetracesItselfIsItsFilledAreaHoweverItIsPlaced() {
        assertArea(84, 1, Points.of(0, 0, 10, 0, 10, 10, 0, 10, 0, 0, 3, 3, 3, 7, 7, 7, 7, 3, 3, 3));
        assertArea(100, 1, Points.of(0, 0, 10, 0, 10, 5, 14, 5, 10, 5, 10, 10, 0, 10));
        assertArea(100, 1, Points.of(0, 0, 10, 0, 10, 5, 14, 5, 12, 5, 10, 5, 10, 10, 0, 10));
        assertArea(32, 2, Points.of(0, 0, 4, 0, 4, 2, 8, 2, 8, 0, 12, 0, 12, 4, 8, 4, 8, 2, 4, 2, 4, 4, 0, 4));
        assertArea(8, 1, Points.of(0, 0, 2, 0, 2, 2, 4, 2, 4, 4, 2, 4, 2, 2, 0, 2));
    }

    @Test
    void aHoleThatPartsThePolygonLeavesACompound() {
        Shape parted = filled(new Polygon(SQUARE, List.of(Points.of(0, 4, 9, 4, 4, 6))));
        assertThat(((Compound) parted).parts()).hasSize(2);
        assertThat(parted.area()).isEqualTo(72);
    }

    /** On a small lattice, rings touch, overlap and cross at vertices all the time. */
    @Test
    void whatJtsCallsValidIsKeptAndWhateverIsKeptMeetsShapesAsItsPiecesDo() {
        var random = new Random(1);
        int valid = 0;
        for (int i = 0; i < 6000; i++) {
            var polygon = i % 2 == 0
                    ? new Polygon(ring(random, 4 + random.nextInt(5), 5), List.of())
                    : new Polygon(
                            SQUARE,
                            List.of(ring(random, 3, 10), ring(random, 3, 6)).subList(0, 1 + random.nextInt(2)));
            var oracle = new IsValidOp(JtsShapes.toPolygon(polygon));
            oracle.setSelfTouchingRingFormingHoleValid(true);
            valid += oracle.isValid() ? 1 : 0;
            if (oracle.isValid()) {
                assertThat(isKept(polygon)).as("%s", polygon).isTrue();
            } else if (isKept(polygon)) {
                assertMeetsAsItsPieces(polygon, random);
            }
        }
        assertThat(valid).isGreaterThan(1000);
    }

    @Test
    void aRepairIsValidAndHasThePointsThatTheOutlineWindsRound() {
        var random = new Random(2);
        for (int i = 0; i < 600; i++) {
            var transform = Transform.of(i % 3 == 0 ? 1e6 : 0, 0, i % 2 == 0 ? 0 : random.nextDouble(360));
            Points ring = transform.apply(ring(random, 4 + random.nextInt(12), i % 5 == 0 ? 1000 : 6));
            List<Geometry> parts = partsOf(
                            PolygonValidity.repaired(new Polygon(ring, List.of()), FillRule.NONZERO, Budget.standard()))
                    .stream()
                    .<Geometry>map(JtsShapes::toPolygon)
                    .toList();
            assertThat(parts).as("%s", ring).allMatch(Geometry::isValid);
            Bounds bounds = ring.bounds();
            for (int k = 0; k < 20; k++) {
                var probe = new Vec(
                        bounds.minX() + random.nextDouble() * bounds.width(),
                        bounds.minY() + random.nextDouble() * bounds.height());
                Geometry point = JtsShapes.FACTORY.createPoint(new Coordinate(probe.x(), probe.y()));
                assertThat(parts.stream().filter(point::intersects).count())
                        .as("%s at %s", ring, probe)
                        .isEqualTo(turnsRound(ring, probe) == 0 ? 0 : 1);
            }
        }
    }

    @Test
    void aRingIsAHoleOnlyInAFilledOne() {
        assertRepaired(81 + 4, SQUARE, square(20, 2));
        assertRepaired(81 + 16 - 1, SQUARE, square(21, 1), square(20, 4));
        assertRepaired(81 - 1, square(1, 1), SQUARE);
        assertRepaired(81, Points.of(0, 0, 1, 1, 2, 2), SQUARE);
        assertRepaired(0, SQUARE, SQUARE);
        // One that crosses the rim is what most of it suggests.
        assertRepaired(81 - 9, SQUARE, square(6, 4));
        assertRepaired(81 + 15, SQUARE, square(8, 4));
    }

    @Test
    void holesThatOverlapStayEmptyHoweverTheyWind() {
        assertRepaired(81 - 25, SQUARE, square(1, 5), square(2, 1));
        assertRepaired(81 - 17, SQUARE, square(1, 3), square(3, 3));
        Points bowTie = Points.of(1, 1, 7, 7, 7, 1, 1, 4);
        assertRepaired(81 - 15, SQUARE, bowTie, Points.of(1.1, 2, 1.5, 2, 1.5, 3));
    }

    /** Tenths are not exact, so edges that retrace each other leave slivers. */
    @Test
    void everyRepairIsValidInput() {
        assertRepaired(
                0,
                Points.of(
                        1,
                        2,
                        2.4000000000000004,
                        1.7999999999999998,
                        1,
                        2,
                        2.6,
                        3.2,
                        0.20000000000000007,
                        1.4,
                        1.8000000000000003,
                        2.5999999999999996));
        var random = new Random(3);
        Supplier<Points> ring = () ->
                Points.of(random.ints(12, 0, 5).mapToDouble(i -> 0.1 * i + 0.2).toArray());
        for (int i = 0; i < 500; i++) {
            var polygon =
                    new Polygon(ring.get(), Stream.generate(ring).limit(i % 3).toList());
            for (Shape part : partsOf(PolygonValidity.repaired(polygon, FillRule.NONZERO, Budget.standard()))) {
                assertThat(filled((Polygon) part).area()).isCloseTo(part.area(), within(1e-12));
            }
        }
    }

    @Test
    void validationObeysTheDeadline() {
        var xy = new double[2 * 200_000];
        for (int i = 0; i < 200_000; i++) {
            Vec spike = Vec.atDegrees(360.0 * i / 200_000).times(i % 2 == 0 ? 1 : 1000);
            xy[2 * i] = spike.x();
            xy[2 * i + 1] = spike.y();
        }
        var spent = new Budget(new Limits(1, 1, 200_000, 1, 1, 1, Duration.ofMillis(50)), Resources.UNMETERED);
        assertThatThrownBy(() -> PolygonValidity.filledArea(new Polygon(Points.of(xy), List.of()), spent))
                .hasMessageContaining("hitbox.limits.work");
    }

    /** One ring may join several lobes at points, which JTS takes only as a multipolygon. */
    private static void assertMeetsAsItsPieces(Polygon polygon, Random random) {
        assertThat(polygon.holes()).isEmpty();
        Geometry pieces = GeometryFixer.fix(JtsShapes.toPolygon(polygon));
        assertThat(pieces.getNumGeometries()).as("%s", polygon).isGreaterThan(1);
        assertThat(pieces.getArea()).as("%s", polygon).isCloseTo(polygon.area(), within(1e-9));
        for (int i = 0; i < 100; i++) {
            Aabb box = Aabb.ofSize(
                    random.nextInt(9) / 2.0,
                    random.nextInt(9) / 2.0,
                    0.5 + random.nextInt(3) / 2.0,
                    0.5 + random.nextInt(3) / 2.0);
            Geometry other = JtsShapes.toPolygon(box);
            Contact contact = new NarrowPhase(Tolerance.ROUNDING, Budget.standard())
                    .contact(PreparedShape.of(polygon), PreparedShape.of(box), Touching.EXCLUDE);
            double shared = pieces.intersection(other).getArea();
            assertThat(contact.area()).as("%s %s", polygon, box).isCloseTo(shared, within(1e-9));
            assertThat(contact.collides()).as("%s %s", polygon, box).isEqualTo(shared > 1e-9);
            assertThat(contact.bInsideA()).as("%s %s", polygon, box).isEqualTo(pieces.covers(other));
            assertThat(contact.distance()).as("%s %s", polygon, box).isCloseTo(pieces.distance(other), within(1e-9));
        }
    }

    private static long turnsRound(Points ring, Vec point) {
        double angle = 0;
        for (int i = 0; i < ring.size(); i++) {
            Vec from = ring.get(i).minus(point);
            Vec to = ring.get((i + 1) % ring.size()).minus(point);
            angle += Math.atan2(from.cross(to), from.dot(to));
        }
        return Math.round(angle / (2 * Math.PI));
    }

    private static Points ring(Random random, int vertices, int side) {
        return Points.of(random.ints(2L * vertices, 0, side).asDoubleStream().toArray());
    }

    private static Points square(double corner, double side) {
        return Aabb.ofSize(corner, corner, side, side).vertices();
    }

    private static void assertRepaired(double area, Points first, Points... others) {
        Shape repaired =
                PolygonValidity.repaired(new Polygon(first, List.of(others)), FillRule.NONZERO, Budget.standard());
        assertThat(repaired.area()).isCloseTo(area, within(1e-9));
        assertThat(repaired.isEmpty()).isEqualTo(area == 0);
    }

    private static void assertArea(double area, int parts, Points ring) {
        for (int degrees = 0; degrees < 360; degrees += 7) {
            Points placed = Transform.of(degrees * 1000.1, -0.3, degrees).apply(ring);
            Shape shape = filled(new Polygon(placed, List.of()));
            assertThat(shape.area()).as("%s", placed).isCloseTo(area, within(1e-6));
            assertThat(partsOf(shape)).as("%s", placed).hasSize(parts);
        }
    }

    private static List<Shape> partsOf(Shape shape) {
        return shape instanceof Compound compound ? compound.parts() : List.of(shape);
    }

    private static boolean isKept(Polygon polygon) {
        try {
            return filled(polygon) == polygon;
        } catch (InvalidInputException e) {
            return false;
        }
    }

    private static Shape filled(Polygon polygon) {
        return PolygonValidity.filledArea(polygon, Budget.standard());
    }

    private static void assertInvalid(Points outer, List<Points> holes, String... words) {
        assertThatThrownBy(() -> filled(new Polygon(outer, holes))).hasMessageContainingAll(words);
    }
}
