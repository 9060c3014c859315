package dev.hitbox.io.coco;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
                        new Tags(null, "crowd", "b", null),
                        new Tags(null, null, "1", null, 0.25));
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void ringsArePartsAndABoxStandsInForAMask() {
        Reading reading = read(ANNOTATIONS, OUTLINES);
        assertThat(reading.shapes())
                .containsExactly(
                        Compound.of(List.of(ring(0, 0, 4, 0, 0, 3), ring(5, 5, 6, 5, 5, 6))), BOX, BOX, Compound.EMPTY);
        assertThat(reading.warnings())
                .satisfiesExactly(
                        mask -> assertThat(mask).contains("run-length", "/1"),
                        missing -> assertThat(missing).contains("missing", "/2"));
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
