package dev.hitbox.geometry.shape;

import org.jspecify.annotations.Nullable;

/**
 * What a caller attaches to a shape; null where it gave nothing.
 *
 * @param data any value, as JSON text
 * @param score ranks the shape in matching and suppression; {@link #NO_SCORE} if it has none
 * @param crowdOf for a COCO crowd, the layer of the objects that it stands for
 */
public record Tags(
        @Nullable String id,
        @Nullable String layer,
        @Nullable String group,
        @Nullable String data,
        double score,
        @Nullable String crowdOf) {
    public static final double NO_SCORE = Double.NaN;

    private static final String DEFAULT_LAYER = "default";
    public static final Tags NONE = new Tags(null, null, null, null);

    /** For a shape that is no crowd. */
    public Tags(
            @Nullable String id, @Nullable String layer, @Nullable String group, @Nullable String data, double score) {
        this(id, layer, group, data, score, null);
    }

    /** Without a score. */
    public Tags(@Nullable String id, @Nullable String layer, @Nullable String group, @Nullable String data) {
        this(id, layer, group, data, NO_SCORE);
    }

    public boolean hasScore() {
        return !Double.isNaN(score);
    }

    public String layerOrDefault() {
        return layer == null ? DEFAULT_LAYER : layer;
    }

    /** An upper estimate of the heap that the texts take. */
    public long bytes() {
        return bytes(id) + bytes(layer) + bytes(group) + bytes(data) + bytes(crowdOf);
    }

    /** The same for any one text. */
    public static long bytes(@Nullable String text) {
        return text == null ? 0 : 48 + 2L * text.length();
    }
}
