package dev.hitbox.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalTest {
    private static final String AFTER = ",        ";

    @Test
    void readsAnyDigitsAsTheJdkDoes() {
        var random = new Random(1);
        for (int i = 0; i < 200_000; i++) {
            String whole = random.nextInt(4) == 0 ? "0" : (1 + random.nextInt(9)) + digits(random, random.nextInt(19));
            String fraction = random.nextInt(8) == 0 ? "" : "." + digits(random, 1 + random.nextInt(19));
            String exponent =
                    random.nextInt(20) > 0 ? "" : List.of("e", "E-", "e+").get(random.nextInt(3)) + random.nextInt(400);
            assertReads((random.nextBoolean() ? "-" : "") + whole + fraction + exponent);
        }
    }

    @Test
    void roundsRightlyAtAndBesideHalfway() {
        var random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            double below = Math.scalb(random.nextDouble(1, 2), random.nextInt(60));
            BigDecimal halfway = new BigDecimal(below).add(new BigDecimal(Math.ulp(below) / 2));
            for (RoundingMode way : List.of(RoundingMode.UP, RoundingMode.DOWN)) {
                assertReads(halfway.round(new MathContext(16 + i % 3, way)).toPlainString());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "+1", ".5", "1.", "-.5", "01", "-00", "1e", "1e+", "1.e3", "NaN", "٣", "/", ":"})
    void refusesWhatJsonDoes(String text) {
        byte[] bytes = (text + AFTER).getBytes(UTF_8);
        assertThat(new Decimal('.').read(bytes, 0, bytes.length)).isEqualTo(Decimal.NONE);
    }

    @Test
    void neverTakesAPartOfANumberForTheWhole() {
        byte[] bytes = "-123456789.123456789e-12".getBytes(UTF_8);
        for (int to = 0; to <= bytes.length; to++) {
            assertThat(new Decimal('.').read(bytes, 0, to)).isEqualTo(Decimal.NONE);
        }
    }

    private static String digits(Random random, int count) {
        var digits = new StringBuilder();
        random.ints(count, 0, 10).forEach(digits::append);
        return digits.toString();
    }

    private static void assertReads(String number) {
        for (char mark : new char[] {'.', ','}) {
            var decimal = new Decimal(mark);
            byte[] bytes = (number.replace('.', mark) + AFTER.replace(',', ';')).getBytes(UTF_8);
            assertThat(decimal.read(bytes, 0, bytes.length)).as(number).isEqualTo(number.length());
            assertThat(Double.valueOf(decimal.value())).as(number).isEqualTo(Double.valueOf(number));
        }
    }
}
