package dev.hitbox.io.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import dev.hitbox.io.table.Rows;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams of several record batches, whose boxes reach the scene in several slices. */
class LargeArrowTest {
    private static final int SLICE = Rows.MAX_SIZE;
    private static final int ROWS = 4 * SLICE;

    @Test
    void everyRowKeepsItsOwnTags() {
        Reading reading = read(
                "groupColumn=group",
                row -> 2,
                new Column.Integers("group", row -> row / 7),
                new Column.Texts("id", row -> row % 3 == 0 ? null : "b" + row),
                new Column.Numbers("score", row -> row / 16.0));
        assertThat(reading.warnings()).isEmpty();
        assertThat(reading.tagged())
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(row -> new TaggedShape(
                                box(row),
                                new Tags(row % 3 == 0 ? null : "b" + row, null, "" + row / 7, null, row / 16.0)))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, SLICE - 1, SLICE, SLICE + 1, ROWS - 1})
    void anInvertedBoxIsTurnedRoundInItsPlace(int odd) {
        List<Shape> expected = new ArrayList<>(
                IntStream.range(0, ROWS).mapToObj(LargeArrowTest::box).toList());
        expected.set(odd, Reading.of("x,y,w,h¶" + odd + ",1,-2,3").shapes().get(0));
        assertThat(read("", row -> row == odd ? -2 : 2).shapes()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {SLICE - 1, SLICE, ROWS - 1})
    void aFaultNamesItsRow(int odd) {
        assertThatThrownBy(() -> read("", row -> row == odd ? 1e16 : 2)).hasMessageContaining("/" + odd + "/w");
        var scores = new Column.Texts("p", row -> row == odd ? "high" : "0.5");
        assertThatThrownBy(() -> read("scoreColumn=p", row -> 2, scores)).hasMessageContaining("/" + odd + "/p");
    }

    @Test
    void aColumnThatIsFirstFilledLateIsStillAskedAbout() {
        for (String name : List.of("theta", "group")) {
            var late = new Column.Texts(name, row -> row == ROWS - 5 ? "30" : null);
            assertThatThrownBy(() -> read("", row -> 2, late)).hasMessageContaining("'" + name + "'");
        }
    }

    @Test
    void rowsThatShareALongTextAreAllRead() throws IOException {
        assertThat(Reading.of(ArrowSourceTest.sample("shared.arrows"), "", false, Budget.standard()))
                .isEqualTo(Reading.of("x,y,w,h,id" + ("¶1,1,1,1," + "a".repeat(1000)).repeat(300)));
    }

    private static Shape box(int row) {
        return Aabb.of(new Bounds(row, 1, row + 2, 4));
    }

    private static Reading read(String options, IntToDoubleFunction widths, Column... others) {
        var columns = new ArrayList<Column>(List.of(
                new Column.Integers("x", row -> row),
                new Column.Numbers("y", row -> 1),
                new Column.Numbers("w", widths),
                new Column.Numbers("h", row -> 3)));
        columns.addAll(List.of(others));
        var stream = new ByteArrayOutputStream();
        ArrowTableWriter.write(stream, new Table(ROWS, columns));
        return Reading.of(stream.toByteArray(), options, false, Budget.standard());
    }
}
