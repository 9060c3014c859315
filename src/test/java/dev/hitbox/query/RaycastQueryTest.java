package dev.hitbox.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.query.RaycastQuery.Hit;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RaycastQueryTest {
    private static final double FAR = Double.POSITIVE_INFINITY;
    private static final Shape BOX = Aabb.ofSize(0, 0, 4, 4);
    private static final Shape U =
            new Polygon(Points.of(0, 0, 4, 0, 9, 0, 9, 9, 6, 9, 6, 3, 3, 3, 3, 9, 0, 9), List.of());

    private static List<Hit> cast(Scene scene, Vec origin, Vec direction, double limit, boolean all) {
        var query = new RaycastQuery(
                scene, List.of(new Ray(origin, direction, limit, Set.of(), null)), all, Tolerance.ROUNDING);
        return Answers.of(query, Budget.standard(), new Warnings()).get(0);
    }

    private static Optional<RayHit> cast(Shape shape, double x, double y, double dx, double dy, double limit) {
        return cast(Scenes.of(List.of(shape)), new Vec(x, y), new Vec(dx, dy), limit, false).stream()
                .map(Hit::where)
                .findAny();
    }

    private static void assertHit(Optional<RayHit> found, double distance, double normalX, double normalY) {
        RayHit hit = found.orElseThrow();
        assertThat(hit.distance()).isCloseTo(distance, within(1e-12));
        assertThat(hit.normal().minus(new Vec(normalX, normalY).unit()).length())
                .as("%s", hit)
                .isLessThan(1e-12);
        assertThat(hit.inside()).isFalse();
    }

    @Test
    void hitsAgreeWithJts() {
        for (int seed = 0; seed < 16 * Integer.getInteger("rounds", 1); seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            List<Shape> shapes = random.scene(30, 30);
            Scene scene = Scenes.of(shapes);
            for (int ray = 0; ray < 25; ray++) {
                Vec origin = random.offset(40);
                Vec direction = random.offset(6).plus(new Vec(0, ray % 2));
                if (!direction.isZero()) {
                    check(shapes, scene, origin, direction);
                }
            }
        }
    }

    private static void check(List<Shape> shapes, Scene scene, Vec origin, Vec direction) {
        List<Hit> hits = cast(scene, origin, direction, FAR, true);
        assertThat(hits)
                .isSortedAccordingTo(
                        Comparator.comparingDouble(hit -> hit.where().distance()));
        assertThat(cast(scene, origin, direction, FAR, false))
                .isEqualTo(hits.stream().limit(1).toList());
        for (int i = 0; i < shapes.size(); i++) {
            int index = i;
            Shape shape = shapes.get(i);
            Optional<RayHit> hit = hits.stream()
                    .filter(h -> h.index() == index)
                    .map(Hit::where)
                    .findAny();
            String what = shape + " from " + origin + " along " + direction + ": " + hit;
            double clear = hit.map(RayHit::distance).orElse(200.0) - 1e-4;
            if (clear > 0) {
                Vec from = origin.plus(direction.unit(), 1e-4);
                Vec to = origin.plus(direction.unit(), clear);
                assertThat(Jts.distance(shape, new Segment(from.x(), from.y(), to.x(), to.y())))
                        .as(what)
                        .isGreaterThan(1e-11);
            }
            hit.ifPresent(h -> {
                assertThat(h.inside())
                        .as(what)
                        .isEqualTo(shape.hasArea() && Jts.overlap(shape, new Point(origin.x(), origin.y())));
                assertThat(h.inside() ? 0 : Jts.distanceToOutline(shape, h.point()))
                        .as(what)
                        .isLessThan(1e-11);
                assertThat(h.normal().dot(direction)).as(what).isLessThan(1e-6);
            });
        }
    }

    @Test
    void aRayOnAnOutlineHitsUnlessItHeadsAway() {
        assertHit(cast(BOX, 0, 2, 1, 1, FAR), 0, -1, 0);
        assertHit(cast(BOX, 0, 0, 1, 0, FAR), 0, -1, 0);
        assertHit(cast(new Circle(0, 0, 5), 3, 4, -1, 0, FAR), 0, 3, 4);
        assertHit(cast(new Circle(0, 0, 5), 3, 4, 4, -3, FAR), 0, 3, 4);
        assertHit(cast(U, 3, 5, 1, 0, FAR), 3, -1, 0);
        assertThat(cast(BOX, 0, 0, -1, 0, FAR)).isEmpty();
        assertThat(cast(new Circle(0, 0, 5), 3, 4, 1, 0, FAR)).isEmpty();
        assertThat(cast(new Segment(0, 0, 4, 0), 2, 0, 1, 1, FAR)).isEmpty();
    }

    @Test
    void whereThereIsNoSingleNormalItIsTheRaysReverse() {
        assertHit(cast(BOX, -3, -4, 3, 4, FAR), 5, -3, -4);
        assertHit(cast(new Point(3, 4), 0, 0, 3, 4, FAR), 5, -3, -4);
        assertHit(cast(new Segment(2, 0, 5, 0), 0, 0, 1, 0, FAR), 2, -1, 0);
        assertHit(cast(new Segment(3, 4, 9, 4), 0, 0, 3, 4, FAR), 5, -3, -4);
        assertHit(cast(U, 1, -4, 3, 4, FAR), 5, 0, -1);
        assertHit(cast(new Segment(0, 4, 9, 4), 0, 0, 3, 4, FAR), 5, 0, -1);
        assertHit(cast(new Segment(0, 4, 9, 4), 0, 8, 3, -4, FAR), 5, 0, 1);
    }

    @Test
    void aSeamBetweenTilesHasTheNormalOfTheirSurface() {
        for (int degrees = 0; degrees < 360; degrees += 7) {
            Vec along = Vec.atDegrees(degrees);
            Vec up = along.left();
            Vec seam = new Vec(100.1, -7.3);
            List<Shape> boxes = new ArrayList<>();
            List<Shape> lines = new ArrayList<>();
            for (int side = -1; side <= 1; side += 2) {
                Vec center = seam.plus(along, side * 0.8).plus(up, -0.8);
                Vec end = seam.plus(along, side * 1.6);
                boxes.add(new Obb(center.x(), center.y(), 1.6, 1.6, degrees));
                lines.add(new Segment(seam.x(), seam.y(), end.x(), end.y()));
            }
            Vec direction = along.times(degrees % 5 - 2.5).minus(up);
            for (List<Shape> tiles : List.of(boxes, lines, List.of(boxes.get(0), lines.get(1)))) {
                assertThat(cast(Scenes.of(tiles), seam.plus(direction, -3), direction, FAR, true))
                        .hasSize(2)
                        .allSatisfy(hit -> assertHit(Optional.of(hit.where()), 3 * direction.length(), up.x(), up.y()));
            }
        }
    }

    @Test
    void theEndOfATiledFloorIsStillACorner() {
        Scene floor = Scenes.of(List.of(BOX, Aabb.ofSize(4, 0, 4, 4), Aabb.ofSize(8, -4, 4, 4)));
        assertThat(cast(floor, new Vec(-3, -4), new Vec(3, 4), FAR, false)
                        .get(0)
                        .where()
                        .normal())
                .isEqualTo(new Vec(-0.6, -0.8));
        assertThat(cast(floor, new Vec(5, -4), new Vec(3, 4), FAR, false)
                        .get(0)
                        .where()
                        .normal())
                .isEqualTo(new Vec(-0.6, -0.8));
    }

    @Test
    void grazesHitAndMaxDistanceIsInclusive() {
        assertHit(cast(new Circle(5, 0.1, 0.2), 0, 0.3, 1, 0, FAR), 5, 0, 1);
        assertHit(cast(Aabb.ofSize(0.1, 0, -0.2, 1), -0.4, 0.5, 1, 0, 0.3), 0.3, -1, 0);
        assertThat(cast(BOX, -2, 1, 1, 0, 1.999999)).isEmpty();
    }

    @Test
    void aWallThinnerThanTheToleranceIsHitUnlessTheRayHeadsAway() {
        var start = new Vec(-0.05, 0);
        List<Ray> rays =
                List.of(new Ray(start, Vec.X, 9, Set.of(), null), new Ray(start, Vec.X.negated(), 9, Set.of(), null));
        var query = new RaycastQuery(Scenes.of(List.of(Aabb.ofSize(0, -1, 0.1, 2))), rays, false, Tolerance.of(0.2));
        List<List<Hit>> hits = Answers.of(query, Budget.standard(), new Warnings());
        assertThat(hits.get(0)).extracting(hit -> hit.where().distance()).containsExactly(0.0);
        assertThat(hits.get(1)).isEmpty();
    }
}
