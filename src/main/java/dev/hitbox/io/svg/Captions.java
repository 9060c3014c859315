package dev.hitbox.io.svg;

import dev.hitbox.geometry.shape.TaggedShape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and names as a picture shows them, the same on every JDK. */
final class Captions {
    private static final int MAX_NAME_LENGTH = 40;

    private Captions() {}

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
        return id.codePoints().skip(MAX_NAME_LENGTH).findAny().isPresent()
                ? id.substring(0, id.offsetByCodePoints(0, MAX_NAME_LENGTH - 1)) + "…"
                : id;
    }
}
