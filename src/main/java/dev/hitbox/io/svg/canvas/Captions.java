package dev.hitbox.io.svg.canvas;

import dev.hitbox.geometry.shape.TaggedShape;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats numbers and names for pictures, the same on every JDK. */
public final class Captions {
    private static final int MAX_NAME_LENGTH = 40;

    private Captions() {}

    public static String number(double value) {
        return number(value, 4);
    }

    public static String number(double value, int digits) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
        return rounded.scale() < 0
                ? rounded.toPlainString()
                : rounded.toString().replace('E', 'e');
    }

    public static String count(long count, String singular, String plural) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? singular : plural);
    }

    public static String count(long count, String noun) {
        return count(count, noun, noun + "s");
    }

    public static String name(TaggedShape shape, String fallback) {
        return name(shape.tags().id(), fallback);
    }

    /** A shape's id, cut short if it is long. */
    static String name(@Nullable String id, String fallback) {
        if (id == null) {
            return fallback;
        }
        return id.codePoints().skip(MAX_NAME_LENGTH).findAny().isPresent()
                ? id.substring(0, id.offsetByCodePoints(0, MAX_NAME_LENGTH - 1)) + "…"
                : id;
    }
}
