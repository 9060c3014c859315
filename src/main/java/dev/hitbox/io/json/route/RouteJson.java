package dev.hitbox.io.json.route;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.Scene;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The parts that several routes' requests and answers have in common. */
final class RouteJson {

    static final int BYTES_PER_QUESTION = 160;

    private RouteJson() {}

    /** A required list of questions of one kind. */
    static <T> JsonField<List<T>> questions(String name, JsonRequest request, Function<JsonRequest, T> question) {
        return JsonField.required(name, () -> request.in().list(BYTES_PER_QUESTION, () -> question.apply(request)));
    }

    /** The same for questions that each hold a shape, which {@code withShape} replaces if it is skipped. */
    static <T> JsonField<List<T>> questions(
            String name,
            JsonRequest request,
            Function<JsonRequest, T> question,
            BiFunction<T, TaggedShape, T> withShape) {
        return request.itemsWithShapes(name, BYTES_PER_QUESTION, () -> question.apply(request), withShape);
    }

    /** An optional list of the names of layers. */
    static JsonField<Set<String>> layers(String field, JsonRequest request) {
        JsonIn in = request.in();
        return JsonField.optional(field, () -> {
            var layers = new LinkedHashSet<>(in.list(JsonIn.BYTES_PER_NAME, in::name));
            request.input().nameLayers(layers);
            return layers;
        });
    }

    /** {@code {"minX": 0, "minY": 0, "maxX": 4, "maxY": 3}}. */
    static Bounds bounds(JsonIn in) {
        var minX = JsonField.required("minX", in::number);
        var minY = JsonField.required("minY", in::number);
        var maxX = JsonField.required("maxX", in::number);
        var maxY = JsonField.required("maxY", in::number);
        in.fields(minX, minY, maxX, maxY);
        if (minX.get() > maxX.get() || minY.get() > maxY.get()) {
            throw in.fault("minX must be at most maxX, and minY at most maxY. Swap them.");
        }
        return new Bounds(minX.get(), minY.get(), maxX.get(), maxY.get());
    }

    /** Names the shape that was hit. */
    static void hitShape(JsonOut out, Scene scene, int index) {
        out.number("index", index);
        out.text("id", scene.id(index));
    }

    static void hitPart(JsonOut out, int part) {
        if (part != PreparedShape.NO_PART) {
            out.number("part", part);
        }
    }
}
