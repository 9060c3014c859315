package dev.hitbox.format.svg;

import dev.hitbox.geometry.TaggedShape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and names as a picture shows them, the same on every JDK. */
final class Words {
    private static final int LONGEST_NAME = 40;

    private Words() {}

    static String number(double value) {
        return number(value, 4);
    }

    static String number(double value, int digits) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        return rounded.scale() < 0
                ? rounded.toPlainString()
                : rounded.toString().replace('E', 'e');
    }

    static String count(long count, String singular, String plural) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? singular : plural);
    }

    static String count(long count, String noun) {
        return count(count, noun, noun + "s");
    }

    static String name(TaggedShape shape, String otherwise) {
        return name(shape.tags().id(), otherwise);
    }

    /** A shape's id, cut short if it is long. */
    static String name(@Nullable String id, String otherwise) {
        if (id == null) {
            return otherwise;
        }
        return id.codePoints().skip(LONGEST_NAME).findAny().isPresent()
                ? id.substring(0, id.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…"
                : id;
    }
}
