package dev.hitbox.io.json.route;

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

/** What the routes that ask many independent questions of one scene have in common. */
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
            request.nameLayers(layers);
            return layers;
        });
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
