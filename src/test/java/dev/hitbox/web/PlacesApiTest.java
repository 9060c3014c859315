package dev.hitbox.web;

import static net.sf.geographiclib.Geodesic.WGS84;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.stringContainsInOrder;

import io.restassured.response.ValidatableResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Longitude and latitude, as a caller meets them. */
class PlacesApiTest {
    private static final String POINT = "{'type':'point','x':%s,'y':%s}";
    private static final String FEATURES =
            "{'type':'FeatureCollection',%s'features':[{'type':'Feature','properties':{},"
                    + "'geometry':{'type':'LineString','coordinates':%s}}]}";

    private static ValidatableResponse post(String route, String body) {
        return Service.shared().post("/v1/" + route, body.replace('\'', '"')).then();
    }

    private static JsonNode answer(String route, String body) {
        return JsonMapper.shared()
                .readTree(post(route, body).statusCode(200).extract().asString());
    }

    /** Of every type, about a place. */
    private static List<String> shapes(double lon, double lat, double spread, int count, Random random) {
        var shapes = new ArrayList<String>();
        for (int i = 0; i < count; i++) {
            double size = spread * random.nextDouble() / 4;
            double x = Math.min(180 - size, Math.IEEEremainder(lon + spread * (2 * random.nextDouble() - 1), 360));
            double y = lat + spread * (random.nextDouble() - 0.5) * (spread > 90 ? 0.4 : 1);
            shapes.add(
                    switch (i % 5) {
                        case 0 -> POINT.formatted(x, y);
                        case 1 -> "{'type':'circle','x':%s,'y':%s,'radius':%s}".formatted(x, y, 3e4 * size);
                        case 2 -> "{'type':'aabb','x':%s,'y':%s,'width':%s,'height':%s}".formatted(x, y, size, size);
                        case 3 -> "{'type':'polyline','points':[[%s,%s],[%s,%s]]}".formatted(x, y, x + size, y - size);
                        default ->
                            "{'type':'compound','parts':[%s,{'type':'circle','x':%s,'y':%s,'radius':%s}]}"
                                    .formatted(POINT.formatted(x + size, y), x, y, 1e4 * size);
                    });
        }
        return shapes;
    }

    /** The contact of every shape with every other, row by row. */
    private static JsonNode contacts(List<String> first, List<String> second) {
        List<String> pairs = first.stream()
                .flatMap(a -> second.stream().map(b -> "{'a':" + a + ",'b':" + b + "}"))
                .toList();
        return answer("overlap/batch?coordinates=lonlat", "{'pairs':" + pairs + "}")
                .get("results");
    }

    @ParameterizedTest
    @CsvSource({"180, -17, 0.01, 300", "10, 83, 3, 30000", "-179, 60, 2, 40000", "0, 0, 180, 3000000"})
    void theIndexedSearchesFindWhatMeasuringEveryPairDoes(double lon, double lat, double spread, double clearance) {
        int count = 25;
        List<String> shapes = shapes(lon, lat, spread, count, new Random(26));
        JsonNode all = contacts(shapes, shapes);
        List<Integer> near = IntStream.range(0, count * count)
                .filter(k -> all.get(k).get("distance").doubleValue() < clearance)
                .boxed()
                .toList();
        String route = "pairs?coordinates=lonlat&fields=relation&clearance=" + clearance;
        assertThat(positions(answer(route, "{'shapes':" + shapes + ",'against':" + shapes + "}"), count))
                .hasSizeGreaterThan(2 * count)
                .isEqualTo(near);
        assertThat(positions(answer(route, shapes.toString()), count))
                .isEqualTo(near.stream().filter(k -> k / count < k % count).toList());

        List<String> queries =
                shapes.stream().map(shape -> "{'k':4,'shape':" + shape + "}").toList();
        JsonNode results = answer("nearest?coordinates=lonlat", "{'shapes':" + shapes + ",'queries':" + queries + "}")
                .get("results");
        for (int a = 0; a < count; a++) {
            int row = a * count;
            assertThat(results.get(a)
                            .get("hits")
                            .valueStream()
                            .map(hit -> hit.get("index").intValue()))
                    .containsExactlyElementsOf(IntStream.range(0, count)
                            .boxed()
                            .sorted(Comparator.comparingDouble(
                                    b -> all.get(row + b).get("distance").doubleValue()))
                            .limit(4)
                            .toList());
        }
    }

