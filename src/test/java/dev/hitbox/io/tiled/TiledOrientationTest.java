package dev.hitbox.io.tiled;

import static dev.hitbox.io.tiled.ImportedMap.LEDGE;
import static dev.hitbox.io.tiled.ImportedMap.assertNear;
import static dev.hitbox.io.tiled.ImportedMap.json;
import static dev.hitbox.io.tiled.ImportedMap.objects;
import static dev.hitbox.io.tiled.ImportedMap.row;
import static dev.hitbox.io.tiled.ImportedMap.tileset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Maps of 3 rows of 32 × 16 cells, in every orientation but the orthogonal one. */
class TiledOrientationTest {
    private static final String ISOMETRIC = "orientation='isometric'";
    private static final String OBLIQUE = "orientation='oblique' skewx='8' skewy='-4'";
    private static final String HEXAGONAL = "orientation='hexagonal' hexsidelength='8'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            orientation='isometric'                                   |  0 |  0 | 48 0 64 8 48 16 32 8
            orientation='isometric'                                   |  2 | -1 | 96 8 112 16 96 24 80 16
            orientation='oblique' skewx='8' skewy='-4'                |  1 |  2 | 48 28 80 24 88 40 56 44
            orientation='staggered'                                   |  1 |  1 | 64 8 80 16 64 24 48 16
            orientation='staggered' staggerindex='even'               |  0 | -1 | 16 -8 32 0 16 8 0 0
            orientation='staggered' staggeraxis='x'                   | -1 |  0 | -16 16 0 24 16 16 0 8
            orientation='hexagonal' hexsidelength='8'                 |  0 |  1 | 32 12 48 16 48 24 32 28 16 24 16 16
            orientation='hexagonal' hexsidelength='7'                 |  0 |  2 | 16 22 32 26 32 33 16 37 0 33 0 26
            orientation='hexagonal' hexsidelength='8' staggeraxis='x' |  1 |  0 | 20 16 32 24 40 24 52 16 40 8 32 8
            """)
    void aSolidTileIsItsCell(String attributes, int column, int row, String vertices) {
        String layer = "<layer name='ground'><data><chunk x='%d' y='%d' width='1' height='1'>%d</chunk></data></layer>"
                .formatted(column, row, 0xA0000002L);
        assertThat(only(attributes + " infinite='1'", tileset("", "<tileoffset x='5' y='5'/>") + layer))
                .isEqualTo(polygon(Stream.of(vertices.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            orientation='isometric'                                   | 49 | 11
            orientation='oblique' skewx='8' skewy='-4'                | 41 | -1
            orientation='staggered' staggerindex='even'               | 49 |  3
            orientation='hexagonal' hexsidelength='8' staggeraxis='x' | 21 | 11
            """)
    void collisionShapesLieOnTheUprightImage(String attributes, double x, double y) {
        assertThat(only(attributes, tileset("", LEDGE) + "<group offsetx='100'>" + row(0, 1) + "</group>"))
                .isEqualTo(Aabb.ofSize(100 + x, y, 4, 2));
    }

    /** The ledge's centre lies at (−5, −4) from the tile's. */
    @ParameterizedTest
    @CsvSource({"0x2, 60, -5, -4", "0x1, 120, -5, -4", "0x3, 180, -5, -4", "0xA, 60, 5, -4", "0x5, 120, -5, 4"})
    void aHexagonalTileIsFlippedThenTurnedAboutItsCentre(long flags, double degrees, double x, double y) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        long gid = flags << 28 | 1;
        for (String content : List.of(row(gid), objects("<object y='16' gid='" + gid + "'/>"))) {
            Shape ledge = only(HEXAGONAL, tileset("", LEDGE) + content);
            assertNear(ledge.bounds().center(), 8 + x * cos - y * sin, 8 + x * sin + y * cos);
        }
    }

    @Test
    void aStaggeredTileFlipsAsAnOrthogonalOneDoes() {
        assertThat(only("orientation='staggered'", tileset("", LEDGE) + row(0x20000001)))
                .isEqualTo(Aabb.ofSize(3, 1, 2, 4));
    }

    @Test
    void objectsAreProjectedThenTurnedOnTheScreen() {
        String box = "<object x='16' width='16' height='8' rotation='%d'/>";
        assertThat(only(ISOMETRIC, objects(box.formatted(0)))).isEqualTo(polygon(64, 8, 80, 16, 72, 20, 56, 12));
        assertThat(only(ISOMETRIC, objects(box.formatted(90)))).isEqualTo(polygon(64, 8, 56, 24, 52, 16, 60, 0));
        assertThat(only(OBLIQUE, objects(box.formatted(0)))).isEqualTo(polygon(16, -2, 32, -4, 36, 4, 20, 6));
        assertThat(only(HEXAGONAL, objects(box.formatted(0)))).isEqualTo(Aabb.ofSize(16, 0, 16, 8));
    }

    @Test
    void anIsometricCircleIsAnEllipse() {
        Bounds bounds = only(ISOMETRIC, objects("<object width='16' height='16'><ellipse/></object>"))
                .bounds();
        assertNear(bounds.center(), 48, 8);
        assertNear(new Vec(bounds.width(), bounds.height()), 16 * Math.sqrt(2), 8 * Math.sqrt(2));
    }

    @Test
    void aTileObjectStaysUprightAndOnAnIsometricMapIsCentred() {
        String object = objects("<object gid='2' x='16' y='16'/>");
        assertThat(only(ISOMETRIC, tileset("", "") + object)).isEqualTo(Aabb.ofSize(40, 0, 16, 16));
        assertThat(only(ISOMETRIC, tileset("objectalignment='bottomleft'", "") + object))
                .isEqualTo(Aabb.ofSize(48, 0, 16, 16));
        assertThat(only(OBLIQUE, tileset("", "") + object)).isEqualTo(Aabb.ofSize(24, -2, 16, 16));
    }

    @Test
    void anIsometricTilesetProjectsItsCollisionShapesOntoTheFootOfTheImage() {
        String tile = """
                <grid orientation='isometric' width='32' height='16'/><tile id='0'><image width='32' height='48'/>
                <objectgroup><object width='16' height='16'/></objectgroup></tile>""";
        assertThat(only(ISOMETRIC, tileset("", tile) + row(1))).isEqualTo(polygon(48, 0, 64, 8, 48, 16, 32, 8));
    }

    @Test
    void readsTheGridFromJson() {
        String map = json("""
                {'type':'map','orientation':'oblique','skewx':8,'tilewidth':32,'tileheight':16,
                'layers':[{'type':'objectgroup','objects':[{'x':1,'y':32,'point':true}]}]}""");
        assertThat(ImportedMap.read(map).shapes()).containsExactly(new Point(17, 32));
    }

    @ParameterizedTest
    @CsvSource({"staggeraxis, z", "staggerindex, 1", "hexsidelength, -2"})
    void refusesAGridThatTiledCannotWrite(String attribute, String value) {
        assertThatThrownBy(() -> only("orientation='hexagonal' " + attribute + "='" + value + "'", row(0)))
                .hasMessageContaining(attribute);
    }

    private static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    private static Shape only(String attributes, String content) {
        String map = "<map " + attributes + " height='3' tilewidth='32' tileheight='16'>" + content + "</map>";
        var options = ImportedMap.options("", content.contains("'ground'") ? "ground" : "", false);
        List<Shape> shapes = ImportedMap.read(options, Budget.standard(), map).shapes();
        assertThat(shapes).hasSize(1);
        return shapes.get(0);
    }
}
