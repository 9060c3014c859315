package dev.hitbox.io.geojson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeoJsonTest {
    private static final String POINT = "{'type':'Point','coordinates':[1,2]}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Point           | [1,2,3]                                           | POINT (1 2)
            MultiPoint      | [[1,2],[3,4]]                                     | MULTIPOINT (1 2, 3 4)
            LineString      | [[1,2,9,9],[3,4,9,9]]                             | LINESTRING (1 2, 3 4)
            MultiLineString | [[[1,2],[3,4]],[]]                                | MULTILINESTRING ((1 2, 3 4))
            Polygon         | [[[0,0],[9,0],[0,9],[0,0]],[[1,1],[2,1],[1,2]]]   | POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1))
            MultiPolygon    | [[[]],[[[0,0],[9,0],[0,9],[0,0]]]]                | MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0)))
            Polygon         | [[[0,0],[2,2],[2,0],[0,2],[0,0]]]                 | POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))
            Polygon         | [[[0,0]]]                                         | POLYGON EMPTY
            Polygon         | []                                                | POLYGON EMPTY
            """)
    void eachGeometryReadsAsItsWktDoesWithKeysInEitherOrder(String type, String coordinates, String wkt) {
        for (String form : new String[] {"{'type':'%s','coordinates':%s}", "{'coordinates':%2$s,'type':'%1$s'}"}) {
            assertThat(Reading.of(json(form.formatted(type, coordinates))).shapes())
                    .isEqualTo(Reading.of("g¶" + wkt).shapes());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'name':'a','crs':{'type':'name'},'features':[{'geometry':@,'type':'Feature'}],'type':'FeatureCollection'}",
                "{'properties':{'features':1},'geometry':@,'type':'Feature'}",
                "{'geometry':@,'properties':null,'bbox':[1,2,1,2],'type':'Feature'}",
                "[{'type':'Feature','properties':[],'geometry':@}]",
                "[@]"
            })
    void collectionsFeaturesAndListsAreRecognised(String text) {
        assertThat(Reading.of(json(text)).shapes()).containsExactly(new Point(1, 2));
    }

    @Test
    void aFeatureWithoutGeometryKeepsItsPlace() {
        String text = "{'features':[{'type':'Feature','geometry':null},{'type':'Feature'},{'geometry':"
                + "{'type':'GeometryCollection','geometries':[@,{'type':'GeometryCollection','geometries':[@]}]}}]}";
        assertThat(Reading.of(json(text)).shapes())
                .containsExactly(
                        Compound.EMPTY, Compound.EMPTY, Compound.of(List.of(new Point(1, 2), new Point(1, 2))));
    }

    @Test
    void propertiesAreDataAndGiveTags() {
        String properties = "{'Lot':'L1','floor':2.0,'use':'shop','conf':0.50,'more':{'a':[1]}}";
        String text = json("{'type':'Feature','id':7,'geometry':@,'properties':" + properties + "}");
        assertThat(Reading.withData(text, "").tags()).containsExactly(new Tags("7", null, null, json(properties), 0.5));
        assertThat(Reading.of(text, "idColumn=lot&layerColumn=use&groupColumn=floor,use&scoreColumn=floor")
                        .tags())
                .containsExactly(new Tags("L1", "shop", "2,shop", null, 2));
        assertThat(Reading.refusal(text, "idColumn=name"))
                .hasMessageContainingAll("idColumn", "'name'", "'Lot', 'floor'");
        assertThat(Reading.refusal(text, "layerColumn=more")).hasMessageContaining("/properties/more");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'Polygon','coordinates':[[0,0],[1,0],[0,1]]}         | /features/1/geometry:               | brackets
            {'type':'LineString','coordinates':[[0,0],[[1,0]]]}          | /features/1/geometry/coordinates/1: | brackets
            {'type':'LineString','coordinates':[[0,0],[1]]}              | /features/1/geometry/coordinates/1: | two numbers
            {'type':'Point','coordinates':[0,null]}                      | /features/1/geometry/coordinates/1: | a number
            {'type':'Poligon','coordinates':[]}                          | /features/1/geometry:               | 'Polygon'
            {'rings':[]}                                                 | /features/1/geometry:               | no type
            {'type':'Polygon','coordinates':[[[0,0],[2,2],[2,0],[0,2]]]} | /features/1:                        | invalid
            """)
    void aFaultNamesItsFeature(String geometry, String place, String mention) {
        String text = json("{'features':[{'geometry':@},{'geometry':" + geometry + "},{'geometry':@}]}");
        assertThat(Reading.refusal(text, "invalid=error").violations())
                .singleElement()
                .satisfies(
                        fault -> assertThat(fault.describe()).startsWith(place).contains(mention));
    }

    private static String json(String text) {
        return text.replace("@", POINT).replace('\'', '"');
    }
}
