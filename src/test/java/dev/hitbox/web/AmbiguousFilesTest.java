package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.io.Reading;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that have two readings: each refusal spells its remedies, and each remedy gives its own answer. */
class AmbiguousFilesTest {
    private static final String SQUARE = "{'type':'Polygon','coordinates':[[[0,0],[2,0],[2,2],[0,2]]]}";
    private static final String SUPPRESS = "suppress?minIou=0.5";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y,r,Group¶0,0,1,a¶0,0,1,b                    | groupColumn=Group | 0 | groupColumn= | 1
            x,y,r,group¶0,0,1,a¶0,0,1,A                    | groupColumn=group | 0 | groupColumn= | 1
            cx,cy,w,h,theta¶0,0,9,1,90¶0,4,1,1,0           | columns=angleDegrees:theta | 1 | ignoreColumns=theta | 0
            x,y,w,h,Yaw rad¶0,0,9,1,1.57¶0,4,1,1,0         | columns=angleRadians:Yaw%20rad,centerX:x,centerY:y | 1 | ignoreColumns=Yaw%20rad | 0
            cx,cy,w,h,angle¶0,0,9,1,90¶0,4,1,1,0           | columns=angleDegrees:angle | 1 | ignoreColumns=angle | 0
            X,Y,BX,BY,W,H¶0,0,1,1,2,2¶9,9,2,2,2,2          | columns=x:BX,y:BY | 1 | ignoreColumns=BX,BY | 0
            x,y,w,h,diameter¶0,0,1,1,9¶5,0,1,1,9           | columns=diameter:diameter | 1 | ignoreColumns=diameter | 0
            x,y,w,h,bbox¶0,0,1,1,5 5 1 1¶3,3,1,1,5 5 1 1   | columns=bbox:bbox | 1 | ignoreColumns=bbox | 0
            x,y,w,h,g¶0,0,2,2,POINT (0 0)¶1,1,2,2,POINT (1 1) | geometryColumn=g | 0 | ignoreColumns=g | 1
            a,b¶POINT (0 0),POINT (5 5)¶POINT (1 1),POINT (5 5) | geometryColumn=b | 1 | ignoreColumns=b | 0
            bbox¶1 1 3 3¶3.5 1 5 3                         | columns=bbox:bbox | 1 | columns=corners:bbox | 0
            cx,cy,w,h,degrees¶0,0,9,1,90¶0,4,1,1,0         | columns=angleDegrees:degrees | 1 | ignoreColumns=degrees | 0
            cx,cy,w,h,θ¶0,0,9,1,90¶0,4,1,1,0               | columns=angleDegrees:%CE%B8 | 1 | ignoreColumns=%CE%B8 | 0
            cx,cy,w,h,psi_rad¶0,0,9,1,1.57¶0,4,1,1,0       | columns=angleRadians:psi_rad | 1 | ignoreColumns=psi_rad | 0
            cx,cy,w,h,eulerZ¶0,0,9,1,90¶0,4,1,1,0          | columns=angleDegrees:eulerZ | 1 | ignoreColumns=eulerZ | 0
            cx;cy;w;h;theta, deg¶0;0;9;1;90¶0;4;1;1;0      | columns=angleDegrees:theta%2C%20deg | 1 | ignoreColumns=theta,%20deg | 0
            xmin,ymin,xmax,ymax,rot¶0,0,10,1,90¶4,4,6,5,0  | columns=angleDegrees:rot | 1 | ignoreColumns=rot | 0
            bbox,theta¶20 20 10 1,90¶24 24 2 1,0           | columns=angleDegrees:theta | 1 | ignoreColumns=theta | 0
            x,y,dia¶0,0,4¶1,0,4                            | columns=diameter:dia | 1 | ignoreColumns=dia | 0
            wkt,radius¶POINT (0 0),5¶POINT (1 0),5         | columns=radius:radius | 1 | ignoreColumns=radius | 0
            X,Y,BX,BY,W,H¶1,1,0,0,2,2¶9,9,0,0,2,2          | columns=x:BX,y:BY | 1 | ignoreColumns=BX,BY | 0
            X,Y,BX,BY,W,H,Angle¶5,1,1,1,9,1,90¶9,9,9,1,2,2,0 | columns=x:BX,y:BY&ignoreColumns=Angle | 1 | ignoreColumns=BX,BY,Angle | 0
            x,y,z,length,width,height¶0,0,0,5,2,1¶4,1,0,5,2,1 | columns=width:length,height:width | 1 | ignoreColumns=length | 0
            x,y,width,depth,height¶0,0,2,5,1¶1,4,2,5,1     | columns=height:depth | 1 | ignoreColumns=depth | 0
            [{"bbox":[5,5,10,10]},{"bbox":[12,5,20,10]}]   | columns=bbox:bbox | 1 | columns=corners:bbox | 0
            [{"bbox":[0,0,10,2],"rotation":90},{"bbox":[4,4,2,1]}] | columns=angleDegrees:rotation | 1 | ignoreColumns=rotation | 0
            [{"properties":{"radius":5},"geometry":{"type":"Point","coordinates":[300,0]}},{"type":"Point","coordinates":[301,0]}] | columns=radius:radius | 1 | ignoreColumns=radius | 0
            x;y;r¶1,234;0;1¶0;0;1                          | decimal=comma | 1 | decimal=point | 0
            """)
    void eachRemedyGivesItsReading(String text, String one, int oneCount, String other, int otherCount) {
        assertRefused(post("pairs?format=csv", text), one + " ", other + " ");
        assertRefused(post("import", text), one + " ", other + " ");
        post("pairs?" + one, text).then().body("count", is(oneCount), "warnings", nullValue());
        post("pairs?" + other, text).then().body("count", is(otherCount), "warnings", nullValue());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            xmin,ymin,xmax,ymax,geometry¶1,2,4,6,"POLYGON ((4 2,4 6,1 6,1 2,4 2))"
            x,y,w,h,bbox¶1,2,3,4,1 2 3 4
            x,y,w,h,bbox¶1,2,3,4,1 2 4 6
            x,y,w,h,BX,BY¶1,2,3,4,1,2
            x (left),y (top),w,h¶1,2,3,4
            x (center),y (center),w,h¶2.5,4,3,4
            x (um),y (µm),w (microns),h¶1,2,3,4
            x,y,w,h,depth,length,direction,scale,alpha,psi,tilt,temp_deg¶1,2,3,4,5,6,7,8,9,10,11,12
            [{"image_id":1,"bbox":[1,2,3,4]}]
            [{"image_id":1,"bbox":[1,2,4,6],"bbox_mode":0}]
            [{"bbox":[1,2,3,4],"bbox_mode":"BoxMode.XYWH_ABS"}]
            """)
    void aBoxWithOneReadingGetsIt(String text) {
        assertThat(Reading.of(text).shapes()).containsExactly(Aabb.ofSize(1, 2, 3, 4));
        post("pairs", text).then().body("count", is(0), "warnings", nullValue());
    }

    @Test
    void geometryThatOnlySharesItsBoundsWithTheBoxIsAskedAbout() {
        assertRefused(post("pairs", "x,y,w,h,g¶0,0,9,9,\"POLYGON ((0 0,9 0,9 9,0 0))\""), "geometryColumn=g ");
    }

    @Test
    void onlyAPointTakesARadiusAndOnlyABoxAnAngle() {
        post("pairs", "wkt,radius¶\"LINESTRING (0 0,1 1)\",5").then().statusCode(200);
        post("pairs", features("radius", "5", "5")).then().statusCode(200);
        assertRefused(post("import?columns=radius:r", "wkt,r¶POINT (0 0),-1"), "radius");
        Response refusal = post("pairs?type=segment", "x1,y1,x2,y2,theta¶0,0,1,1,45");
        assertRefused(refusal, "ignoreColumns=theta ");
        assertThat(refusal.asString()).doesNotContain("columns=");
    }

    @Test
    void aLongitudeAndALatitudeAreXAndY() {
        assertThat(Reading.of("Lat,Lon,radius¶33,-84,2").shapes()).containsExactly(new Circle(-84, 33, 2));
        assertThat(Reading.of("lat,lon,x,y,r¶33,-84,1,2,3").shapes()).containsExactly(new Circle(1, 2, 3));
    }

    @Test
    void oneRemedyNamesEveryColumnThatTellsImagesApart() {
        String text = "video,frame,x,y,r¶a,1,0,0,1¶b,1,0,0,1¶b,2,0,0,1";
        assertRefused(post(SUPPRESS, text), "groupColumn=video,frame ");
        assertThat(kept("&groupColumn=video,frame", text)).isEqualTo("0;1;2");
    }

    @Test
    void anImageIsAskedAboutWhenItIsTheIdOrDiffersOnlyBetweenFiles() {
        for (String text : List.of("image,x,y,r¶a,0,0,1¶b,0,0,1", features("image", "a", "b"))) {
            assertRefused(post(SUPPRESS + "&idColumn=image", text), "groupColumn=image ");
            assertThat(kept("&idColumn=image&groupColumn=image", text)).isEqualTo("0;1");
            assertThat(kept("&layerColumn=image&layerPairs=same", text)).isEqualTo("0;1");
        }
        assertRefused(upload("pairs?match=greedy", "image,x,y,r¶a,0,0,1", "image,x,y,r¶b,0,0,1"), "groupColumn=image ");
        assertThat(kept("", "path,x,y,r¶north,0,0,1¶south,0,0,1")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource({"images/a.jpg, a.jpg", "Cat, cat", "000139.png, 139", "traffic_light, traffic light"})
    void groupsOrLayersThatDifferOnlyInSpellingAreRefused(String one, String other) {
        String text = "k,x,y,r¶%s,0,0,1¶shared,0,0,1";
        for (String options : List.of("groupColumn=k", "layerColumn=k&layerPairs=same")) {
            assertRefused(
                    upload("pairs?" + options, text.formatted(one), text.formatted(other)),
                    "'" + one + "'",
                    "spelling");
        }
    }

    @ParameterizedTest
    @CsvSource({"1.0, 1, 2", "-1, 1, 1", "cam1/7.jpg, cam2/7.jpg, 1", "1.5, 1, 1"})
    void otherGroupsAreTakenAsTheyAre(String one, String other, int count) {
        String text = "k,x,y,r¶%s,0,0,1¶shared,0,0,1";
        upload("pairs?groupColumn=k", text.formatted(one), text.formatted(other))
                .then()
                .body("count", is(count));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            iscrowd,x,y,w,h¶1,0,0,99,99
            iscrowd,layer,x,y,w,h¶True,cat,0,0,99,99
            [{"category_id":1,"bbox":[0,0,99,99],"iscrowd":1}]
            """)
    void aCrowdOfAnyFormatExcusesADetectionWithoutACategory(String truth) {
        upload("pairs?match=greedy&minIou=0.5", "x,y,w,h,score¶0,0,9,9,0.5", truth)
                .then()
                .body("ignoredA", is(List.of(0)), "unmatchedA", is(List.of()), "unmatchedB", is(List.of()));
    }

    @Test
    void aBoxStandsInForAMissingSegmentationOnlyOnRequest() {
        String text = "[{'image_id':1,'bbox':[0,0,4,4]},{'image_id':1,'bbox':[0,0,4,4],'segmentation':[[0,0,4,0,0,4]]}]"
                .replace('\'', '"');
        assertRefused(
                post("pairs?geometry=segmentation", text), "/0 ", "geometry=segmentationOrBbox ", "geometry=bbox ");
        post("pairs?fields=iou&geometry=segmentationOrBbox", text).then().body("pairs[0].iou", is(0.5));
    }

    @Test
    void aWildcardNamesEveryTileLayer() {
        String map = """
                <map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
                <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
                <layer name="Walls &amp; Floors" width="1" height="1"><data encoding="csv">1</data></layer>
                <objectgroup name="spawn"><object id="1" x="8" y="8"><point/></object></objectgroup></map>""";
        String remedy = "solidLayers=Walls%20%26%20Floors";
        assertRefused(post("pairs?layerPairs=spawn:*", map), remedy + " ");
        post("pairs?layerPairs=spawn:*&" + remedy, map).then().body("count", is(1));
        String fall = "{'moves':[{'shape':{'type':'circle','x':2,'y':-3,'radius':1},'delta':[0,9]}]}";
        ask("move", map, fall).then().statusCode(200).body("warnings", hasItem(containsString("1 of 1")));
        assertThat(ask("move?" + remedy, map, fall).jsonPath().getDouble("results[0].delta.y"))
                .isEqualTo(2);
    }

    @Test
    void aGroupColumnOfOneValueDoesNotHideAWallFromARay() {
        String wall = "group,x,y,w,h¶walls,2,-1,1,2";
        String ray = "{'rays':[{'origin':[0,0],'direction':[1,0],'group':'red'}]}";
        assertRefused(ask("raycast", wall, ray), "groupColumn=group ");
        ask("raycast?groupColumn=", wall, ray).then().body("results[0].hits.size()", is(1));
        ask("raycast?groupColumn=group", wall, ray).then().body("results[0].hits.size()", is(0));
    }

    @Test
    void aMappingThatMissesAFeaturesRadiusDoesNotHideIt() {
        String text = "{'properties':{'radius':5},'geometry':{'type':'Point','coordinates':[0,0]}}".replace('\'', '"');
        assertRefused(post("import?columns=radius:raduis", text), "columns=radius:radius ");
    }

    @Test
    void oneRefusalNamesEveryOptionThatIsNeeded() {
        String text = "image;x1;y1;x2;y2;theta;prob¶a;0;0;1,234;2;5;1¶b;0;0;1;2;0;2";
        String[] options = {"type=aabb", "decimal=comma", "ignoreColumns=theta", "groupColumn=image", "scoreColumn=prob"
        };
        assertRefused(post(SUPPRESS, text), options);
        post(SUPPRESS + "&" + String.join("&", options), text).then().body("kept", containsInAnyOrder(0, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "prob, 0.1, 0.9, scoreColumn, 1, 0", "Scores, 9%, 60%, scoreColumn, 1, 0", "det_conf, 1, 2, scoreColumn, 1, 0",
        "image_path, a, b, groupColumn, 0;1, 0", "frame, 1, 2, groupColumn, 0;1, 0", "GROUP, a, b, groupColumn, 0;1, 0",
        "path, a.jpg, b.jpg, groupColumn, 0;1, 0", "im_name, a, b, groupColumn, 0;1, 0",
                "camera, 1, 2, groupColumn, 0;1, 0"
    })
    void scoresAndImagesUnderOtherNamesAreAskedAboutInTablesAndFeaturesAlike(
            String name, String first, String second, String option, String keptWith, String keptWithout) {
        String table = "x,y,r,%s¶0,0,1,%s¶0,0,1,%s".formatted(name, first, second);
        for (String text : List.of(table, features(name, first, second))) {
            assertRefused(post(SUPPRESS, text), option + "=" + name + " ", option + "= ");
            assertRefused(upload("pairs?match=greedy", text, text), option + "=" + name + " ");
            assertThat(kept("&" + option + "=" + name, text)).isEqualTo(keptWith);
            assertThat(kept("&" + option + "=", text)).isEqualTo(keptWithout);
            assertThat(kept("&ignoreColumns=" + name, text)).isEqualTo(keptWithout);
        }
    }

    @Test
    void namesThatCannotDecideTheAnswerNeedNoOption() {
        post("pairs", "x,y,r,image,prob¶0,0,1,a,1¶0,0,1,b,2").then().body("count", is(1), "warnings", nullValue());
        assertThat(kept("", "x,y,r,image,group,prob,score¶0,0,1,a,g,2,9%¶0,0,1,a,g,1,60%"))
                .isEqualTo("1");
        assertThat(kept("", features("score", "9%", "60%"))).isEqualTo("1");
        assertThat(kept("", features("image", "a", "a"))).isEqualTo("0");
    }

    @Test
    void aScoreThatIsNoNumberIsRefusedWhereItWouldRank() {
        for (String text : List.of("x,y,r,score¶0,0,1,1¶0,0,1,high", features("score", "1", "high"))) {
            assertRefused(post(SUPPRESS, text), "'high'", "scoreColumn= ");
            assertThat(kept("&scoreColumn=", text)).isEqualTo("0");
            post("pairs", text).then().body("count", is(1), "warnings", nullValue());
        }
    }

    @Test
    void groupsThatDifferOnlyBetweenFilesAreAskedAbout() {
        String housing = "x,y,r,group¶0,0,1,housing";
        for (String other : List.of("x,y,r,group¶0,0,1,retail", features("group", "retail", "retail"))) {
            assertRefused(upload("pairs", housing, other), "groupColumn=group ");
            upload("pairs?groupColumn=group&coordinates=planar", housing, other)
                    .then()
                    .body("count", is(0));
            upload("pairs?groupColumn=&coordinates=planar", housing, other)
                    .then()
                    .body("pairs[0].b", is(0));
        }
        upload("pairs", housing, housing).then().body("count", is(1));
        upload("pairs", housing, "x,y,r¶0,0,1").then().body("count", is(1));
        upload("pairs", "x,y,r¶0,0,1", housing).then().body("count", is(1));
        assertRefused(post("pairs", housing + "¶0,0,1,"), "groupColumn=group ");
        assertRefused(post("pairs?groupColumn=group", "x,y¶0,0"), "no file has");
    }

    @Test
    void anEmptyOptionMeansNoneInAFormAndInTheQueryString() {
        request()
                .multiPart("shapes", "a.csv", Reading.bytes("id,x,y,r,group¶p,0,0,1,a¶q,0,0,1,b"))
                .multiPart("groupColumn", "")
                .post("/v1/pairs?idColumn=&columns=&type=&minIou=&charset=")
                .then()
                .body("count", is(1), "pairs[0].idA", nullValue());
    }

    @Test
    void filesInDifferentUnitsAreRefused() {
        String millimetres = "x (mm),y (mm),r (mm)¶0,0,1";
        assertRefused(upload("pairs", millimetres, "x [m],y [m],r [m]¶0,0,1"), "[m]'", "'mm'");
        assertRefused(upload("pairs?columns=x:1,y:2,r:3", millimetres, "x_m,y_m,r_m¶0,0,1"), "'mm'");
        assertRefused(post("pairs?columns=x:x_m,y:y_m,radius:radius_mm", "x_m,y_m,radius_mm¶0,0,2"), "different units");
        upload("pairs", millimetres, "x (Millimeters),y,r¶0,0,1").then().body("count", is(1));
    }

    @Test
    void anIdPropertyComesBeforeTheFeaturesOwn() {
        String text = features("id", "p", "");
        post("import", text).then().body("shapes.id", is(List.of("p", "1")));
        post("import?idColumn=", text).then().body("shapes.id", is(List.of("0", "1")));
    }

    @Test
    void anOptionOrAFileThatWouldBeDroppedIsRefused() {
        String shapes = "[{\"type\": \"point\", \"x\": 0, \"y\": 0}]";
        assertRefused(post("pairs?groupColumn=frame", shapes), "groupColumn has no effect");
        post("pairs?groupColumn=group", shapes).then().statusCode(200);
        assertRefused(
                request()
                        .multiPart("shapes", "a", Reading.bytes(shapes))
                        .multiPart("file", "b", Reading.bytes(shapes))
                        .post("/v1/pairs"),
                "no map");
    }

    @Test
    void otherEncodingsAreReadOnlyByName() {
        for (String text : List.of("id,x,y\nстол,0,0\nшкаф,0,0", "\n" + features("id", "стол", "шкаф"))) {
            byte[] bytes = text.getBytes(Charset.forName("windows-1251"));
            assertRefused(request().multiPart("shapes", "a", bytes).post("/v1/pairs"), "charset=")
                    .then()
                    .body("errors[0].line", is(2));
            request()
                    .multiPart("shapes", "a", bytes)
                    .multiPart("charset", "windows-1251")
                    .post("/v1/pairs")
                    .then()
                    .body("pairs[0].idB", is("шкаф"));
        }
    }

    private static String features(String key, String first, String second) {
        String feature = "{'id':%d,'geometry':" + SQUARE + ",'properties':{'" + key + "':'%s'}}";
        return ("[" + feature.formatted(0, first) + "," + feature.formatted(1, second) + "]").replace('\'', '"');
    }

    private static String kept(String options, String text) {
        return post(SUPPRESS + options, text).jsonPath().getList("kept", String.class).stream()
                .sorted()
                .collect(Collectors.joining(";"));
    }

    private static RequestSpecification request() {
        return Service.shared().given().urlEncodingEnabled(false);
    }

    private static Response post(String route, String text) {
        return request().body(Reading.bytes(text)).post("/v1/" + route);
    }

    private static Response upload(String route, String shapes, String against) {
        return request()
                .multiPart("shapes", "a", Reading.bytes(shapes))
                .multiPart("against", "b", Reading.bytes(against))
                .post("/v1/" + route);
    }

    private static Response ask(String route, String shapes, String json) {
        return request()
                .multiPart("shapes", "a", Reading.bytes(shapes))
                .multiPart("request", "request.json", Reading.bytes(json.replace('\'', '"')))
                .post("/v1/" + route);
    }

    private static Response assertRefused(Response response, String... mentions) {
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(400);
        assertThat(response.jsonPath().getString("detail")).contains(mentions);
        return response;
    }
}
