package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;

/** The request and answer of {@code /v1/separate}. */
public final class SeparateJson {

    private SeparateJson() {}

    public static SeparateQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.DATA);
        var obstacles = request.scene("obstacles", Keep.OUTLINES).optional();
        var bounds = JsonField.optional("bounds", () -> RouteJson.bounds(request.in()));
        request.fields(shapes, obstacles, bounds);
        request.requirePlanar(shapes.get(), obstacles.orElse(Scene.EMPTY));
        return SeparateQuery.of(shapes.get(), obstacles.orElse(Scene.EMPTY), bounds.orNull(), request.options());
    }

    public static void write(JsonOut out, SeparateQuery query, SeparateQuery.Answer answer) {
        out.flag("separated", answer.separated());
        out.number("remaining", answer.remaining());
        out.objects("shapes", answer.shapes(), shape -> ShapeWriter.write(out, shape));
        out.objects("deltas", answer.deltas(), delta -> {
            out.number("x", delta.x());
            out.number("y", delta.y());
        });
    }
}
