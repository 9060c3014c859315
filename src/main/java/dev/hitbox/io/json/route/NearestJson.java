package dev.hitbox.io.json.route;

import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.NearestQuery.Probe;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.List;
import java.util.Set;

/** The request and answer of {@code /v1/nearest}. */
public final class NearestJson {
    public static final RequestReader<NearestQuery> READER = JsonRequest.reader(NearestJson::read)
            .withOptions(NearestQuery.OPTIONS)
            .withFiles("shapes", "queries");

    private NearestJson() {}

    private static NearestQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var queries = RouteJson.questions("queries", request, NearestJson::probe, Probe::with)
                .orFile(() -> probesInFile(request));
        request.fields(shapes, queries);
        return NearestQuery.of(shapes.get(), queries.get(), request.options());
    }

    private static Probe probe(JsonRequest request) {
        JsonIn in = request.in();
        var shape = JsonField.required("shape", request::shape);
        var k = JsonField.of(Probe.K, in);
        var maxDistance = JsonField.of(Probe.MAX_DISTANCE, in);
        var layers = RouteJson.layers("layers", request);
        JsonFields.read(in, shape, k, maxDistance, layers);
        return new Probe(shape.get(), k.get(), maxDistance.get(), layers.orElse(Set.of()));
    }

    private static List<Probe> probesInFile(JsonRequest request) {
        Scene shapes = request.sceneInFile("queries", Keep.DATA);
        request.in().budget().reserve(2L * RouteJson.BYTES_PER_QUESTION * shapes.size());
        return shapes.stream().map(Probe::new).toList();
    }

    public static void write(JsonOut out, NearestQuery query, List<List<NearestQuery.Hit>> results) {
        out.objects(
                "results",
                results,
                hits -> out.objects("hits", hits, hit -> {
                    RouteJson.hitShape(out, query.shapes(), hit.index());
                    out.number("distance", hit.distance());
                    out.vector("pointA", hit.pointA());
                    out.vector("pointB", hit.pointB());
                }));
    }
}
