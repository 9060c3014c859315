package dev.hitbox.io.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.shape.Point;
import dev.hitbox.io.Reading;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvNumbersTest {
    @Test
    void everyNumberIsTheNearestDouble() {
        var random = new Random(5);
        var text = new StringBuilder("x;y\n0.5;0\n");
        var expected = new ArrayList<Point>();
        expected.add(new Point(0.5, 0));
        for (int i = 0; i < 10_000; i++) {
            var value = new BigDecimal(
                    random.nextGaussian() * Math.pow(10, random.nextInt(24) - 12),
                    new MathContext(1 + random.nextInt(20)));
            text.append(value.toPlainString()).append(';').append(value).append('\n');
            expected.add(new Point(Double.parseDouble(value.toString()), Double.parseDouble(value.toString())));
        }
        assertThat(Reading.of(text.toString()).shapes()).isEqualTo(expected);
        assertThat(Reading.of(text.toString().replace('.', ',')).shapes()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x;y¶1,234;0,5         | 1.234
            x;y¶1,234;0.5         | 1234
            x;y¶1.234;0¶0;1,5     | 1234
            x;y¶1.234;0¶0;0.125   | 1.234
            x;y¶1,234;1,234,567   | 1234
            x;y¶1.234;0¶0;1234.567| 1.234
            x;y¶1.234,5;0         | 1234.5
            x;y¶1'234.5;0         | 1234.5
            x;y¶１２;0            | 12
            x,y¶1.234,0           | 1.234
            x;y;score¶1,234;0;0,9           | 1.234
            x,y¶"1,234","2,5"     | 1.234
            """)
    void anotherNumberSettlesWhatAMarkMeans(String text, double x) {
        Reading csv = Reading.of(text);
        assertThat(((Point) csv.shapes().get(0)).x()).isEqualTo(x);
        assertThat(csv.warnings()).isEmpty();
    }

    @Test
    void theSettlingNumberMayComeLast() {
        Reading csv = Reading.of("x;y¶7;7¶" + "1,234;0¶".repeat(20_000) + "0,5;0¶8;8");
        assertThat(csv.shapes())
                .hasSize(20_003)
                .startsWith(new Point(7, 7), new Point(1.234, 0))
                .endsWith(new Point(1.234, 0), new Point(0.5, 0), new Point(8, 8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x;y¶0;0¶5;1,234",
                "x,y¶0,0¶5,\"1,234\"",
                "x;y¶0;0¶5;1.234",
                "x\ty¶0\t0¶5\t1.234",
                "x;y;part¶0;0;¶5;1,234;3.1"
            })
    void whatStaysAmbiguousAsksForTheOption(String text) {
        assertThat(Reading.refusal(text)).hasMessageContainingAll("line 3, column 2", "234", "decimal=comma");
        String decimal = text.contains("1,234") ? "decimal=comma" : "decimal=point";
        assertThat(Reading.of(text, decimal).shapes()).endsWith(new Point(5, 1.234));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,5",
                "1.2.3",
                "12,34.5",
                "0x10",
                "1d",
                "5²",
                "1 2",
                "-",
                ".",
                "1e",
                "Infinity",
                "3 m",
                "0x1.0000000000000p3",
                "1.0000000000000000f",
                "1.00000000000.00000"
            })
    void nothingElsePassesForANumber(String cell) {
        assertThat(Reading.refusal("x;y¶0.5;" + cell)).hasMessageContainingAll("line 2, column 2", cell);
    }
}
