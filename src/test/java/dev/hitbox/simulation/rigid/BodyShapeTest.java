package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.shape;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyShapeTest {
    /** The oracle counts the points of a fine grid that the narrow phase finds in the shape. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3, 4, 5, 6, 7, 8})
    void theCentroidAndInertiaAreThoseOfTheArea(int kind) {
        Shape shape = switch (kind) {
            case 7 ->
                new Polygon(Points.of(2, 4, 4, 4, 4, 6, 3, 5.5, 2, 6), List.of(Points.of(2.2, 4.2, 3, 4.4, 2.5, 5)));
            case 8 ->
                Compound.of(List.of(
                        Aabb.ofSize(2, 4, 1, 2),
                        Aabb.ofSize(2, 4, 1, 2),
                        new Capsule(2.5, 5, 3.6, 5.5, 0.3),
                        new Circle(3, 5, 0.5),
                        new Segment(2, 4, 4, 4)));
            default -> shape(kind, 3, 5, 1);
        };
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        PreparedShape prepared = PreparedShape.of(shape);
        List<Vec> inside = IntStream.range(0, 120 * 120)
                .mapToObj(i -> new Vec(2 + (i % 120 + 0.5) / 60, 4 + (Math.floorDiv(i, 120) + 0.5) / 60))
                .filter(point -> narrowPhase.contains(prepared, PreparedShape.of(new Point(point.x(), point.y()))))
                .toList();
        Vec mean = inside.stream().reduce(Vec.ZERO, Vec::plus).times(1.0 / inside.size());
        double spread = inside.stream()
                .map(point -> point.minus(mean))
                .mapToDouble(d -> d.dot(d))
                .average()
                .orElseThrow();
        BodyShape measured = BodyShape.of(shape, RigidScenes.OWNER, 0, 0, Budget.standard());
        assertThat(measured.centroid().minus(mean).length()).isLessThan(0.004);
        assertThat(measured.gyration()).isCloseTo(Math.sqrt(spread), withinPercentage(0.5));
    }

    /** The lens that two unit discs share, one radius apart, has the area 2π/3 − √3/2. */
    @Test
    void whatPartsShareCountsOnce() {
        double lens = 2 * Math.PI / 3 - Math.sqrt(3) / 2;
        double discs = 2 * Math.PI - lens;
        Shape shape = Compound.of(List.of(
                new Circle(-0.5, 0, 1), new Circle(0.5, 0, 1), Aabb.ofSize(-1, 9, 2, 2), Aabb.ofSize(-1, 9, 1, 2)));
        Vec centroid = BodyShape.centroidOf(shape, Budget.standard());
        assertThat(centroid.minus(new Vec(0, 4 * 10 / (4 + discs))).length()).isLessThan(1e-5);
    }

    @Test
    void thePiecesOfAStarCoverItExactlyOnce() {
        var random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int corners = 4 + 2 * random.nextInt(10);
            // Radii from a few values make many vertices share their x, or all but share it.
            List<Vec> ring = IntStream.range(0, corners)
                    .mapToObj(i -> Vec.atDegrees(360.0 * i / corners).times(2 + random.nextInt(3)))
                    .toList();
            var star = new Polygon(Points.of(ring), List.of(Points.of(-0.5, -0.5, 0.5, -0.5, 0, 0.5)));
            BodyShape measured = BodyShape.of(star, RigidScenes.OWNER, 0, 0, Budget.standard());
            List<Polygon> pieces = measured.pieces().pieces().stream()
                    .map(piece -> IntStream.range(0, piece.hull().size())
                            .mapToObj(
                                    i -> new Vec(piece.hull().x(i), piece.hull().y(i)).plus(measured.centroid()))
                            .toList())
                    .map(vertices -> new Polygon(Points.of(vertices), List.of()))
                    .toList();
            var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
            assertThat(pieces.stream().mapToDouble(Polygon::area).sum()).isCloseTo(star.area(), within(1e-9));
            assertThat(narrowPhase.intersectionArea(PreparedShape.of(star), PreparedShape.of(Compound.of(pieces))))
                    .isCloseTo(star.area(), within(1e-9));
        }
    }

    /** A vertical line crosses thousands of its edges. */
    @Test
    void theWorkOfCuttingASpikyBodyIsNearlyLinear() {
        int corners = 20_000;
        List<Vec> ring = IntStream.range(0, corners)
                .mapToObj(i -> Vec.atDegrees(360.0 * i / corners).times(i % 2 == 0 ? 1 : 9))
                .toList();
        Budget budget = Budget.standard();
        BodyShape star = BodyShape.of(new Polygon(Points.of(ring), List.of()), RigidScenes.OWNER, 0, 0, budget);
        assertThat(star.centroid().length()).isLessThan(1e-6);
        assertThat(star.pieces().pieces()).hasSizeLessThan(3 * corners);
        assertThat(budget.spent()).isLessThan(5000L * corners);
    }
}
