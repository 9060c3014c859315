package dev.hitbox.narrowphase.geodesic;

import static net.sf.geographiclib.Geodesic.WGS84;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Touching;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.sf.geographiclib.GeodesicData;
import net.sf.geographiclib.PolygonArea;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Properties of measuring on the Earth, with GeographicLib as the oracle. */
class GeodesicMeasureTest {
    private static final double[] SIZES = {1e-6, 1e-4, 1e-2, 0.2, 3, 30};

    private final Random random = new Random(26);
    private final GeodesicMeasure measure = new GeodesicMeasure(Tolerance.ROUNDING, Budget.standard());

    @Test
    void distancesAreGeodesicFromMillimetresToTheAntipodes() {
        for (int i = 0; i < 30_000; i++) {
            Vec a = i % 50 == 0 ? new Vec(between(-180, 180), 0) : place(90);
            double length = i % 3 == 0 ? 2e7 - Math.pow(10, between(1, 7)) : Math.pow(10, between(-3, 7.3));
            Vec b = travel(a, between(0, 360), length);
            double distance = Earth.distance(a, b);
            double expected = geodesic(a, b);
            assertThat(distance).isCloseTo(expected, within(1e-8 + expected * (expected < 1.2e7 ? 1e-5 : 9e-4)));
            Bounds box =
                    Bounds.between(b, new Vec(b.x() + i % 2 * between(0, 20), i % 2 == 0 ? b.y() : between(-90, 90)));
            assertThat(TraversalMetric.onEarth(Bounds.at(a)).to(box.minX(), box.minY(), box.maxX(), box.maxY()))
                    .isLessThanOrEqualTo(distance + 1e-8);
            Bounds reach = Earth.grown(Bounds.at(a), distance).grown(1e-12);
            assertThat(List.of(-360, 0, 360)).anyMatch(turn -> reach.contains(Bounds.at(b.plus(Vec.X, turn))));
        }
    }

    @Test
    void theGapBetweenEdgesIsTheLeastBetweenTheirPoints() {
        for (int i = 0; i < 120; i++) {
            double size = SIZES[i % SIZES.length];
            Vec near = place(85 - 2 * size);
            Vec other = i % 4 == 0 ? place(85 - size) : Earth.wrapped(scattered(near, size));
            Segment a = segment(near, size);
            Segment b = i % 5 == 0 ? (Segment) a.translated(new Vec(0, size * 1e-3)) : segment(other, size);
            if (measure.relation(of(a), of(b)) == Relation.SEPARATE) {
                double expected = least(s -> least(t -> geodesic(along(a, s), along(b, t))));
                ClosestPoints found = measure.closestPoints(of(a), of(b));
                assertNear(found.distance(), expected);
                assertNear(geodesic(found.pointA(), found.pointB()), expected);
                assertThat(measure.distance(of(a), of(b), 1.01 * expected)).isEqualTo(found.distance());
            }
        }
    }

    @Test
    void sharedAreasAreThoseOfTheOverlayOnTheEllipsoid() {
        for (int i = 0; i < 120; i++) {
            double size = SIZES[i % SIZES.length];
            var centre = new Vec(between(-130, 130), between(-1, 1) * (85 - 1.3 * size));
            Polygon a = star(centre, size);
            Polygon b = star(scattered(centre, 0.3 * size), size);
            double expected = area(jts(a).intersection(jts(b)), size);
            Contact contact = contact(a, b);
            // GeographicLib's own areas are good to 0.1 m² only.
            if (size >= 1e-2) {
                assertThat(contact.area()).isCloseTo(expected, within(2e-4 * expected));
                double iou = expected / (area(jts(a), size) + area(jts(b), size) - expected);
                assertThat(contact.iou()).isCloseTo(iou, within(3e-4 * iou));
            } else {
                double square = geodesic(centre, centre.plus(Vec.X, size))
                        * geodesic(centre, centre.plus(Vec.X.left(), size))
                        / (size * size);
                double planar = jts(a).intersection(jts(b)).getArea() * square;
                assertThat(contact.area()).isCloseTo(planar, within(2e-4 * planar));
            }
            assertThat(contact(a, a).iou()).isEqualTo(1);
        }
    }

    @Test
    void districtsThatShareABorderOnlyTouchHoweverItIsDivided() {
        var west = new Polygon(Points.of(0, 60, 8, 60, 24, 76, 0, 76), List.of());
        var east = new Polygon(Points.of(8, 60, 40, 60, 40, 76, 24, 76, 20, 72, 9, 61), List.of());
        Contact contact = contact(west, east);
        assertThat(contact.relation()).isEqualTo(Relation.TOUCHING);
        assertThat(List.of(contact.area(), contact.distance(), contact.depth())).containsOnly(0.0);
        assertThat(contact(Aabb.ofSize(170, 0, 10, 5), Aabb.ofSize(-180, 2, 10, 5))
                        .relation())
                .isEqualTo(Relation.TOUCHING);
        assertThat(contact(new Point(10, 90), new Point(-70, 90)).relation()).isEqualTo(Relation.TOUCHING);
    }

