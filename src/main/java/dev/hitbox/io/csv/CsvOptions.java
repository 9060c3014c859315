package dev.hitbox.io.csv;

import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.ShapeSchema;
import java.util.List;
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
    /** Those that {@link #of} reads. */
    public static final List<Option> OPTIONS =
            List.of(Option.TYPE, Option.ID_COLUMN, Option.LAYER_COLUMN, Option.GROUP_COLUMN, Option.DECIMAL);

    public static final CsvOptions NONE = new CsvOptions(null, null, null, null, null, false);

    public static CsvOptions of(Options options, boolean keepOtherColumns) {
        return new CsvOptions(
                options.has(Option.TYPE)
                        ? options.parsed(
                                Option.TYPE, ShapeType.AABB, name -> ShapeSchema.TYPES.require(name, "shape type"))
                        : null,
                options.text(Option.ID_COLUMN),
                options.text(Option.LAYER_COLUMN),
                options.text(Option.GROUP_COLUMN),
                options.has(Option.DECIMAL) ? options.choice(Option.DECIMAL, DecimalMark.POINT) : null,
                keepOtherColumns);
    }
}
