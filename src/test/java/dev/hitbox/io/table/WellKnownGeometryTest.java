package dev.hitbox.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.io.Reading;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

class WellKnownGeometryTest {
    private static final Polygon TRIANGLE = new Polygon(Points.of(0, 0, 4.5, 0, 0, 3), List.of());
    private static final String WKT = "POLYGON ((0 0, 4.5 0, 0 3, 0 0))";
    private static final String BOW_TIE = "\"POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))\"";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y,shape¶a,9,9,\"@\"",
                "Parcels¶¶type;outline¶Polygon;@",
                "id\tgeom¶a\tSRID=25832;polygon z((0 0 1,4.5 0 1,0 3 1,0 0 1))",
                "geom¶POLYGON((0 0 1,4.5 0 1,0 3 1))",
                "points¶\"@\"",
                "@",
                "7;@¶",
                "7,\"SRID=3857;@\"¶"
            })
    void theColumnIsFoundByItsCells(String text) {
        assertThat(Reading.of(text.replace("@", WKT)).shapes()).containsExactly(TRIANGLE);
    }

    @Test
    void theOptionChoosesAmongColumnsAndOverrulesOthers() {
        String text = "x,y,r,centre,outline¶0,0,1,POINT (1 1),\"" + WKT + "\"";
        assertThat(Reading.of(text, "geometryColumn=outline").shapes()).containsExactly(TRIANGLE);
        assertThat(Reading.of(text, "geometryColumn=").shapes()).containsExactly(new Circle(0, 0, 1));
        assertThat(Reading.of("x,y,name,hash¶1,2,Point (1),0101000000000000aa").shapes())
                .containsExactly(new Point(1, 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POINT Z (1 2 3)",
                "LINESTRING (0 0, 1 1)",
                "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))",
                "MULTIPOINT ((1 2), (3 4))",
                "GEOMETRYCOLLECTION (POINT (1 2), MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0))), LINESTRING EMPTY)",
                "POINT EMPTY"
            })
    void wkbReadsAsItsTextDoes(String wkt) throws ParseException {
        Geometry geometry = new WKTReader().read(wkt);
        geometry.setSRID(3857);
        Reading expected = Reading.of("g¶" + wkt);
        for (WKBWriter writer : List.of(new WKBWriter(), new WKBWriter(3, ByteOrderValues.LITTLE_ENDIAN, true))) {
            String hex = WKBWriter.toHex(writer.write(geometry));
            assertThat(Reading.of("g¶" + hex)).isEqualTo(expected);
            assertThat(Reading.of("\\x" + hex + "¶")).isEqualTo(expected);
        }
    }

    @Test
    void aCollectionIsACompoundAndNothingIsTheEmptyShape() {
        assertThat(Reading.of("g¶\"\"¶POLYGON EMPTY¶¶NULL¶GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (0 0, 1 1))")
                        .shapes())
                .containsExactly(
                        Compound.EMPTY,
                        Compound.EMPTY,
                        Compound.EMPTY,
                        Compound.of(List.of(new Point(1, 2), new Polyline(Points.of(0, 0, 1, 1)))));
    }

    @Test
    void anOutlineThatCrossesItselfIsRepairedUnlessTheCallerSaysOtherwise() {
        String text = "id,g¶a,POINT (1 1)¶b," + BOW_TIE;
        assertThat(Reading.of(text).shapes().get(1).area()).isEqualTo(2);
        assertThat(Reading.of(text).warnings()).singleElement().asString().contains("Repaired 1", "line 3");
        assertThat(Reading.of(text, "invalid=skip").shapes()).endsWith(Compound.EMPTY);
        assertThat(Reading.refusal(text, "invalid=error")).hasMessageContaining("line 3, column 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POINT (1 2) POINT (3 4)",
                "POLYGON ((0 0, 1 0, 0 1, 0 0)",
                "POINT (1 NaN)",
                "POINT (1 1e16)",
                "POINT (1,5 2,5)",
                "CIRCULARSTRING (0 0, 1 1, 2 0)",
                "0102000000FFFFFF7F0000000000000000",
                "nothing"
            })
    void aCellThatIsNoGeometryIsRefusedAtItsPlace(String cell) {
        assertThat(Reading.refusal("id;g¶a;POINT (0 0)¶b;" + cell))
                .hasMessageContainingAll("line 3, column 2", "WKT")
                .hasMessageNotContaining("line 1");
    }

    @Test
    void deepNestingIsRefusedBeforeItIsParsed() {
        for (String cell : List.of(
                "GEOMETRYCOLLECTION (".repeat(20_000) + "POINT (1 1)" + ")".repeat(20_000),
                "010700000001000000".repeat(20_000) + "010700000000000000")) {
            assertThat(Reading.refusal("g¶POINT (0 0)¶" + cell)).hasMessageContaining("line 3");
        }
    }

    @Test
    void aLongFileKeepsItsOrderAndSoDoItsFaults() {
        String rows =
                IntStream.range(0, 20_000).mapToObj(i -> "POINT (" + i + " 0)¶").collect(Collectors.joining());
        assertThat(Reading.of("g¶" + rows).shapes())
                .isEqualTo(IntStream.range(0, 20_000)
                        .mapToObj(i -> new Point(i, 0))
                        .toList());
        assertThat(Reading.refusal("g¶" + rows.replace("999 0)", "999)")).violations())
                .extracting(Violation::line)
                .isEqualTo(
                        IntStream.rangeClosed(1, 20).mapToObj(i -> 1000 * i + 1).toList());
    }
}
