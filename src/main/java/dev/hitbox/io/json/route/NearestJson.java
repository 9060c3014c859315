package dev.hitbox.io.json.route;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.io.shape.SceneBuilder;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.nearest.NearestQuery.Probe;
import dev.hitbox.query.table.Column;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The request and answer of {@code /v1/nearest}. */
public final class NearestJson {
    public static final RequestReader<NearestQuery> READER = JsonRequest.reader(NearestJson::read)
            .withOptions(NearestQuery.OPTIONS)
            .withFiles("shapes", "queries");

    private NearestJson() {}

    /** A query as the JSON gives it. What it leaves out comes from the options, which may follow it. */
    private record Stated(
            TaggedShape shape,
            @Nullable Integer k,
            @Nullable Double maxDistance,
            Set<String> layers) {
        Stated with(TaggedShape other) {
            return new Stated(other, k, maxDistance, layers);
        }

        Probe or(Probe usual) {
            return new Probe(
                    k != null ? k : usual.k(), maxDistance != null ? maxDistance : usual.maxDistance(), layers);
        }
    }

    private record Queries(Scene shapes, List<Probe> probes) {}

    private static NearestQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var queries = RouteJson.questions("queries", request, NearestJson::stated, Stated::with)
                .map(stated -> listed(stated, request))
                .orScene(scene -> alike(scene, request), Keep.OUTLINES);
        request.fields(shapes, queries);
        Scene sites = shapes.get();
        Scene asking = queries.get().shapes;
        if (request.isLonLat("the distances", sites, asking)) {
            sites = request.lonLat("shapes", sites);
            asking = request.lonLat("queries", asking);
        }
        return NearestQuery.of(sites, asking, queries.get().probes, request.options());
    }

    private static Stated stated(JsonRequest request) {
        JsonIn in = request.in();
        var shape = JsonField.required("shape", request::shape);
        var k = JsonField.of(NearestQuery.K, in);
        var maxDistance = JsonField.of(NearestQuery.MAX_DISTANCE, in);
        var layers = RouteJson.layers("layers", request);
        JsonFields.read(in, shape, k, maxDistance, layers);
        return new Stated(shape.get(), k.orNull(), maxDistance.orNull(), layers.orElse(Set.of()));
    }

    private static Queries listed(List<Stated> queries, JsonRequest request) {
        var shapes = new SceneBuilder(request.in().budget(), request.options(), Keep.OUTLINES);
        queries.forEach(query -> shapes.add(query.shape));
        Probe usual = Probe.of(request.options());
        return new Queries(
                shapes.build(), queries.stream().map(query -> query.or(usual)).toList());
    }

    private static Queries alike(Scene shapes, JsonRequest request) {
        return new Queries(shapes, Collections.nCopies(shapes.size(), Probe.of(request.options())));
    }

    /** A hit names its shape by {@code index} and {@code id}, and its place in the results tells its query. */
    public static void write(JsonOut out, NearestQuery query, NearestAnswer answer) {
        List<Column> columns = answer.table().columns();
        IntConsumer fields = JsonTableWriter.members(
                out, columns.subList(columns.size() - query.fields().size(), columns.size()));
        out.objects(
                "results",
                0,
                query.queries().size(),
                i -> out.objects("hits", answer.firstRow(i), answer.firstRow(i + 1), row -> {
                    RouteJson.hitShape(
                            out, query.shapes(), Pair.second(answer.pairs().get(row)));
                    fields.accept(row);
                }));
    }
}
