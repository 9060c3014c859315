package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.LayerPairs;

/** The request and answer of {@code /v1/suppress}. */
public final class SuppressJson {
    public static final RequestReader<SuppressQuery> READER = JsonRequest.reader(SuppressJson::read)
            .withOptions(Option.MIN_IOU, Option.LAYER_PAIRS, Option.TOLERANCE, Option.Y_AXIS)
            .matching()
            .withFiles("shapes")
            .withBodyAs("shapes");

    private SuppressJson() {}

    private static SuppressQuery read(JsonRequest request) {
        var shapes = request.scene("shapes");
        var layerPairs = LayerJson.pairs(request);
        request.fields(shapes, layerPairs);
        Options options = request.options();
        if (!options.has(Option.MIN_IOU)) {
            throw InvalidInputException.at(
                    "/minIou", "minIou is required: the IoU from which two shapes are duplicates, as in ?minIou=0.5.");
        }
        return new SuppressQuery(
                shapes.get(),
                options.number(Option.MIN_IOU, 0, 0, 1),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)),
                options.tolerance());
    }

    public static void write(JsonOut out, SuppressQuery query, Suppression result) {
        out.indices("kept", result.kept());
        JsonTableWriter.write(out, "suppressed", result.suppressed());
    }
}
