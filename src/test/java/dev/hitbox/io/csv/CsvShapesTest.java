package dev.hitbox.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import dev.hitbox.io.Uploads;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvShapesTest {
    private static final Aabb BOX = Aabb.ofSize(1, 2, 3, 4);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;x;y;width;height\r\na;0;0;1,5;1\r\nb;1200;-2;1;1\r\n",
                "id\tx\ty\twidth\theight\ra\t0\t0\t1.5\t1\rb\t1200\t-2\t1\t1",
                "sep=;¶id;x;y;w;h¶a;0;0;1,5;1¶b;1.200;-2;1;1¶",
                "sep=:¶id:x:y:w:h¶a:0:0:1.5:1¶b:1200:-2:1:1¶",
                "\"Hall\" plan, first floor¶Points;;;;¶;;;;¶¶ID;X;Y;Width;Height¶a;0;0;1,5;1¶;;;;¶  ¶b;1 200;−2;1;1¶;;;;¶",
                "\" Height \", \"WIDTH\" , y , x, \"id\"¶1, \"1.5\", 0, 0, \"a\"¶1, 1, -2, \"1,200\", b ¶",
                ",id,x,y,width,height,¶,a,0,0,1.5,1,¶,b,1.2e3,-2,+1,1.,¶",
                "id,X (mm),Y (mm),\"Width¶(mm)\",Height [mm]¶a,0,0,1.5,1¶b,1200,-2,1,1¶",
                "# exported¶# id,x,y,width,height¶a,0,0,1.5,1¶# second part¶b,1200,-2,1,1¶",
                "id,x,y,width,height¶a,0,0,1.5,1¶\uFEFFid,x,y,width,height¶b,1200,-2,1,1¶",
                "\"id\" \"x\"  \"y\" \"w\" \"h\"  ¶\"1\" \"a\" 0 0 1.5 1 ¶\"2\" \"b\" 1200 -2 1 1  ¶",
                "id,type,x,y,width,height¶a,Rectangle,0,0,1.5,1¶b,,1200,-2,1,1¶"
            })
    void exportsReadLikeTheCleanFile(String export) {
        Reading clean = Reading.of("id,x,y,width,height¶a,0,0,1.5,1¶b,1200,-2,1,1¶");
        assertThat(clean.shapes()).containsExactly(Aabb.ofSize(0, 0, 1.5, 1), Aabb.ofSize(1200, -2, 1, 1));
        assertThat(Reading.of(export)).isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file,width,height,xmin,ymin,xmax,ymax¶a.jpg,640,480,1,2,4,6",
                "left,top,right,bottom,width,height¶1,2,4,6,640,480",
                "x,y,minX,minY,maxX,maxY¶2.5,4,1,2,4,6",
                "type,x,y,w,h¶sofa,1,2,3,4¶box,1,2,3,4",
                "x,y,w,h,rotation,points¶1,2,3,4,0.0,250",
                ",cx,cy,w,h¶0,2.5,4,3,4"
            })
    void aCompleteDescriptionWins(String text) {
        Reading csv = Reading.of(text);
        assertThat(csv.shapes()).containsOnly(BOX);
        assertThat(csv.warnings()).isEmpty();
    }

    @Test
    void theTypeComesFromTheOptionAColumnOrTheFilledCells() {
        assertThat(Reading.of("x1,y1,x2,y2¶4,6,1,2", "type=aabb").shapes()).containsExactly(BOX);
        assertThat(Reading.of("x1,y1,x2,y2,type¶4,6,1,2,segment").shapes()).containsExactly(new Segment(4, 6, 1, 2));
        assertThat(Reading.of("x1,y1,x2,y2,r¶4,6,1,2,3").shapes()).containsExactly(new Capsule(4, 6, 1, 2, 3));
        assertThat(Reading.of("cx,cy,w,h,angle degrees¶1,2,3,4,5").shapes()).containsExactly(new Obb(1, 2, 3, 4, 5));
        assertThat(Reading.of("x,y,r,w,h¶1,2,3,,¶1,2,,3,4").shapes()).containsExactly(new Circle(1, 2, 3), BOX);
        assertThat(Reading.of("x,y,height¶1,2,3", "type=point").shapes()).containsExactly(new Point(1, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[[0,0],[4.5,0],[0,3]]", "0,0 4.5,0 0,3", "(0 0, 4.5 0, 0 3)", "[0, 0, 4.5, 0, 0, 3]"})
    void readsVerticesFromACell(String points) {
        assertThat(Reading.of("Points¶type;points¶polygon;" + points).shapes())
                .containsExactly(new Polygon(Points.of(0, 0, 4.5, 0, 0, 3), List.of()));
    }

    @Test
    void readsHoles() {
        Reading csv =
                Reading.of("type;points;holes¶polygon;0,0 9,0 9,9 0,9;[[[1,1],[2,1],[1,2]], [[5,5],[7,5],[5,7]]]");
        assertThat(csv.shapes().get(0).area()).isEqualTo(81 - 0.5 - 2);
    }

    @Test
    void picksTagsAndKeepsOtherColumnsAsText() {
        var options = "idColumn=name&layerColumn=Kind&groupColumn=image path";
        Reading csv = Reading.withData(
                "id,name,kind,image_path,x,y,note,note¶007,\" a\",tree,1.tif,0,0,\"say \"\"hi\"\"\",b", options);
        assertThat(csv.tagged().get(0).tags())
                .isEqualTo(new Tags(
                        " a", "tree", "1.tif", "{\"id\":\"007\",\"note\":\"say \\\"hi\\\"\",\"note column 8\":\"b\"}"));
        assertThat(csv.warnings()).isEmpty();
        assertThatThrownBy(() -> Reading.of("x,y¶0,0", options))
                .hasMessageContainingAll("idColumn", "'name'", "'x', 'y'");
    }

    @ParameterizedTest
    @CsvSource({"raduis,radius", "Radius2,radius", "'widht,hieght',width"})
    void aMisspeltSizeIsNotKeptAsDataInSilence(String columns, String meant) {
        assertThatThrownBy(() -> Reading.withData("x,y," + columns + "¶0,0,1", ""))
                .hasMessageContaining("columns=" + meant + ":");
        assertThat(Reading.withData("x,y,weight¶0,0,1", "").warnings()).isEmpty();
    }

    @Test
    void dropsPaddingButNoOtherCharacter() {
        assertThat(Reading.of("id,x,y¶\u00A0\u001B[1m ,0,0¶\u001A").tagged())
                .singleElement()
                .satisfies(shape -> assertThat(shape.tags().id()).isEqualTo("\u001B[1m"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10_000})
    void paddingAndLineEndsInQuotesAreReadAlikeAtAnyLength(int before) {
        String text = "x,y,w,h,id¶" + "1,2,3,4,a¶".repeat(before)
                + "1,2,3,4, \"b\" ¶1,2,3,4,\"c\rd\"¶1,2,3,4,\"e\r\"¶1,2,3,4,f¶";
        assertThat(Reading.of(text).tags().stream().skip(before))
                .extracting(Tags::id)
                .containsExactly("b", "c\rd", "e\r", "f");
    }

    @Test
    void aHeaderAloneIsAnEmptyScene() {
        assertThat(Reading.of("id,x,y,radius").shapes()).isEmpty();
        assertThat(Reading.of("x1;y1;x2;y2\r\n").shapes()).isEmpty();
    }

    @Test
    void skipsARowOfTotalsButNotAShapeCalledTotal() {
        Reading summed = Reading.of("id,x,y¶a,1,2¶b,3,4¶Total,4,6");
        assertThat(summed.shapes()).hasSize(2);
        assertThat(summed.warnings()).singleElement().asString().contains("line 4");
        assertThat(Reading.of("id,x,y¶a,1,2¶b,3,4¶Total,4,7").shapes()).hasSize(3);
        assertThat(Reading.of("id,x,y¶a,1,2¶b,3,4¶c,4,6").shapes()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Plan¶¶x,y,r¶0,0,1¶0,abc,1              | 5 | 2 | 'abc' is not a number
            id,x,y¶"a¶b",0,0¶c,0,NaN               | 4 | 3 | 'NaN' is not a number
            x,y¶0,1e16                             | 2 | 2 | too large
            x,y,r¶0,0,                             | 2 | 3 | 'r' is empty
            x,y,r¶0,0,-1                           | 2 | 3 | 0 or more
            x,y,r¶0,0,1,5                          | 2 | 4 | decimal comma
            x,y,id¶0,0,"a¶1,1,b¶                   | 2 | 3 | never closes
            x,y,id¶0,0,"a"b                        | 2 | 3 | closing quote
            x,y,w,h,angle¶0,0,1,1,0¶0,0,1,1,90°    | 1 | 5 | angleDegrees
            x,y,w,h,angleDegrees¶0,0,1,1,45          | 1 | 5 | centerX
            type,x,y,r¶circle,0,0,1¶circel,0,0,1   | 3 | 1 | Did you mean 'circle'
            type,x,y,r¶capsule,0,0,1               | 2 | 1 | capsule needs the columns
            type;points¶polygon;0,0 1,1 1,0 0,1    | 2 | 2 | crosses
            type;points¶polyline;[[0,0,0],[1,1,1]] | 2 | 2 | x,y pairs
            type;points¶polyline;0,5 1 2,5 3       | 2 | 2 | decimal points
            x1,y1,x2,y2¶0,0,1,1¶0,0,1,1            | 1 | 0 | type=segment
            x,y,r,w,h¶0,0,1,1,1                    | 1 | 0 | type=circle
            x,y,width,depth¶0,0,1,1                | 1 | 0 | type=point
            Plan¶xmin,ymin,xmax¶0,0,1              | 2 | 0 | maxY
            x,y,w,h,width¶0,0,1,1,1                | 1 | 5 | both give width
            x (m),y (m),r (cm)¶0,0,1               | 1 | 3 | different units
            0,0,1¶1,1,1                            | 1 | 0 | header
            x,y,radius0,0,11,0,1                   | 1 | 0 | --data-binary
            """)
    void namesTheLineAndColumnOfAFault(String text, int line, int column, String mention) {
        assertThat(Reading.refusal(text).violations()).singleElement().satisfies(fault -> {
            assertThat(fault.detail()).contains(mention);
            assertThat(List.of(fault.line(), fault.column())).containsExactly(line, column);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,0,"a¶1,1,b | never closes
            0,0,"a"b     | closing quote
            """)
    void findsAStrayQuoteFarDownALargeFile(String row, String mention) {
        assertThat(Reading.refusal("x,y,id¶" + "0,0,a¶".repeat(20_000) + row))
                .hasMessageContainingAll("line 20002, column 3", mention);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20_000})
    void bytesThatAreNotUtf8AreRefusedByTheirLine(int before) {
        byte[] file = ("x,y,id\n" + "0,0,a\n".repeat(before) + "0,0,é\n0,0,b\n").getBytes(ISO_8859_1);
        assertThatThrownBy(() -> Reading.of(file, "", false, Budget.standard()))
                .hasMessageContainingAll("line " + (before + 2), "charset=");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Press|'start|the|pump'|now",
                "'Mind|the|step”",
                "a|'|b|'",
                "'Stop',|he|said|'no",
                "'it''s|6'|'a'b'"
            })
    void aQuotationMarkInUnquotedTabSeparatedTextIsContent(String sentence) {
        List<String> words = List.of(sentence.replace('\'', '"').split("\\|"));
        for (String row : List.of("0\t0\t%s\n", "%s\t0\t0\r\n", "0\t%s\t0\r\r\n")) {
            String header = row.replaceFirst("0", "x").replaceFirst("0", "y").formatted("id");
            for (int before : new int[] {0, 12_000}) {
                String text = header
                        + row.formatted("word").repeat(before)
                        + words.stream().map(row::formatted).collect(Collectors.joining());
                assertThat(Reading.of(text).tagged().stream().skip(before))
                        .extracting(shape -> shape.tags().id())
                        .isEqualTo(words);
            }
        }
    }

    @Test
    void quotesThatEncloseWholeRowsOfACsvAreRefused() {
        assertThat(Reading.refusal("x,y,id¶0,0,\"start¶1,1,the¶2,2,pump\"")).hasMessageContainingAll("line 2", "rows");
        assertThat(Reading.of("x,y,id¶0,0,\"Flat 3,¶Mill Lane, Leeds\"").shapes())
                .hasSize(1);
    }

    @Test
    void aSpreadsheetsQuotesInTabSeparatedTextStillQuote() {
        String text = "id\tx\ty\tlayer¶'a\tb'\t0\t0\t'c''d'¶'e\r\n¶''f'\t0\t0\t'g¶h\ti'¶'j\t0\t0\tk'";
        assertThat(Reading.of(text.replace('\'', '"')).tagged())
                .extracting(shape -> shape.tags().id() + "|" + shape.tags().layer())
                .containsExactly("a\tb|c\"d", "e\r\n\n\"f|g\nh\ti", "\"j|k\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Part,Along,Side¶R1,12.5,top",
                "Part,Along,Side¶R1,top,left",
                "Part,Along,Side¶R1,12.5,points",
                "Parts list¶Part,Along,Side¶R1,12.5,top",
                ",Along,Side¶R1,12.5,top"
            })
    void aRowThatHoldsAFieldsNameIsNotTakenForTheHeader(String text) {
        assertThat(Reading.refusal(text)).hasMessageContaining("'Along', 'Side'");
    }

    @Test
    void reportsTheFirstTwentyFaults() {
        assertThat(Reading.refusal("x,y¶" + "0,0¶0,?¶".repeat(50)).violations())
                .extracting(Violation::line)
                .hasSize(20)
                .startsWith(3, 5, 7);
    }

    @Test
    void keepsToTheLimits() {
        for (String text : List.of("x,y\n" + "0,0\n".repeat(4), "type;points\npolyline;" + "0,0 ".repeat(101))) {
            assertThatThrownBy(() -> Reading.of(Reading.bytes(text), "", false, Uploads.budget(1000, 3)))
                    .isInstanceOf(LimitException.class);
        }
        assertThat(Reading.refusal("x,y¶0,\"" + "1".repeat(17 << 20))).hasMessageContaining("longer than");
        assertThat(Reading.refusal("x,y¶" + ",".repeat(70_000))).hasMessageContaining("longer than");
        assertThat(Reading.refusal("x,y¶" + ("a".repeat(1000) + ",").repeat(17_000)))
                .hasMessageContaining("longer than");
    }
}
