package dev.hitbox.io.json.route;

import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.GeometryJson;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.scene.LayerPairs;
import java.util.List;

/** The request and answer of {@code /v1/separate}. */
public final class SeparateJson {
    public static final RequestReader<SeparateQuery> READER = JsonRequest.reader(SeparateJson::read)
            .withOptions(Option.CLEARANCE, Option.LAYER_PAIRS, Option.TOLERANCE, Option.Y_AXIS)
            .withFiles("shapes", "obstacles")
            .withBodyAs("shapes");

    private SeparateJson() {}

    private static SeparateQuery read(JsonRequest request) {
        var shapes = request.shapes("shapes");
        var obstacles = request.shapes("obstacles").optional();
        var bounds = JsonField.optional("bounds", () -> GeometryJson.bounds(request.in()));
        var layerPairs = LayerJson.pairs(request);
        request.fields(shapes, obstacles, bounds, layerPairs);
        Options options = request.options();
        return new SeparateQuery(
                shapes.get(),
                obstacles.orElse(List.of()),
                bounds.orNull(),
                options.nonNegative(Option.CLEARANCE, 0),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)),
                options.tolerance());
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
