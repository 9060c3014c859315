package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;

/** The request and answer of {@code /v1/suppress}. */
public final class SuppressJson {

    private SuppressJson() {}

    public static SuppressQuery read(JsonRequest request) {
        request.input().setMatches();
        var shapes = request.scene("shapes", Keep.OUTLINES);
        request.fields(shapes);
        Scene list = request.isLonLat(null, shapes.get()) ? request.lonLat("shapes", shapes.get()) : shapes.get();
        return SuppressQuery.of(list, request.options());
    }

    public static void write(JsonOut out, SuppressQuery query, Suppression result) {
        out.indices("kept", result.kept());
        JsonTableWriter.write(out, "suppressed", result.suppressed());
    }
}
