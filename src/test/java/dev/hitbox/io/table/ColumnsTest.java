package dev.hitbox.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnsTest {
    private static final Aabb BOX = Aabb.ofSize(1, 2, 3, 4);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b,c,d¶1,2,3,4                                   | x:a,y:b,width:c,height:4
            Plan¶¶Left, mm;Up;B;H¶1;2;3;4                     | x:Left, mm,y:up,w:B
            X,Y,BX,BY,Width,Height¶9,9,1,2,3,4                | x:BX,y:BY
            x,y,w,h¶2.5,4,3,4                                 | cx:x,cy:y
            xmin,ymin,xmax,ymax,a,b,c,d¶0,0,9,9,1,2,3,4       | x:a,y:b,w:c,h:d
            x,y,r,a,b,c,d¶0,0,9,1,2,4,6                       | minX:a,minY:b,maxX:c,maxY:d
            1,2,3,4                                           | x:1,y:2,w:3,h:4
            7,1,2,3,4,stop¶7,1,2,3,4,one, two                 | x:2,y:3,w:4,h:5
            source:survey¶gsd:0.14¶  1  2 3 4 a ¶1 2 3 4 b    | x:1,y:2,w:3,h:4
            1,0;2,0;3;4¶1;2;3;4                               | x:1,y:2,w:3,h:4
            a b c d¶1 2 3 4                                   | x:1,y:2,w:3,h:4
            x,y,a,b¶1,2,3,4                                   | w:3,h:4
            name,box¶a,"[1, 2, 4, 6]"                         | corners:box
            a;1 2 3 4                                         | bbox:2
            """)
    void theCallerMapsFieldsToNamesOrPositions(String text, String columns) {
        Reading reading = Reading.of(text, "columns=" + columns);
        assertThat(reading.shapes()).containsOnly(BOX);
        assertThat(reading.warnings()).noneMatch(warning -> warning.contains("columns="));
    }

    @Test
    void noRowOfAFileWithoutAHeaderIsLost() {
        String columns = "columns=id:1,x:2,y:3";
        assertThat(Reading.of("a,,¶b,1,2", columns).shapes()).containsExactly(Compound.EMPTY, new Point(1, 2));
        assertThat(Reading.refusal("a,1,2O¶b,1,2", columns)).hasMessageContaining("line 1, column 3");
        assertThat(Reading.refusal("n,p,q¶a,?,?¶b,1,2", columns)).hasMessageContaining("line 2, column 2");
        assertThat(Reading.refusal("a 1 2¶b 1 2 3 4", columns)).hasMessageContaining("line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            columns=x                    | not a field and its column
            columns=x:a,widht:b          | Did you mean 'width'
            columns=x:a,x:b              | same field
            columns=x:a,bbox:b           | same field
            columns=id:a&idColumn=b      | same field
            columns=x:a,y:c              | The columns are 'a', 'b'
            columns=x:a,y:3              | from 1 to 2
            columns=x:0,y:1              | from 1 to 2
            columns=x:a                  | describe no shape
            """)
    void aMappingThatCannotHoldSaysWhy(String options, String mention) {
        assertThat(Reading.refusal("a,b¶1,2", options)).hasMessageContaining(mention);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "frame,bb_left,bb_top,bb_width,bb_height,x,y,z¶1,1,2,3,4,-1,-1,-1",
                "bbox.x,bbox.y,bbox.w,bbox.h,width,height¶1,2,3,4,640,480",
                "boxXMin,boxYMin,boxXMax,boxYMax¶1,2,4,6",
                "Title¶roi_x_min;roi_y_min;roi_x_max;roi_y_max¶1;2;4;6",
                "x_center,y_center,width,height¶2.5,4,3,4",
                "det_x_center,det_y_center,det_w,det_h¶2.5,4,3,4",
                "x,y,corners¶9,9,(1 2 4 6)"
            })
    void whatHasOneReadingIsRead(String text) {
        assertThat(Reading.of(text).shapes()).containsExactly(BOX);
    }

    @Test
    void diametersAnglesAndNumberedVerticesAreRead() {
        assertThat(Reading.of("x,y,diameter¶1,2,6¶1,2,").shapes())
                .containsExactly(new Circle(1, 2, 3), new Point(1, 2));
        assertThat(Reading.of("cx,cy,w,h,angle_deg¶1,2,3,4,30¶2.5,4,3,4,").shapes())
                .containsExactly(new Obb(1, 2, 3, 4, 30), BOX);
        assertThat(Reading.of("x_center,y_center,w,h,angle_rad¶1,2,3,4," + Math.PI / 2)
                        .shapes())
                .containsExactly(new Obb(1, 2, 3, 4, 90));
        var quad = new Polygon(Points.of(0, 0, 4, 0, 4, 3, 0, 3), List.of());
        assertThat(Reading.of("x1,y1,x2,y2,x3,y3,x4,y4¶0,0,4,0,4,3,0,3").shapes())
                .containsExactly(quad);
        assertThat(Reading.of("x,y,q_x1,q_y1,q_x2,q_y2,q_x3,q_y3,q_x4,q_y4¶9,9,0,0,4,0,4,3,0,3")
                        .shapes())
                .containsExactly(quad);
        assertThat(Reading.of("x0,y0,x1,y1,x2,y2,x3,y3,x4,y4¶0,0,4,0,4,3,0,3,,").shapes())
                .containsExactly(quad);
        assertThat(Reading.of("0 0 4 0 4 3 0 3 ship", "columns=x1:1,y1:2,x2:3,y2:4,x3:5,y3:6,x4:7,y4:8")
                        .shapes())
                .containsExactly(quad);
        assertThat(Reading.refusal("x1,y1,x2,y2,x3,y3,x4,y4¶0,0,4,3,4,0,0,3"))
                .hasMessageContainingAll("line 2", "invalid");
    }

    @Test
    void aFaultyCellIsRefusedAndDoesNotChangeTheReading() {
        assertThat(Reading.refusal("b_x,b_y,b_r,x,y¶#DIV/0!,0,1,9,9¶0,0,1,9,9"))
                .hasMessageContaining("line 2, column 1");
        assertThat(Reading.refusal("x,y,diameter¶0,0,1¶0,0,wide")).hasMessageContaining("line 3, column 3");
        assertThat(Reading.of("x,y,diameter¶0,0,NA¶0,0,２").shapes())
                .containsExactly(new Point(0, 0), new Circle(0, 0, 1));
        assertThat(Reading.refusal("x,y,diameter¶0,0,12 cm")).hasMessageContaining("'diameter'");
    }

    @Test
    void wordsOfWktAndCompoundsInOtherSensesAreNoGeometry() {
        assertThat(Reading.of("Surface 1 2¶x,y,pointEmpty,type¶1,2,no,compound").shapes())
                .containsExactly(new Point(1, 2));
        assertThat(Reading.refusal("x,y¶1,2", "type=compound")).hasMessageContaining("WKT");
    }

    @Test
    void twoDescriptionsUnderPrefixesAreForTheCallerToChoose() {
        assertThat(Reading.refusal("a_x,a_y,a_r,b_x,b_y,b_r¶0,0,1,0,0,2")).hasMessageContaining("columns=");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y,w,h,theta¶1,2,3,4,0",
                "x,y,r,heading¶1,2,3,90",
                "x,y,tree_height¶1,2,30",
                "x,y,w,h,margin_left¶1,2,3,4,5",
                "bbox¶\"[0,0,3,4]\"",
                "x,y,w,h,image_width,vx,by¶1,2,3,4,640,5,Ann",
                "xmin,ymin,xmax,ymax,width,height¶1,2,3,4,640,480"
            })
    void aColumnThatCouldNotChangeTheShapesNeedsNoOption(String text) {
        assertThat(Reading.withData(text, "").warnings()).isEmpty();
    }

    @Test
    void aRowWithoutCoordinatesKeepsItsPlaceAndTags() {
        Reading reading = Reading.of(
                "id,width,height,xmin,ymin,xmax,ymax¶a,640,480,,,,¶# note,,,,,,¶b,,,NA,NA,NA,NA¶c,,,1,2,4,6");
        assertThat(reading.shapes()).containsExactly(Compound.EMPTY, Compound.EMPTY, BOX);
        assertThat(reading.tags()).extracting(Tags::id).containsExactly("a", "b", "c");
        assertThat(Reading.refusal("id,x,y,w,h¶a,,,3,4")).hasMessageContaining("'x' is empty");
        assertThat(Reading.refusal("id,x,y¶a,1,2¶Printed today")).hasMessageContaining("line 3");
    }

    @Test
    void aBboxCellIsASizeIfAnyRowWouldBeInsideOutAsCorners() {
        Reading reading =
                Reading.of("width,height,bbox¶" + "640,480,\"[1.0, 2.0, 3.0, 4.0]\"¶".repeat(300) + "640,480,9 1 2 2");
        assertThat(reading.shapes()).startsWith(BOX);
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void numbersBesidePointsDrawTheOnlyWarningOfUnusedColumns() {
        String text = "x,y,name,size,score¶1,2,oak,3,0.5";
        assertThat(Reading.of(text).warnings()).singleElement().asString().contains("numbers in 'size'.");
        assertThat(Reading.of(text, "type=point").warnings()).isEmpty();
        assertThat(Reading.of(text, "ignoreColumns=size").warnings()).isEmpty();
    }

    @Test
    void theRedOfAColourIsNoRadius() {
        assertThat(Reading.of("x,y,R,G,B¶1,2,200,0,0").shapes()).containsExactly(new Point(1, 2));
        assertThat(Reading.of("x,y,radius,r,g,b¶1,2,3,200,0,0").shapes()).containsExactly(new Circle(1, 2, 3));
    }

    @Test
    void theRemedyForAnAngleKeepsTheCallersMapping() {
        String text = "a,b,w,h,theta¶1,2,3,4,5";
        String remedy = "columns=x:a,y:b,angleDegrees:theta,centerX:a,centerY:b";
        assertThat(Reading.refusal(text, "columns=x:a,y:b")).hasMessageContaining(remedy + " ");
        assertThat(Reading.of(text, remedy).shapes()).containsExactly(new Obb(1, 2, 3, 4, 5));
    }

    @Test
    void theColumnCalledGeometryWinsOverOthers() {
        assertThat(Reading.of("centroid,Geometry¶POINT (0 0),POINT (1 2)").shapes())
                .containsExactly(new Point(1, 2));
    }

    @Test
    void severalColumnsMakeOneGroup() {
        String text = "image,class,x,y¶a,b,0,0¶\"a,b\",,0,0¶a,\"b,\",0,0¶,,0,0";
        for (String options : List.of("groupColumn=image,class", "columns=group:1,group:class")) {
            assertThat(Reading.of(text, options).tags())
                    .extracting(Tags::group)
                    .containsExactly("a,b", "a\\,b,", "a,b\\,", null);
        }
    }

    @Test
    void aScoreIsFoundByItsNameAndRefusedOnlyIfChosen() {
        assertThat(Reading.of("x;y;Conf¶0;0;0,9¶0.5;0;").tags())
                .extracting(Tags::score)
                .containsExactly(0.9, Tags.NO_SCORE);
        assertThat(Reading.withData("x,y,confidence,score¶0,0,1,2", "").tags())
                .containsExactly(new Tags(null, null, null, "{\"confidence\":\"1\",\"score\":\"2\"}", 2));
        assertThat(Reading.of("x,y,p¶0,0,7", "scoreColumn=p").tags().get(0).score())
                .isEqualTo(7);
        assertThat(Reading.of("x,y,score¶0,0,80%¶0,0,\"2,5 %\"¶0,0,high").tags())
                .extracting(Tags::score)
                .containsExactly(0.8, 0.025, Tags.NO_SCORE);
        assertThat(Reading.refusal("x,y,p¶0,0,high", "scoreColumn=p")).hasMessageContaining("line 2, column 3");
    }
}
