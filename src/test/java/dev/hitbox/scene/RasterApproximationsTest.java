package dev.hitbox.scene;

import static dev.hitbox.scene.RasterApproximations.BOUNDARY;
import static dev.hitbox.scene.RasterApproximations.INSIDE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.Scenes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;

class RasterApproximationsTest {
    private static final int SIDE = 64;

    /** The probes are on a lattice of half cells, or just off it, and some lie beyond the bounds. */
    @ParameterizedTest
    @CsvSource({"1, 0", "0.1, 1e9", "1e-100, 0", "1e10, -1e12"})
    void aCellThatTellsAgreesWithJtsAndMostDo(double scale, double origin) {
        List<Shape> shapes = regions().stream()
                .map(shape -> RandomShapes.scaled(shape, scale).translated(new Vec(origin, origin)))
                .toList();
        RasterApproximations rasters = Scenes.shared(Scenes.of(shapes)).rasters();
        var random = new Random(1);
        var counts = new int[BOUNDARY + 1];
        for (int i = 0; i < shapes.size(); i++) {
            Bounds bounds = shapes.get(i).bounds();
            Geometry region = shapes.get(i).placedParts().stream()
                    .map(Jts::core)
                    .reduce(Geometry::union)
                    .orElseThrow();
            Geometry outline = region.getBoundary();
            double reach = Math.min(bounds.width(), bounds.height()) / SIDE / 129;
            for (int k = 0; k < 600; k++) {
                double x = bounds.minX() + bounds.width() * fraction(random);
                double y = bounds.minY() + bounds.height() * fraction(random);
                int kind = rasters.kindOf(rasters.cellAt(x, y, reach, i));
                counts[kind]++;
                if (kind != BOUNDARY) {
                    Geometry point = Jts.point(new Vec(x, y));
                    assertThat(outline.distance(point)).isGreaterThan(reach);
                    assertThat(kind == INSIDE).as("%s in %s", point, region).isEqualTo(region.intersects(point));
                }
            }
        }
        assertThat(counts[INSIDE]).isGreaterThan(counts[BOUNDARY]);
        assertThat(counts[0]).isGreaterThan(counts[BOUNDARY]);
    }

    @Test
    void aReachThatIsWideOrAShapeThatIsRoundOrFlatHasNoCell() {
        var box = Aabb.of(new Bounds(0, 0, 64, 64));
        List<Shape> shapes = List.of(
                Compound.of(List.of(box)),
                Compound.of(List.of(box, new Circle(64, 0, 1))),
                Compound.of(List.of(Aabb.of(new Bounds(0, 32, 64, 32)))));
        RasterApproximations rasters = Scenes.shared(Scenes.of(shapes)).rasters();

        assertThat(rasters.kindOf(rasters.cellAt(32, 32, 1e-9, 0))).isEqualTo(INSIDE);
        assertThat(rasters.kindOf(rasters.cellAt(32, 32, 0.1, 0))).isEqualTo(BOUNDARY);
        assertThat(rasters.kindOf(rasters.cellAt(32, 32, 1e-9, 1))).isEqualTo(BOUNDARY);
        assertThat(rasters.kindOf(rasters.cellAt(32, 32, 0, 2))).isEqualTo(BOUNDARY);
    }

    private static double fraction(Random random) {
        return (random.nextInt(-8, 2 * SIDE + 9) / 2.0 + random.nextInt(-1, 2) / 256.0) / SIDE;
    }

    /** Stars, holes and parts, and edges that run along the cells' sides and through their centres and corners. */
    private static List<Shape> regions() {
        var regions = new ArrayList<Shape>();
        for (int seed = 0; seed < 6; seed++) {
            var random = new RandomShapes(seed, seed % 2 == 0);
            regions.add(random.star(14 + seed, 5, 9));
            regions.add(Compound.of(List.of(random.polygon(), random.polygon().translated(new Vec(20, 3)))));
        }
        regions.add(new Polygon(
                Points.of(0, 0, 32, 0, 32, 16.5, 48.5, 16.5, 48.5, 0, 64, 0, 64, 64, 32, 32, 0, 64),
                List.of(Points.of(8, 8, 8, 24, 24.5, 24.5, 24, 8))));
        return regions;
    }
}