    private static List<Integer> positions(JsonNode answer, int count) {
        return answer.get("pairs")
                .valueStream()
                .map(pair -> pair.get("a").intValue() * count + pair.get("b").intValue())
                .toList();
    }

    @Test
    void iouIsOfAreasOnTheEarth() {
        // The southern half of the box has 67% of its area.
        String boxes = "[{'type':'aabb','x':0,'y':40,'width':9,'height':40},"
                + "{'type':'aabb','x':0,'y':40,'width':9,'height':20},"
                + "{'type':'circle','x':179.9999,'y':0,'radius':900},{'type':'circle','x':-179.9999,'y':0,'radius':900}]";
        post("suppress?coordinates=lonlat&minIou=0.6", boxes).body("kept", contains(0, 2));
        post("pairs?coordinates=lonlat&minIou=0.6", boxes).body("pairs.b", contains(1, 3));
    }

    @ParameterizedTest
    @CsvSource({"19.7, 60.3, 5000", "179.99, -40, 20000", "-30, 82, 240000", "100, 0, 240000"})
    void aShipPassesABuoyWhenTheGeodesicSaysSo(double lon, double lat, double reach) {
        GeodesicData far = WGS84.Direct(lat, lon, 225, 2 * reach);
        double east = 0.1 / Math.cos(Math.toRadians(lat));
        // The ship heads east, and its bow is 200 m ahead of its place. The second only widens the region.
        String request = "{'obstacles':[" + POINT.formatted(lon, lat) + "," + POINT.formatted(-100, 5) + "],'movers':["
                + "{'shape':{'type':'aabb','x':-100,'y':-5,'width':300,'height':10},'path':"
                + "[{'time':0,'x':%s,'y':%s},{'time':2,'x':%s,'y':%s}]},"
                        .formatted(lon - east, lat, Math.IEEEremainder(lon + east, 360), lat)
                + "{'shape':" + POINT.formatted(0, 0)
                + ",'path':[{'time':0,'x':%s,'y':%s}]}]}".formatted(far.lon2, far.lat2);
        JsonNode conflicts = answer("paths?coordinates=lonlat&clearance=300&idle=absent", request)
                .get("conflicts");
        assertThat(conflicts).hasSize(1);
        JsonNode conflict = conflicts.get(0);
        double before = lon + east * (conflict.get("start").doubleValue() - 1);
        double after = lon + east * (conflict.get("end").doubleValue() - 1);
        assertThat(WGS84.Inverse(lat, before, lat, lon).s12).isCloseTo(500, within(0.4));
        assertThat(WGS84.Inverse(lat, after, lat, lon).s12).isCloseTo(400, within(0.4));
        JsonNode bow = conflict.get("point");
        assertThat(WGS84.Inverse(bow.get("y").doubleValue(), bow.get("x").doubleValue(), lat, lon).s12)
                .isCloseTo(300, within(0.3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pairs   | [{'type':'point','x':35.7,'y':139.7}]                         | /shapes/0 | latitude 139.7
            pairs   | [{'type':'point','x':0,'y':0},{'type':'point','x':181,'y':0}] | /shapes/1 | longitude 181
            pairs   | [{'type':'polyline','points':[[175,0],[-175,0]]}]             | /shapes/0 | antimeridian
            pairs   | [{'type':'obb','centerX':0,'centerY':0,'width':1,'height':1,'angleDegrees':5}] | /shapes/0 | obb
            overlap | {'a':{'type':'point','x':0,'y':0},'b':{'type':'point','x':0,'y':91}} | /b | latitude
            nearest | {'shapes':[],'queries':[{'shape':{'type':'point','x':0,'y':91}}]} | /queries/0 | latitude
            raycast | {'shapes':[],'rays':[]}                                       | /coordinates | coordinates=planar
            simulation/step | {'bodies':[],'dt':1}                                  | /coordinates | coordinates=planar
            paths   | {'movers':[{'shape':{'type':'point','x':0,'y':0},'path':[{'time':0,'x':0,'y':91}]}]} | /movers/0/path/0 | latitude
            paths   | {'movers':[{'shape':{'type':'point','x':0,'y':0},'path':[{'time':0,'x':0,'y':0},{'time':1,'x':9,'y':0}]}]} | /movers | 500 km
            paths   | {'movers':[{'shape':{'type':'point','x':0,'y':0},'path':[{'time':0,'x':0,'y':0},{'time':1,'x':180,'y':0}]}]} | /movers | 500 km
            """)
    void whatHasNoMeaningOnTheEarthIsRefusedAtItsPlace(String route, String body, String pointer, String cause) {
        post(route + "?coordinates=lonlat", body)
                .statusCode(400)
                .body("errors.pointer", contains(pointer))
                .body("detail", containsString(cause));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            clearance=50    | [[19.7,60.3],[19.8,60.3]] |             | 400
            tolerance=1     | [[19.7,60.3],[19.8,60.3]] |             | 400
            fields=area     | [[19.7,60.3],[19.8,60.3]] |             | 400
            fields=iou      | [[19.7,60.3],[19.8,60.3]] |             | 200
            fields=iou      | [[179,60.3],[-179,60.3]]  |             | 400
            fields=iou      | [[180,60.3],[-180,60.3]]  |             | 200
            clearance=50    | [[19.7,60.3],[19.8,600]]  |             | 200
            clearance=50    | [[19.7,60.3],[19.8,60.3]] | EPSG::27700 | 200
            clearance=50    | [[19.7,60.3],[19.8,60.3]] | EPSG::4258  | 400
            minArea=1       | [[19.7,60.3],[19.8,60.3]] | OGC:1.3:CRS84 | 400
            """)
    void geoJsonMustSayWhatItsLengthsAre(String options, String line, String system, int status) {
        String crs =
                system == null ? "" : "'crs':{'type':'name','properties':{'name':'urn:ogc:def:crs:" + system + "'}},";
        ValidatableResponse response = post("pairs?" + options, FEATURES.formatted(crs, line));
        response.statusCode(status);
        if (status == 400) {
            response.body("detail", stringContainsInOrder("coordinates=lonlat", "coordinates=planar"));
            post("pairs?coordinates=planar&" + options, FEATURES.formatted(crs, line))
                    .statusCode(200);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clearance=9 | lng,latitude;19,60;20,60                            | 400
            detail=pairs | lon,lat,radius;19,60,5;20,60,5                     | 400
            detail=pairs | lon,lat;19,60;20,60                                | 200
            clearance=9 | x,y;19.77808,60.33379;19.79042,60.344               | 400
            clearance=9 | x,y;50,50;52,51.5                                   | 200
            clearance=9 | x,y;0.77808,0.33379;0.79042,0.34412                 | 200
            clearance=9 | x,y;3.77808,6.33379;19.79042,40.34412               | 200
            """)
    void aTableMustSaySoOnlyIfItLooksLikePlaces(String options, String rows, int status) {
        post("pairs?" + options, rows.replace(';', '\n')).statusCode(status);
    }

    @ParameterizedTest
    @CsvSource({"4326, 200", "3857, 400"})
    void twoDeclaredSystemsMustAgree(int other, int status) {
        String crs = "'crs':{'type':'name','properties':{'name':'urn:ogc:def:crs:OGC:1.3:CRS84'}},";
        Service.shared()
                .given()
                .multiPart("shapes", "a.geojson", bytes(FEATURES.formatted(crs, "[[1,1],[2,2]]")))
                .multiPart("against", "b.wkt", bytes("SRID=" + other + ";POINT(1 1)\n"))
                .post("/v1/pairs?coordinates=planar")
                .then()
                .statusCode(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            detail=pairs       | lon,lat;19,60         | POINT(2201712 8474534)           | 400
            detail=pairs       | x,y;19.77808,60.33379 | SRID=3857;POINT(2201712 8474534) | 400
            coordinates=planar | lon,lat;19,60         | SRID=3857;POINT(2201712 8474534) | 200
            detail=pairs       | x,y;19,60             | SRID=3857;POINT(2201712 8474534) | 200
            detail=pairs       | x,y;19.77808,60.33379 | SRID=9999;POINT(2201 8474)       | 200
            """)
    void degreesAreNotComparedWithAProjection(String options, String rows, String other, int status) {
        Service.shared()
                .given()
                .multiPart("shapes", "a.csv", bytes(rows.replace(';', '\n')))
                .multiPart("against", "b.wkt", bytes(other))
                .post("/v1/pairs?" + options)
                .then()
                .statusCode(status);
    }

    @ParameterizedTest
    @CsvSource({"pairs", "shapes"})
    void aRegionAcrossTheAntimeridianIsCutThere(String detail) {
        String circles = "lon,lat,radius\n179.999,60,500\n-179.999,60,500\n";
        List<List<List<List<Number>>>> polygons = post(
                        "pairs?coordinates=lonlat&format=geojson&detail=" + detail, circles)
                .extract()
                .path("features[0].geometry.coordinates");
        assertThat(polygons).hasSize(2);
        assertThat(polygons.stream().flatMap(polygon -> polygon.get(0).stream()))
                .allSatisfy(place ->
                        assertThat(Math.abs(place.get(0).doubleValue())).isBetween(179.98, 180.0));
    }

    @ParameterizedTest
    @CsvSource({"9470, 106.82715 -6.17539, 400", "5070, 1510000 1640000, 200", "4647, 32500000 5700000, 200"})
    void aCodeOfEitherKindIsToldByItsCoordinates(int code, String place, int status) {
        post("pairs?clearance=9", "SRID=" + code + ";POINT(" + place + ")\n").statusCode(status);
    }

    @Test
    void aPointThatRoundingPutPastTheAntimeridianKeepsItsGeometry() {
        post("pairs?coordinates=lonlat&format=geojson&detail=shapes", "POINT(180.00000000000003 10)\n")
                .body("features[0].geometry.type", equalTo("Point"));
    }

    private static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"10, 70", "179.999, -45"})
    void aPictureHasNorthUpAndOneScale(double lon, double lat) {
        String points = IntStream.of(-1, 0, 90)
                .mapToObj(azimuth -> WGS84.Direct(lat, lon, azimuth, azimuth < 0 ? 0 : 1000))
                .map(place -> POINT.formatted(place.lon2, place.lat2))
                .collect(Collectors.joining(",", "[", "]"));
        String svg =
                post("pairs?coordinates=lonlat&format=svg", points).extract().asString();
        List<double[]> dots = Pattern.compile("speck\" d=\"M([0-9.]+)[ ,]([0-9.]+)h0")
                .matcher(svg)
                .results()
                .map(dot -> new double[] {Double.parseDouble(dot.group(1)), Double.parseDouble(dot.group(2))})
                .toList();
        double up = dots.get(0)[1] - dots.get(1)[1];
        assertThat(up).isGreaterThan(400).isCloseTo(dots.get(2)[0] - dots.get(0)[0], within(1.0));
        assertThat(svg).contains("metres");
    }
}
