package dev.hitbox.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RecordingResources;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.io.Reading;
import dev.hitbox.io.shape.SceneSink;
import dev.hitbox.option.Options;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tables long enough to be read in blocks and written in runs, on several threads. The same table with carriage
 * returns for line ends, on one thread and with its data kept, is read row by row, and is the oracle.
 */
class LargeCsvTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final int ROWS = 9_000;
    private static final String HEADER = "id,group,x,y,width,height,score,note,yaw_deg";

    private static final String GROUPED = "groupColumn=group";

    private record Shape(Bounds bounds, String id, String group, double score) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void everyRowIsReadInOrder(int helpers) {
        List<String> rows = IntStream.range(0, 60_000)
                .mapToObj(i -> "b%d,g%d,%d.5,-0,2,1e-1,0.%d,,".formatted(i, i / 7, i, i % 10))
                .toList();
        List<Shape> expected = IntStream.range(0, rows.size())
                .mapToObj(i -> new Shape(new Bounds(i + 0.5, 0, i + 2.5, 0.1), "b" + i, "g" + i / 7, i % 10 / 10.0))
                .toList();
        assertThat(outcome(HEADER, rows, "\n", GROUPED, helpers)).isEqualTo(List.of(expected, List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# a remark",
                HEADER,
                "odd,g,,,,,,,",
                "odd,g,NA,NA,NA,NA,NA,,",
                "odd,g,5,5,-2,-2,,,",
                "odd,g, 5 ,5,2,2,,,",
                " odd , g ,5,5,2,2,,,",
                "\"o,\"\"d\",\"g\",\"5\",5,2,2,,,",
                "odd,g,5,5,2,2",
                "odd,g,5,5,2,2,,,,,",
                "odd,g,5,5,2,2,,,,spare",
                "odd,g,5,5,2,2,high,,",
                "odd,g,5,5,2,2,,a note,",
                "odd,g,5,5,2,2,,,45",
                "odd,g,5,5,2,2,,5\" nail,",
                "odd,g,5,5,2,2,,\"two¶lines\",",
                "odd,g,5,5,2,2,,\"rows¶a,g,5,5,2,2,,x\",",
                "odd,g,5,5,2,2,,,\"never closed",
                "odd,g,5,5,2,2,,\"closed\" early,",
                "odd,g,5,5,2,2,, \"late\",",
                "odd,g,5,5,2,2,,,\rodd,g,6,6,2,2,,,",
                "odd,g,5oo,5,2,2,,,",
                "odd,g,Infinity,5,2,2,,,",
                "odd,g,1e16,5,2,2,,,",
                "odd,g,\"5,5\",5,2,2,,,",
                "odd,g,\"1,234\",5,2,2,,,",
                "\uFFFF"
            })
    void anOddRowAnywhereHasTheEffectThatItHasRowByRow(String odd) {
        var random = new Random(odd.hashCode());
        for (int round = 0; round < 2 * ROUNDS; round++) {
            List<String> rows = rows(random, round % 2 == 0 ? ".25" : "");
            int copies = round % 4 == 3 ? 200 : 1 + random.nextInt(3);
            // Past the start of the file, from which its dialect is inferred.
            random.ints(copies, ROWS / 3, ROWS).forEach(at -> rows.set(at, odd));
            rows.set(ROWS - 1, random.nextInt(4) == 0 ? "last,g,1,1,x,1,,," : rows.get(ROWS - 1));
            assertReadsAsRowByRow(HEADER, rows, random.nextBoolean() ? "\n" : "\r\n", GROUPED);
        }
    }

    @Test
    void aQuotedCellMayLieAcrossTheEndOfABlock() {
        List<String> rows = rows(new Random(1), ".5");
        rows.set(ROWS / 2, "odd,g,5,5,2,2,,\"" + "a,g,1,1,2,2,,,¶".repeat(6_000) + "\",");
        List<?> outcome = assertReadsAsRowByRow(HEADER, rows, "\n", GROUPED);
        assertThat((List<?>) outcome.get(0)).hasSize(ROWS);
    }

    @Test
    void aLineMayBeLongerThanABlock() {
        List<String> rows = rows(new Random(2), ".5");
        rows.set(ROWS / 2, "odd,g,5,5,2,2,," + "long".repeat(40_000) + ",");
        assertThat((List<?>) assertReadsAsRowByRow(HEADER, rows, "\n", GROUPED).get(0))
                .hasSize(ROWS);
    }

    @Test
    void theDecimalMarkMayShowLate() {
        List<String> rows = lines(3 * ROWS, i -> "%d;%s;2;2;1,234".formatted(i, i == ROWS ? "1,234" : "7"));
        rows.set(2 * ROWS, "0,5;7;2;2;1,234");
        var shapes =
                (List<?>) assertReadsAsRowByRow("x;y;w;h;score", rows, "\n", "").get(0);
        assertThat(shapes.get(ROWS))
                .isEqualTo(new Shape(new Bounds(ROWS, 1.234, ROWS + 2, 1.234 + 2), null, null, 1.234));
    }

    @Test
    void aScoreAfterTheFirstDecimalPointIsReadByThatMark() {
        List<String> rows = lines(3 * ROWS, i -> "%s;7;2;2;1,234".formatted(i == ROWS ? "0.5" : "1"));
        var shapes =
                (List<?>) assertReadsAsRowByRow("x;y;w;h;score", rows, "\n", "").get(0);
        assertThat(shapes.get(2 * ROWS)).isEqualTo(new Shape(new Bounds(1, 7, 3, 9), null, null, 1234));
    }

    @ParameterizedTest
    @ValueSource(strings = {"group", "frame", "theta", "score"})
    void oneOddCellAmongBlocksOfBoxesCallsForItsOption(String column) {
        List<String> rows = lines(3 * ROWS, i -> "1,2,3,4," + (i == 2 * ROWS ? "7 x" : "0"));
        assertThat(assertReadsAsRowByRow("x,y,w,h," + column, rows, "\n", "match=greedy"))
                .singleElement()
                .isInstanceOf(Violation.class);
    }

    @Test
    void aRowOfTotalsIsSkipped() {
        List<String> rows = lines(3 * ROWS, i -> "b,1,2,3,4");
        rows.add("Total,%d,%d,%d,%d".formatted(3 * ROWS, 6 * ROWS, 9 * ROWS, 12 * ROWS));
        rows.add("");
        List<?> outcome = assertReadsAsRowByRow("id,x,y,w,h", rows, "\n", "");
        assertThat((List<?>) outcome.get(0)).hasSize(3 * ROWS);
        assertThat(outcome.get(1).toString()).contains("Skipped line " + (3 * ROWS + 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\t", ";", ", "})
    void otherSeparatorsAndTablesWithoutAHeader(String separator) {
        List<String> rows =
                lines(2 * ROWS, i -> String.join(separator, "k" + i / 9, "" + i, "0.5", "" + (i + 2), "3", "car"));
        rows.set(ROWS, separator + rows.get(ROWS));
        assertReadsAsRowByRow(rows.get(0), rows, "\n", "columns=group:1,minX:2,minY:3,maxX:4,maxY:5");
        assertReadsAsRowByRow(
                String.join(separator, "frame", "left", "top", "right", "bottom", "class"),
                rows.subList(0, ROWS),
                "\n",
                "columns=group:frame,group:class");
    }

    @Test
    void theLimitOnShapesHoldsForBlocks() {
        byte[] file = ("x,y,w,h\n" + "1,2,3,4\n".repeat(30_000)).getBytes(UTF_8);
        Budget budget = Budget.standard();
        budget.countShapes((int) budget.limits().shapes() - 29_999);
        assertThatThrownBy(() -> Reading.of(file, "", false, budget)).isInstanceOf(LimitException.class);
    }

    @Test
    void blankLinesTakeLittleMemory() {
        var resources = new RecordingResources(1);
        byte[] file = ("x,y,w,h\n" + "1,2,3,4\n".repeat(10_000) + "\n".repeat(2_000_000)).getBytes(UTF_8);
        assertThat(Reading.of(file, "", false, resources.budget()).shapes()).hasSize(10_000);
        assertThat(resources.peak()).isLessThan(20 << 20);
    }

    @Test
    void rowsAreWrittenInOrderHoweverLongTheirTexts() {
        IntFunction<String> text = row -> row % 5_000 == 2_047 ? "é".repeat(200_000) : "t".repeat(row / 400);
        var table = new Table(40_001, List.of(new Column.Integers("row", row -> row), new Column.Texts("text", text)));
        var written = new ByteArrayOutputStream();
        CsvTableWriter.write(written, table, new RecordingResources(3).budget());
        assertThat(written.toString(UTF_8))
                .isEqualTo(IntStream.range(0, table.rows())
                        .mapToObj(row -> row + "," + text.apply(row) + "\n")
                        .collect(Collectors.joining("", "row,text\n", "")));
    }

    @Test
    void noTextRunsAsAFormulaWhereverASpreadsheetSplitsIt() {
        List<String> ids = List.of("a;=1+1;", "a\t@b", "a\n-b", "a; \"+b", "=a;;=b", "a;b=c", "-5");
        var written = new ByteArrayOutputStream();
        CsvTableWriter.write(
                written, new Table(ids.size(), List.of(new Column.Texts("id", ids::get))), Budget.standard());
        assertThat(written.toString(UTF_8))
                .isEqualTo("id\na;'=1+1;\na\t'@b\n\"a\n'-b\"\n\"a;' \"\"+b\"\n'=a;;'=b\na;b=c\n-5\n");
    }

    private static List<String> rows(Random random, String fraction) {
        return lines(
                ROWS,
                i -> "b" + i + ",g" + i / 20 + "," + random.nextInt(999) + fraction + "," + random.nextInt(999) + ",30,"
                        + random.nextInt(9) + "," + random.nextInt(9) + ",,0");
    }

    private static List<String> lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<?> assertReadsAsRowByRow(String header, List<String> rows, String lineEnd, String options) {
        List<?> expected = outcome(header, rows, "\r", options, 0);
        assertThat(outcome(header, rows, lineEnd, options, 2)).isEqualTo(expected);
        return expected;
    }

    /** The shapes and warnings, or else the faults. In a row, ¶ is a line end. */
    private static List<?> outcome(String header, List<String> rows, String lineEnd, String options, int helpers) {
        byte[] file =
                (header + "¶" + String.join("¶", rows)).replace("¶", lineEnd).getBytes(UTF_8);
        Budget budget = new RecordingResources(helpers).budget();
        Keep[] kept = lineEnd.equals("\r") ? new Keep[] {Keep.DATA} : new Keep[0];
        var builder = new SceneSink(budget, new Options(Options.named()), kept);
        try {
            List<String> warnings = Reading.into(builder, file, options, budget);
            return List.of(shapesOf(builder.build()), warnings);
        } catch (InvalidInputException e) {
            return e.violations();
        }
    }

    private static List<Shape> shapesOf(Scene scene) {
        return IntStream.range(0, scene.size())
                .mapToObj(i -> new Shape(scene.bounds(i), scene.id(i), scene.group(i), scene.score(i)))
                .toList();
    }
}
