package dev.hitbox.narrowphase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;

class PointInPolygonTest {
    @Test
    void pointsLevelWithVerticesOnEdgesAndInHolesAgreeWithJts() {
        var seen = EnumSet.noneOf(Relation.class);
        for (int seed = 0; seed < 40; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            Polygon polygon = switch (seed % 8) {
                case 1 -> random.star(200, 3, 9);
                case 3 -> random.star(3000, 3, 9);
                case 2 ->
                    new Polygon(Points.of(-4, -4, 4, -4, 4, 4, -4, 4), List.of(Points.of(-2, 0, 0, 2, 2, 0, 0, -2)));
                default -> random.polygon();
            };
            double tolerance = seed % 3 == 0 ? 0.3 : 1e-12;
            var narrowPhase = new NarrowPhase(Tolerance.of(tolerance), Budget.standard());
            PreparedShape prepared = PreparedShape.of(polygon);
            PreparedShape compound =
                    PreparedShape.of(Compound.of(List.of(polygon, polygon.translated(new Vec(100, 0)))));
            Geometry region = Jts.core(polygon);
            for (Vec at : probes(polygon, random)) {
                Relation expected = region.getBoundary().distance(Jts.point(at)) <= tolerance
                        ? Relation.TOUCHING
                        : region.contains(Jts.point(at)) ? Relation.OVERLAPPING : Relation.SEPARATE;
                PreparedShape point = PreparedShape.of(new Point(at.x(), at.y()));
                assertThat(narrowPhase.relation(point, prepared))
                        .as("%s in %s", at, polygon)
                        .isEqualTo(expected);
                assertThat(narrowPhase.relation(prepared, point)).isEqualTo(expected);
                assertThat(narrowPhase.relation(at.x(), at.y(), prepared)).isEqualTo(expected);
                assertThat(narrowPhase.relation(at.x(), at.y(), compound)).isEqualTo(expected);
                seen.add(expected);
            }
        }
        assertThat(seen).hasSize(3);
    }

    private static List<Vec> probes(Polygon polygon, RandomShapes random) {
        var probes = new ArrayList<Vec>();
        Points ring = polygon.vertices();
        for (int i = 0; i < 30; i++) {
            Vec vertex = ring.get(i % ring.size());
            Vec around = polygon.bounds().center().plus(random.offset(10));
            probes.addAll(List.of(
                    around,
                    vertex,
                    new Vec(around.x(), vertex.y()),
                    vertex.plus(ring.get((i + 1) % ring.size())).times(0.5)));
        }
        return probes;
    }
}
