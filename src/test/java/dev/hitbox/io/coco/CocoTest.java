package dev.hitbox.io.coco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import dev.hitbox.web.Service;
import io.restassured.response.ValidatableResponse;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

class CocoTest {
    private static final Aabb BOX = Aabb.ofSize(1, 2, 3, 4);
    private static final String OUTLINES = "geometry=segmentation";
    private static final String ANNOTATIONS = """
            [{'segmentation':[[0,0,4,0,0,3],[5,5,6,5,5,6]],'id':11,'image_id':1,'category_id':2,'bbox':[1,2,3,4]},
             {'bbox':[1,2,3,4],'iscrowd':1,'segmentation':{'counts':[0,1],'size':[9,9]},'image_id':'b','category_id':2},
             {'image_id':1.0,'bbox':[1,2,3,4],'score':0.25},
             {'image_id':1,'bbox':[],'segmentation':[]}]""";

    @Test
    void theAnnotationsMayComeAfterALongListOfImages() {
        String images = "{'id':1,'file_name':'a.jpg'},".repeat(5000);
        Reading reading =
                read("{'info':{},'images':[" + images + "{}],'annotations':" + ANNOTATIONS + ",'categories':[]}", "");
        assertThat(reading).isEqualTo(read(ANNOTATIONS, ""));
        assertThat(reading.shapes()).containsExactly(BOX, BOX, BOX, Compound.EMPTY);
        assertThat(reading.tags())
                .startsWith(
                        new Tags("11", "2", "1", null),
                        new Tags(null, "crowd", "b", null, Tags.NO_SCORE, "2"),
                        new Tags(null, null, "1", null, 0.25));
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void ringsArePartsAndABoxStandsInForAMissingSegmentation() {
        Reading reading = read(ANNOTATIONS, "geometry=segmentationOrBbox");
        assertThat(reading.shapes())
                .containsExactly(
                        Compound.of(List.of(ring(0, 0, 4, 0, 0, 3), ring(5, 5, 6, 5, 5, 6))),
                        ring(0, 0, 1, 0, 1, 1, 0, 1),
                        BOX,
                        Compound.EMPTY);
        assertThat(Reading.refusal(json(ANNOTATIONS), OUTLINES)).hasMessageContaining("/2 has no segmentation");
    }

    @Test
    void aSegmentationThatIsNotNeededIsNotJudged() {
        String text = "[{'segmentation':[[0,0,4]],'bbox':[1,2,3,4]},{'segmentation':[1,2,4,2,4,6]}]";
        assertThat(read(text, "").shapes()).containsExactly(BOX, BOX);
        assertThat(Reading.refusal(json(text), OUTLINES)).hasMessageContainingAll("/0/segmentation/0", "odd");
    }

    @Test
    void aMaskWithoutABoxGivesTheBoxOfItsPixels() {
        var random = new Random(1);
        for (int i = 0; i < 300; i++) {
            int height = random.nextInt(1, 90);
            var runs = new ArrayList<Integer>();
            Bounds box = null;
            int pixel = 0;
            for (int run = 0, count = random.nextInt(2, 9); run < count; run++) {
                runs.add(random.nextInt(1, 1 << random.nextInt(1, 9)));
                for (int end = pixel + runs.get(run); pixel < end; pixel++) {
                    int column = pixel / height;
                    Bounds square = Aabb.ofSize(column, pixel % height, 1, 1).bounds();
                    box = run % 2 == 0 ? box : box == null ? square : box.union(square);
                }
            }
            for (String counts : List.of(runs.toString(), "'" + compressed(runs).replace("\\", "\\\\") + "'")) {
                assertThat(read("[{'segmentation':{'counts':" + counts + ",'size':[" + height + ",3000]}}]", "")
                                .shapes())
                        .containsExactly(Aabb.of(box));
            }
        }
    }

    @Test
    void aMaskIsValidPolygonsThatHoldItsPixelsAndNoOthers() {
        var random = new Random(2);
        for (int i = 0; i < 300; i++) {
            int height = random.nextInt(1, 9);
            int longest = 2 << random.nextInt(5);
            var runs = new ArrayList<Integer>();
            var pixels = new BitSet();
            for (int at = 0; at < 10 * height; at += runs.get(runs.size() - 1)) {
                runs.add(Math.min(random.nextInt(longest + 1), 10 * height - at));
                pixels.set(at, at + runs.get(runs.size() - 1), runs.size() % 2 == 0);
            }
            Shape mask = read("[{'segmentation':{'counts':" + runs + ",'size':[" + height + ",10]}}]", OUTLINES)
                    .shapes()
                    .get(0);
            Geometry outline = JtsShapes.FACTORY.buildGeometry(
                    mask.placedParts().stream().map(JtsShapes::toPolygon).toList());
            assertThat(outline.isValid()).as("%s", outline).isTrue();
            assertThat(outline.getArea()).isEqualTo(pixels.cardinality());
            assertThat(pixels.stream())
                    .allMatch(pixel -> SimplePointInAreaLocator.isContained(
                            new Coordinate(Math.floorDiv(pixel, height) + 0.5, pixel % height + 0.5), outline));
        }
    }

    @Test
    void aMaskCostsItsRunsAndNotItsPixels() {
        assertThat(read("[{'segmentation':{'counts':[0,2000000000],'size':[1,2000000000]}}]", OUTLINES)
                        .shapes())
                .containsExactly(ring(0, 0, 2e9, 0, 2e9, 1, 0, 1));
    }

    @Test
    void masksThatShareNoPixelDoNotCollide() {
        String chequered = "[{'segmentation':{'counts':[0,1,1,1,1,1,1,1,1,1],'size':[3,3]}},"
                + "{'segmentation':{'counts':[1,1,1,1,1,1,1,1,1],'size':[3,3]}},"
                + "{'segmentation':{'counts':[0,9],'size':[3,3]}}]";
        Service.shared()
                .post("/v1/pairs?fields=area&" + OUTLINES, json(chequered))
                .then()
                .body("pairs.b", contains(2, 2), "pairs.area", contains(5, 4));
    }

    @Test
    void aRingIsFilledByTheEvenOddRule() {
        String twiceRound = "[{'segmentation':[[0,0,10,0,10,10,0,10,0,0,2,2,8,2,8,8,2,8,2,2]]}]";
        assertThat(read(twiceRound, OUTLINES).shapes().get(0).area()).isEqualTo(64);
    }

    @Test
    void aRotationAmongTheAttributesTurnsTheBoxAboutItsCentre() {
        String text = "[{'attributes':{'a':[1.50],'rotation':30},'bbox':[1,2,3,4]},"
                + "{'bbox':[1,2,3,4],'attributes':{'rotation':0.0}},{'bbox':[1,2,3,4],'attributes':{'rotation':'left'}}]";
        for (String options : List.of("", "geometry=segmentationOrBbox")) {
            assertThat(read(text, options).shapes()).containsExactly(new Obb(2.5, 4, 3, 4, 30), BOX, BOX);
        }
        assertThat(Reading.withData(json(text), "").tags().get(0).data())
                .isEqualTo(json("{'attributes':{'a':[1.50],'rotation':30}}"));
    }

    @Test
    void aFeatureWhosePropertiesFillTheHeadIsNoAnnotation() {
        String feature = "{'bbox':[1,2,4,6],'%s':{'note':'" + "x".repeat(70_000)
                + "'},'geometry':{'type':'Point','coordinates':[1,2]}}";
        for (String text : List.of(feature, "[" + feature + "]")) {
            assertThat(read(text.formatted("properties"), "").shapes()).containsExactly(new Point(1, 2));
        }
        assertThat(Reading.refusal(json("[" + feature.formatted("foreign") + "]")))
                .hasMessageContaining("FeatureCollection");
    }

    @Test
    void aCrowdIsInNoListAndExcusesWhatItCoversOfItsCategory() {
        String truth = """
                [{'image_id':1,'category_id':1,'bbox':[0,0,100,100],'iscrowd':1},
                 {'image_id':1,'category_id':1,'bbox':[0,0,10,10]},{'image_id':2,'category_id':1,'bbox':[0,0,1,1]}]""";
        String found = """
                [{'image_id':1,'category_id':1,'bbox':[0,0,10,10]},{'image_id':1,'category_id':1,'bbox':[0,0,10,10]},
                 {'image_id':1,'category_id':1,'bbox':[95,0,10,10]},{'image_id':1,'category_id':1,'bbox':[96,0,10,10]},
                 {'image_id':1,'category_id':2,'bbox':[50,0,10,10]},{'image_id':2,'category_id':1,'bbox':[50,0,10,10]},
                 {'image_id':1,'category_id':1,'bbox':[0,0,100,100]}]""";
        for (String layers : List.of("", "&layerPairs=same")) {
            match(found, truth, layers)
                    .body(
                            "pairs.a",
                            contains(0),
                            "ignoredA",
                            contains(1, 2, 6),
                            "unmatchedA",
                            contains(3, 4, 5),
                            "unmatchedB",
                            contains(2));
        }
        match(found, truth, "&detail=shapes")
                .body("shapes.ignored", contains(false, true, true, false, false, false, true));
        match(truth, truth, "").body("pairs.a", contains(1, 2), "unmatchedA", empty(), "ignoredA", empty());
    }

    @Test
    void exportsThatAreNumberedDifferentlyAreMatchedByNameOnceThatIsAskedFor() {
        String export = """
                {'annotations':[{'image_id':%1$d,'category_id':%3$d,'bbox':[0,0,9,9]},{'image_id':%2$d,'category_id':%3$d,'bbox':[20,0,9,9]}],
                 'images':[{'id':%1$d,'file_name':'a.jpg'},{'id':%2$d,'file_name':'b.jpg'}],'categories':[{'id':%3$d,'name':'cat'}]}""";
        String first = export.formatted(1, 2, 1);
        match(first, first, "&layerPairs=same").body("count", is(2));
        for (String second : List.of(export.formatted(2, 1, 0), export.formatted(7, 8, 0))) {
            match(first, second, "")
                    .statusCode(400)
                    .body(containsString("groupColumn=file_name"), containsString("layerColumn=category "));
            match(first, second, "&layerPairs=same&groupColumn=file_name&layerColumn=category")
                    .body("count", is(2));
            match(first, second, "&groupColumn=image_id&layerColumn=category_id")
                    .body("count", is(0));
        }
        assertThat(Reading.refusal(json(first.replace("'id':2", "'id':3")), "groupColumn=file_name"))
                .hasMessageContainingAll("/annotations/1", "groupColumn=image_id");
    }

    @Test
    void aListWithoutImagesMeetsSeveralOnlyOnceTheyAreDropped() {
        String found = "[{'image_id':1,'bbox':[0,0,9,9]},{'image_id':2,'bbox':[0,0,9,9]}]";
        String zone = "[{'type':'aabb','x':0,'y':0,'width':9,'height':9}]";
        match(found, zone, "").statusCode(400).body(containsString("groupColumn="));
        match(found, zone, "&groupColumn=").body("count", is(1));
        match("[{'image_id':1,'bbox':[0,0,9,9]}]", zone, "").body("count", is(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'images':[]}                                             | no annotations
            {'annotations':[{},{'bbox':[1,2,3]}]}                     | /annotations/1/bbox: A bbox is four
            [{'bbox':[1,2,3,4,0.5]}]                                  | /0/bbox/4: A bbox is four
            [{'bbox':[1,2,3,'x']}]                                    | /0/bbox/3: 'x' is not a number
            [{'segmentation':{'counts':[5,5],'size':[2,2]}}]          | /0: The mask's counts
            """)
    void aFaultNamesItsAnnotation(String text, String message) {
        assertThat(Reading.refusal(json(text))).hasMessageContaining(message);
    }

    private static ValidatableResponse match(String shapes, String against, String options) {
        return Service.shared()
                .given()
                .multiPart("shapes", "a.json", Reading.bytes(json(shapes)))
                .multiPart("against", "b.json", Reading.bytes(json(against)))
                .post("/v1/pairs?match=greedy&minIou=0.5" + options)
                .then();
    }

    private static String compressed(List<Integer> runs) {
        var text = new StringBuilder();
        for (int i = 0; i < runs.size(); i++) {
            int rest = runs.get(i) - (i > 2 ? runs.get(i - 2) : 0);
            for (; rest < -16 || rest > 15; rest >>= 5) {
                text.append((char) ('0' + 32 + (rest & 31)));
            }
            text.append((char) ('0' + (rest & 31)));
        }
        return text.toString();
    }

    private static Polygon ring(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    private static Reading read(String text, String options) {
        return Reading.of(json(text), options);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
