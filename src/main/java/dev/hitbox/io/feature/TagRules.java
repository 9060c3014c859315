package dev.hitbox.io.feature;

import dev.hitbox.error.Quote;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How tags come from columns and properties, which must be alike for files of two formats to be compared. */
public final class TagRules {
    /** The names that give a score unless the caller chooses one, the likeliest first. */
    public static final List<String> SCORE_NAMES = List.of("score", "confidence", "conf");

    private TagRules() {}

    /** The warning for the first value under one of {@link #SCORE_NAMES} that is not a number. */
    public static String notAScore(String value, String place) {
        return "The score " + Quote.of(value) + (place.isEmpty() ? "" : " (" + place + ")")
                + " is not a number, so such records have none.";
    }

    /** The group of several values, in which a comma or a backslash is escaped; null if all are missing. */
    public static @Nullable String group(List<@Nullable String> values) {
        if (values.stream().allMatch(Objects::isNull)) {
            return null;
        }
        return values.stream()
                .map(value -> value == null ? "" : value.replace("\\", "\\\\").replace(",", "\\,"))
                .collect(Collectors.joining(","));
    }
}