    @Test
    void aRadiusIsInMetresOnEitherSideOfTheAntimeridian() {
        for (int i = 0; i < 300; i++) {
            Vec centre = i % 2 == 0 ? place(80) : new Vec(180 - between(0, 1e-3), between(-80, 80));
            double radius = Math.pow(10, between(0, 6));
            var fence = new Circle(centre.x(), centre.y(), radius);
            double azimuth = between(0, 360);
            Vec inside = travel(centre, azimuth, 0.9 * radius);
            Vec outside = travel(centre, azimuth, 1.1 * radius);
            Contact in = contact(fence, new Point(inside.x(), inside.y()));
            assertThat(in.collides() && in.bInsideA()).isTrue();
            assertNear(in.depth(), 0.1 * radius);
            Contact out = contact(fence, new Point(outside.x(), outside.y()));
            assertNear(out.distance(), 0.1 * radius);
            assertNear(geodesic(centre, out.pointA()), radius);
            assertThat(out.normal().minus(Vec.atDegrees(90 - azimuth)).length()).isLessThan(1e-3);
        }
    }

    @Test
    void roundShapesHaveTheirAreasAndMayLieInTwoPartsOfACountry() {
        var fence = new Circle(179.999, -17, 5000);
        double disc = Math.PI * 5000 * 5000;
        Shape halves = Compound.of(List.of(Aabb.ofSize(179, -18, 1, 2), Aabb.ofSize(-180, -18, 1, 2)));
        assertThat(contact(fence, halves).area()).isCloseTo(disc, within(2e-4 * disc));
        assertThat(contact(fence, halves).aInsideB()).isTrue();
        assertThat(contact(fence, Aabb.ofSize(179, -18, 1, 2)).aInsideB()).isFalse();
        Vec next = travel(fence.anchor(), 80, 5000);
        double lens = disc * (2.0 / 3 - Math.sqrt(3) / 2 / Math.PI);
        assertThat(contact(fence, new Circle(next.x(), next.y(), 5000)).area()).isCloseTo(lens, within(3e-4 * lens));
        double road = 2 * 50 * geodesic(new Vec(10, 70), new Vec(10.02, 70.01)) + Math.PI * 50 * 50;
        assertThat(measure.area(of(new Capsule(10, 70, 10.02, 70.01, 50)))).isCloseTo(road, within(3e-4 * road));
    }

    @Test
    void thinOverlapsOfCirclesHaveTheAreaOfTheirLens() {
        for (double depth = 20; depth > 0.004; depth /= 2) {
            Vec centre = place(80);
            Vec next = travel(centre, between(0, 360), 400 - depth);
            double angle = 2 * Math.acos(1 - depth / 400);
            double lens = 200 * 200 * (angle - Math.sin(angle));

            assertThat(contact(new Circle(centre.x(), centre.y(), 200), new Circle(next.x(), next.y(), 200))
                            .area())
                    .isCloseTo(lens, within(1e-3 * lens));
        }
    }

    @Test
    void aCircleIsPushedOffTheTipOfAConcavePolygonByItsGeodesicDepth() {
        for (int i = 0; i < 40; i++) {
            var centre = new Vec(between(-170, 170), between(-80, 80));
            double radius = Math.pow(10, between(2, 4.5));
            double azimuth = between(0, 360);
            List<Vec> arrow = List.of(
                    travel(centre, azimuth, 0.999 * radius),
                    travel(centre, azimuth + 20, 3 * radius),
                    travel(centre, azimuth, 2 * radius),
                    travel(centre, azimuth - 20, 3 * radius));

            Contact contact =
                    contact(new Circle(centre.x(), centre.y(), radius), new Polygon(Points.of(arrow), List.of()));

            assertThat(contact.depth()).isCloseTo(radius / 1000, within(Math.max(1e-3, radius / 1e6)));
        }
    }

    @Test
    void pointsAndFencesInsideADetailedPolygonCostFewOfItsEdges() {
        List<Vec> ring = IntStream.range(0, 5000)
                .mapToObj(k -> new Vec(20, 60).plus(Vec.atDegrees(0.072 * k)))
                .toList();
        PreparedShape district = of(new Polygon(Points.of(ring), List.of()));
        var wide = new GeodesicMeasure(Tolerance.of(10), Budget.standard());

        assertThat(wide.relation(of(new Point(20.9999, 60)), district)).isEqualTo(Relation.TOUCHING);
        long prepared = wide.budget().spent();
        assertThat(wide.relation(district, of(new Point(20.9997, 60)))).isEqualTo(Relation.OVERLAPPING);
        assertThat(wide.relation(of(new Circle(20.5, 60, 50)), district)).isEqualTo(Relation.OVERLAPPING);
        assertThat(wide.budget().spent() - prepared).isLessThan(5000);
    }

