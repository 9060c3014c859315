package dev.hitbox.io.json;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonToken;

/** Reads the vectors and bounds that requests are made of. */
public final class GeometryJson {
    static final Names<String> AXES = Names.of(List.of("x", "y"), List::of);

    private static final String NOT_TWO_NUMBERS = "Expected exactly two numbers, [x, y].";

    private GeometryJson() {}

    /** {@code {"x": 1, "y": 2}} or {@code [1, 2]}. */
    public static Vec vector(JsonIn in) {
        return vector(in, key -> {
            throw in.fault(AXES.unknown(key, "key"));
        });
    }

    /** Keys other than x and y go to {@code unknown}, with the cursor at their value. */
    static Vec vector(JsonIn in, Consumer<String> unknown) {
        if (in.isList()) {
            var xy = new Vec(nextOfTwo(in), nextOfTwo(in));
            if (in.parser().nextToken() != JsonToken.END_ARRAY) {
                throw in.fault(NOT_TWO_NUMBERS);
            }
            return xy;
        }
        in.requireObject("a vector such as {\"x\": 1, \"y\": 2} or [1, 2]");
        var x = JsonField.required("x", in::number);
        var y = JsonField.required("y", in::number);
        new JsonFields(x, y).read(in, unknown);
        return new Vec(x.get(), y.get());
    }

    private static double nextOfTwo(JsonIn in) {
        if (in.parser().nextToken() == JsonToken.END_ARRAY) {
            throw in.fault(NOT_TWO_NUMBERS);
        }
        return in.number();
    }

    /** {@code {"minX": 0, "minY": 0, "maxX": 4, "maxY": 3}}. */
    public static Bounds bounds(JsonIn in) {
        JsonField<Double> minX = JsonField.required("minX", in::number);
        JsonField<Double> minY = JsonField.required("minY", in::number);
        JsonField<Double> maxX = JsonField.required("maxX", in::number);
        JsonField<Double> maxY = JsonField.required("maxY", in::number);
        JsonFields.read(in, minX, minY, maxX, maxY);
        if (minX.get() > maxX.get() || minY.get() > maxY.get()) {
            throw in.fault("minX must be at most maxX, and minY at most maxY. Swap them.");
        }
        return new Bounds(minX.get(), minY.get(), maxX.get(), maxY.get());
    }
}
