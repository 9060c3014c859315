package dev.hitbox.format.csv;

import dev.hitbox.geometry.ShapeType;
import org.jspecify.annotations.Nullable;

/**
 * What a caller says about a table; null where the table speaks for itself.
 *
 * @param keepOtherColumns whether columns that describe no shape go into its data, rather than into a warning
 */
public record CsvOptions(
        @Nullable ShapeType type,
        @Nullable String idColumn,
        @Nullable String layerColumn,
        @Nullable String groupColumn,
        @Nullable DecimalMark decimal,
        boolean keepOtherColumns) {
    public static final CsvOptions NONE = new CsvOptions(null, null, null, null, null, false);
}