    @Test
    void depthAndToleranceAreInMetres() {
        var a = Aabb.ofSize(20, 60, 0.01, 0.01);
        var b = Aabb.ofSize(20.009, 60, 0.01, 0.01);
        double depth = geodesic(new Vec(20.009, 60.005), new Vec(20.01, 60.005));
        assertNear(contact(a, b).depth(), depth);
        assertNear(contact(a, b).boundsOverlap().x(), depth);
        for (Shape other : List.of(b, b.translated(new Vec(0.002, 0)))) {
            var wide = new GeodesicMeasure(Tolerance.of(1.01 * depth), Budget.standard());
            var narrow = new GeodesicMeasure(Tolerance.of(0.99 * depth), Budget.standard());
            assertThat(wide.relation(of(a), of(other))).isEqualTo(Relation.TOUCHING);
            assertThat(narrow.relation(of(a), of(other))).isNotEqualTo(Relation.TOUCHING);
        }
    }

    private static void assertNear(double actual, double expected) {
        assertThat(actual).isCloseTo(expected, within(Math.max(1e-4, 3e-4 * expected)));
    }

    private Contact contact(Shape a, Shape b) {
        return measure.contact(of(a), of(b), Touching.AUTO);
    }

    private static PreparedShape of(Shape shape) {
        return PreparedShape.of(shape);
    }

    private double between(double low, double high) {
        return low + (high - low) * random.nextDouble();
    }

    /** A third of them are on the antimeridian. */
    private Vec place(double latitude) {
        return new Vec(random.nextInt(3) == 0 ? 180 : between(-180, 180), between(-latitude, latitude));
    }

    private Vec scattered(Vec centre, double size) {
        return centre.plus(new Vec(between(-1, 1), between(-1, 1)), size);
    }

    private Segment segment(Vec start, double size) {
        Vec end = scattered(start, size);
        return new Segment(start.x(), start.y(), Math.max(-180, Math.min(180, end.x())), end.y());
    }

    private Polygon star(Vec centre, double size) {
        List<Vec> ring = IntStream.range(0, 7)
                .mapToObj(k -> centre.plus(Vec.atDegrees(360.0 * k / 7), size * between(0.5, 1)))
                .toList();
        return new Polygon(Points.of(ring), List.of());
    }

    private static Vec along(Segment edge, double fraction) {
        return edge.anchor().plus(edge.vertices().get(1).minus(edge.anchor()), fraction);
    }

    /** The least value on [0, 1], by ever finer grids about the best sample. */
    private static double least(DoubleUnaryOperator f) {
        double best = 0;
        double value = f.applyAsDouble(0);
        for (double step = 0.125, reach = 8; step > 1e-6; step /= 2, reach = 1) {
            double centre = best;
            for (double k = -reach; k <= reach; k++) {
                double at = centre + k * step;
                double there = k == 0 || at < 0 || at > 1 ? value : f.applyAsDouble(at);
                best = there < value ? at : best;
                value = Math.min(value, there);
            }
        }
        return value;
    }

    private static double geodesic(Vec a, Vec b) {
        return WGS84.Inverse(a.y(), a.x(), b.y(), b.x()).s12;
    }

    private static Vec travel(Vec from, double azimuth, double length) {
        GeodesicData line = WGS84.Direct(from.y(), from.x(), azimuth, length);
        return new Vec(line.lon2, line.lat2);
    }

    private static Geometry jts(Polygon polygon) {
        Points ring = polygon.vertices();
        var coordinates = new Coordinate[ring.size() + 1];
        Arrays.setAll(coordinates, i -> new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size())));
        return new GeometryFactory().createPolygon(coordinates);
    }

    /** Of rings that are cut so finely that their geodesic sides follow the straight ones. */
    private static double area(Geometry polygons, double size) {
        double sum = 0;
        for (int k = 0; k < polygons.getNumGeometries(); k++) {
            Coordinate[] ring = polygons.getGeometryN(k).getCoordinates();
            var area = new PolygonArea(WGS84, false);
            int steps = size > 1 ? 200 : 8;
            for (int i = 0; i < steps * (ring.length - 1); i++) {
                Coordinate from = ring[i / steps];
                Coordinate to = ring[i / steps + 1];
                double t = (double) (i % steps) / steps;
                area.AddPoint(from.y + t * (to.y - from.y), from.x + t * (to.x - from.x));
            }
            sum += Math.abs(area.Compute(false, true).area);
        }
        return sum;
    }
}
