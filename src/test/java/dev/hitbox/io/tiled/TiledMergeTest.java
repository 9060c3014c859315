package dev.hitbox.io.tiled;

import static dev.hitbox.io.tiled.ImportedMap.json;
import static dev.hitbox.io.tiled.ImportedMap.objects;
import static dev.hitbox.io.tiled.ImportedMap.row;
import static dev.hitbox.io.tiled.ImportedMap.tileset;
import static dev.hitbox.io.tiled.ImportedMap.tmx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.contains;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.io.Uploads;
import dev.hitbox.web.Service;
import io.restassured.response.Response;
import java.io.File;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

class TiledMergeTest {
    private static final GeometryFactory JTS = new GeometryFactory();

    /** Gid 1 has no collision shapes. Then come a ramp, a box that overhangs, and a ring that touches itself. */
    private static final String TILES = tileset("", """
            <tile id='1'><objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup></tile>
            <tile id='2'><objectgroup><object x='-3' y='4' width='24' height='6'/></objectgroup></tile>
            <tile id='3'><objectgroup><object><polygon points='0,0 8,0 4,8 12,8 8,0 16,0 16,16 0,16'/></object>
            </objectgroup></tile>""");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orientation='orthogonal'",
                "orientation='isometric'",
                "orientation='oblique' skewx='5' skewy='-3'",
                "orientation='staggered' staggeraxis='x'",
                "orientation='hexagonal' hexsidelength='7' staggerindex='even'"
            })
    void givesTheUnionAsValidPolygonsThatMeetAtMostInPoints(String attributes) {
        var random = new Random(attributes.hashCode());
        for (int kinds : new int[] {1, 4}) {
            LongSupplier gids =
                    () -> random.nextInt(5) < 2 ? 0 : (long) random.nextInt(16) << 28 | (1 + random.nextInt(kinds));
            String map = square(attributes, 18, gids);
            List<Shape> merged = read(map, true, Budget.standard()).shapes();
            Geometry actual =
                    JTS.buildGeometry(merged.stream().map(TiledMergeTest::jts).toList());
            assertThat(actual.isValid()).isTrue();
            assertThat(differenceArea(actual, union(read(map, false, Budget.standard()))))
                    .isLessThan(0.01);
            for (Shape shape : merged) {
                assertThat(PolygonValidity.filledArea((Polygon) shape, Budget.standard()))
                        .isEqualTo(shape);
                assertTurnsAtEveryVertex(shape.vertices());
                shape.holes().forEach(TiledMergeTest::assertTurnsAtEveryVertex);
            }
        }
    }

    /** Large enough for several levels of the cascade, with holes that touch each other and hold islands. */
    @ParameterizedTest
    @ValueSource(strings = {"orientation='orthogonal'", "orientation='isometric'"})
    void aMostlySolidLayerKeepsAllItsHoles(String attributes) {
        var random = new Random(7);
        String map = square(attributes, 40, () -> random.nextInt(10) < 7 ? 1 : 0);
        List<Shape> merged = read(map, true, Budget.standard()).shapes();
        Geometry actual =
                JTS.buildGeometry(merged.stream().map(TiledMergeTest::jts).toList());
        assertThat(merged).anyMatch(shape -> shape.holes().size() > 100);
        assertThat(actual.isValid()).isTrue();
        assertThat(differenceArea(actual, union(read(map, false, Budget.standard()))))
                .isZero();
    }

    @Test
    void aRoomIsOnePolygonWithAHoleAndItsTilesAreNotCounted() {
        String map = tmx(
                TILES
                        + "<layer name='ground' width='4' height='3' offsetx='0.1'><data>1,1,1,1, 1,0,0,1, 1,1,1,1</data></layer>");
        ImportedMap room = read(map, true, Uploads.budget(1000, 1));
        assertThat(room.shapes())
                .containsExactly(new Polygon(
                        Points.of(0.1, 0, 0.1, 48, 64.1, 48, 64.1, 0),
                        List.of(Points.of(16.1, 16, 48.1, 16, 48.1, 32, 16.1, 32))));
        assertThat(room.warnings()).isEmpty();
    }

    @Test
    void roundingLeavesNoGapsBetweenTiles() {
        String tile =
                "<tile id='0'><objectgroup><object x='0.1' width='0.2' height='8'/><object x='0.3' width='15.8' height='8'/></objectgroup></tile>";
        assertThat(read(tmx(tileset("", tile) + row(1, 1, 1, 1, 1, 1, 1)), true, Budget.standard())
                        .shapes())
                .extracting(Shape::vertexCount, Shape::bounds)
                .containsExactly(tuple(4, new Bounds(0.1, 0, 112.1, 8)));
    }

    @Test
    void curvesLinesObjectsAndOtherLayersStayApart() {
        String tile = """
                <tile id='0'><objectgroup><object width='16' height='8'><ellipse/></object>
                <object><polyline points='0,0 16,0'/></object><object width='16' height='16'/></objectgroup></tile>""";
        String map = tmx(tileset("", tile) + row(1, 2) + row(2) + objects("<object width='4' height='4'/>".repeat(2)));
        assertThat(read(map, true, Budget.standard()).shapes())
                .extracting(Shape::type, Shape::vertexCount)
                .containsExactly(
                        tuple(ShapeType.POLYGON, 64),
                        tuple(ShapeType.POLYLINE, 2),
                        tuple(ShapeType.POLYGON, 4),
                        tuple(ShapeType.POLYGON, 4),
                        tuple(ShapeType.AABB, 4),
                        tuple(ShapeType.AABB, 4));
    }

    @Test
    void aPolygonHasItsFirstTilesIdAndTheDataThatAllItsTilesShare() {
        String map =
                tmx(tileset("", "<tile id='0' type='ice'/><tile id='1' type='mud'/>") + row(1, 1, 0, 1, 2, 1, 0, 2));
        ImportedMap merged = read(map, true, Budget.standard());
        assertThat(merged.tagged())
                .extracting(shape -> shape.tags().id(), shape -> shape.tags().data())
                .containsExactly(
                        tuple("ground:0,0", json("{'class':'ice'}")),
                        tuple("ground:3,0", null),
                        tuple("ground:7,0", json("{'class':'mud'}")));
        assertThat(merged.warnings()).singleElement().asString().contains("without data", "'ground'");
    }

    @Test
    void aUnionPastTheVertexLimitComesInSeveralPolygons() {
        String map = square("orientation='hexagonal' hexsidelength='8'", 20, () -> 1);
        Budget budget = Uploads.budget(10_000, 1000);
        ImportedMap merged = read(map, true, budget);
        assertThat(merged.shapes())
                .hasSizeBetween(2, 8)
                .allMatch(shape -> shape.vertexCount() <= budget.limits().vertices());
        assertThat(differenceArea(union(merged), union(read(map, false, Budget.standard()))))
                .isZero();
        assertThat(merged.warnings()).singleElement().asString().contains("vertices");
    }

    @Test
    void aMergedLevelIsInputForAQuery() {
        Response level = Service.shared()
                .given()
                .multiPart("file", new File("examples/import/isometric.tmx"))
                .multiPart("merge", "true")
                .post("/v1/import");
        level.then().statusCode(200).body("shapes.points*.size()", contains(6));
        String shapes = level.asString().replaceFirst("}$", "");
        Response ray = Service.shared()
                .post("/v1/raycast", shapes + json(",'rays':[{'origin':[48,100],'direction':[0,-1]}]}"));
        assertThat(ray.jsonPath().getDouble("results[0].hits[0].distance")).isCloseTo(76, within(1e-9));
    }

    @Test
    void rampsThatSharePartOfADiagonalAreOnePolygonWhateverTheOffset() {
        var random = new Random(3);
        for (int i = 0; i < 100; i++) {
            String map = tmx(tileset("", """
                    <tile id='0'><objectgroup><object><polygon points='0,0 15,9 0,9'/></object>
                    <object><polygon points='5,3 20,12 20,3'/></object></objectgroup></tile>""")
                    + row(1).replace(
                                    "<layer",
                                    "<layer offsetx='" + random.nextDouble(99) + "' offsety='" + random.nextDouble(99)
                                            + "'"));
            assertThat(read(map, true, Budget.standard()).shapes())
                    .singleElement()
                    .satisfies(shape -> assertThat(shape.area()).isCloseTo(135, within(1e-4)));
        }
    }

    private static String square(String attributes, int size, LongSupplier gids) {
        String data = LongStream.generate(gids)
                .limit((long) size * size)
                .mapToObj(Long::toString)
                .collect(Collectors.joining(","));
        return "<map %s height='%d' tilewidth='16' tileheight='16'>%s<layer name='ground' width='%d' height='%d'><data>%s</data></layer></map>"
                .formatted(attributes, size, TILES, size, size, data);
    }

    private static ImportedMap read(String map, boolean merge, Budget budget) {
        return ImportedMap.read(ImportedMap.options("", "ground", merge), budget, map);
    }

    private static void assertTurnsAtEveryVertex(Points ring) {
        Coordinate[] closed = jts(ring).getCoordinates();
        assertThat(IntStream.range(0, ring.size()))
                .noneMatch(i -> org.locationtech.jts.algorithm.Orientation.index(
                                closed[i], closed[i + 1], closed[(i + 2) % ring.size()])
                        == 0);
    }

    private static double differenceArea(Geometry a, Geometry b) {
        return OverlayNGRobust.overlay(a, b, OverlayNG.SYMDIFFERENCE).getArea();
    }

    private static Geometry union(ImportedMap map) {
        return OverlayNGRobust.union(
                map.shapes().stream().map(shape -> jts(shape).buffer(0)).toList());
    }

    private static Geometry jts(Shape shape) {
        return JTS.createPolygon(
                jts(shape.vertices()),
                shape.holes().stream().map(TiledMergeTest::jts).toArray(LinearRing[]::new));
    }

    private static LinearRing jts(Points ring) {
        return JTS.createLinearRing(IntStream.rangeClosed(0, ring.size())
                .mapToObj(i -> new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size())))
                .toArray(Coordinate[]::new));
    }
}
