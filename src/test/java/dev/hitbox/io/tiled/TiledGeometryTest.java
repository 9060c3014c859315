package dev.hitbox.io.tiled;

import static dev.hitbox.io.tiled.ImportedMap.LEDGE;
import static dev.hitbox.io.tiled.ImportedMap.objects;
import static dev.hitbox.io.tiled.ImportedMap.row;
import static dev.hitbox.io.tiled.ImportedMap.tileset;
import static dev.hitbox.io.tiled.ImportedMap.tmx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TiledGeometryTest {
    @Test
    void objectsKeepTheirExactTypes() {
        ImportedMap map = ImportedMap.read(tmx(objects("""
                <object x='0.1' y='0.7' width='0.2' height='4'/>
                <object x='10' y='20' width='6' height='4' rotation='90'/>
                <object x='10' y='20' width='6' height='6' rotation='180'><ellipse/></object>
                <object x='10' y='20' width='4' height='10'><capsule/></object>
                <object x='10' y='20'><point/></object>
                <object x='10' y='20'/>
                <object x='10' y='20' rotation='-90'><polyline points='0,0 5,0'/></object>
                <object x='10' y='20'><polygon points='0,0 5,0 0,-3'/></object>""")));
        assertThat(map.shapes())
                .containsExactly(
                        Aabb.ofSize(0.1, 0.7, 0.2, 4),
                        Aabb.ofSize(6, 20, 4, 6),
                        new Circle(7, 17, 3),
                        new Capsule(12, 22, 12, 28, 2),
                        new Point(10, 20),
                        new Point(10, 20),
                        new Polyline(Points.of(10, 20, 10, 15)),
                        new Polygon(Points.of(10, 20, 15, 20, 10, 17), List.of()));
        assertThat(map.warnings()).isEmpty();
    }

    @Test
    void aRectangleTurnsAboutItsCorner() {
        var box = (Obb) only(objects("<object x='10' y='20' width='6' height='4' rotation='30'/>"));
        assertThat(List.of(box.width(), box.height(), box.angleDegrees())).containsExactly(6.0, 4.0, 30.0);
        ImportedMap.assertNear(box.vertices().get(0), 10, 20);
        ImportedMap.assertNear(box.vertices().get(1), 10 + 3 * Math.sqrt(3), 23);
    }

    @Test
    void whatHasNoExactTypeIsNamed() {
        ImportedMap map = ImportedMap.read(tmx("<imagelayer name='sky'/>" + objects("""
                <object id='1' width='8' height='4'><ellipse/></object>
                <object id='2'><polygon points='0,0 2,2 2,0 0,2'/></object>
                <object id='4'><polygon points='0,0 2,2'/></object>
                <object id='3' width='8' height='4'><text>Exit</text></object>""")));
        assertThat(map.shapes()).hasSize(3).endsWith(new Polyline(Points.of(0, 0, 2, 2, 0, 0)));
        assertThat(map.shapes().get(1).area()).isEqualTo(2);
        assertThat(map.shapes().get(0).bounds()).isEqualTo(new Bounds(0, 0, 8, 4));
        assertThat(map.shapes().get(0).area()).isCloseTo(8 * Math.PI, withinPercentage(0.2));
        assertThat(String.join("\n", map.warnings()))
                .matches("(?s).*image.*'sky'.*ellipse.*object 1.*crosses.*object 2.*line.*object 4.*Text.*object 3.*");
    }

    @ParameterizedTest
    @CsvSource({
        "0x0, 1, 3, 4, 2",
        "0x8, 11, 3, 4, 2",
        "0x4, 1, 11, 4, 2",
        "0xC, 11, 11, 4, 2",
        "0x1, 1, 3, 4, 2",
        "0x2, 3, 1, 2, 4",
        "0xA, 11, 1, 2, 4",
        "0x6, 3, 11, 2, 4",
        "0xE, 11, 11, 2, 4"
    })
    void aTileFlipsDiagonallyFirst(long flags, double x, double y, double width, double height) {
        assertThat(only(tileset("", LEDGE) + row(0, flags << 28 | 1))).isEqualTo(Aabb.ofSize(16 + x, y, width, height));
    }

    @ParameterizedTest
    @CsvSource({
        "unspecified, 0, -32",
        "topleft, 0, 0",
        "top, -24, 0",
        "topright, -48, 0",
        "left, 0, -16",
        "center, -24, -16",
        "right, -48, -16",
        "bottom, -24, -32",
        "bottomright, -48, -32"
    })
    void aTileObjectIsPlacedByItsAlignment(String alignment, double left, double top) {
        String tileset = tileset("objectalignment='" + alignment + "'", LEDGE);
        assertThat(only(tileset + objects("<object gid='1' width='48' height='32'/>")))
                .isEqualTo(Aabb.ofSize(left + 3, top + 6, 12, 4));
        assertThat(only(tileset + objects("<object gid='2' width='48' height='32'/>")))
                .isEqualTo(Aabb.ofSize(left, top, 48, 32));
    }

    @Test
    void aTileObjectIsFlippedThenTurnedThenOffset() {
        String object = "<object gid='2147483649' x='100' y='50' rotation='90'/>";
        assertThat(only(tileset("", LEDGE)
                        + "<group offsetx='1000'><group offsety='7'><objectgroup offsetx='1' visible='0'>" + object
                        + "</objectgroup></group></group>"))
                .isEqualTo(Aabb.ofSize(1112, 68, 2, 4));
    }

    @Test
    void largeTilesExtendUpAndRightUnlessFittedToTheGrid() {
        String tall = "<tileoffset x='2' y='-4'/><tile id='0'><image width='32' height='64'/></tile>";
        assertThat(solid(tileset("", tall) + row(1, 0x20000001)))
                .containsExactly(Aabb.ofSize(2, -52, 32, 64), Aabb.ofSize(18, -20, 64, 32));
        assertThat(solid(tileset("tilerendersize='grid'", tall) + row(1))).containsExactly(Aabb.ofSize(1, -1, 16, 16));
        assertThat(solid(tileset("tilerendersize='grid' fillmode='preserve-aspect-fit'", tall) + row(1)))
                .containsExactly(Aabb.ofSize(4.5, -1, 8, 16));
    }

    @Test
    void aTileMayBePartOfItsImage() {
        assertThat(solid(tileset("", "<tile id='0' x='9' width='8' height='4'><image width='32' height='64'/></tile>")
                        + row(1)))
                .containsExactly(Aabb.ofSize(0, 12, 8, 4));
    }

    @Test
    void stretchingATileMakesPolygonsOfTurnedAndRoundShapes() {
        String colliders = """
                <tile id='0'><objectgroup>
                <object width='4' height='2' rotation='45'/>
                <object width='4' height='10'><capsule/></object>
                <object width='10' height='4'><capsule/></object>
                <object width='4' height='8'><ellipse/></object>
                </objectgroup></tile>""";
        List<Shape> shapes = ImportedMap.read(
                        tmx(tileset("", colliders) + objects("<object gid='1' y='16' width='32' height='16'/>")))
                .shapes();
        assertThat(shapes.subList(0, 3)).hasOnlyElementsOfType(Polygon.class);
        assertThat(shapes.get(0).area()).isCloseTo(16, withinPercentage(1e-9));
        assertThat(shapes.subList(1, 3))
                .allSatisfy(shape -> assertThat(shape.area()).isCloseTo(2 * (24 + 4 * Math.PI), withinPercentage(0.1)))
                .extracting(Shape::bounds)
                .containsExactly(new Bounds(0, 0, 8, 10), new Bounds(0, 0, 20, 4));
        assertThat(shapes.get(3)).isEqualTo(new Circle(4, 4, 4));
    }

    private static Shape only(String content) {
        List<Shape> shapes = ImportedMap.read(tmx(content)).shapes();
        assertThat(shapes).hasSize(1);
        return shapes.get(0);
    }

    private static List<Shape> solid(String content) {
        return ImportedMap.read(ImportedMap.options("", "ground", false), Budget.standard(), tmx(content))
                .shapes();
    }
}
