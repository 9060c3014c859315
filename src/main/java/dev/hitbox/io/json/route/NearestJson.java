package dev.hitbox.io.json.route;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.JsonTableWriter;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.nearest.NearestQuery.Probe;
import dev.hitbox.query.table.Column;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The request and answer of {@code /v1/nearest}. */
public final class NearestJson {
    /** With the fields that it keeps until the options are known. */
    private static final int BYTES_PER_QUERY = 320;

    private NearestJson() {}

    public static NearestQuery read(JsonRequest request) {
        var stated = new ArrayList<UnaryOperator<Probe>>();
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var queries = request.scene("queries", shape -> stated.add(query(request, shape)), Keep.OUTLINES);
        request.fields(shapes, queries);
        Scene sites = shapes.get();
        Scene asking = queries.get();
        Probe usual = Probe.of(request.options());
        List<Probe> probes = stated.isEmpty()
                ? Collections.nCopies(asking.size(), usual)
                : stated.stream().map(own -> own.apply(usual)).toList();
        if (request.isLonLat("the distances", sites, asking)) {
            sites = request.lonLat("shapes", sites);
            asking = request.lonLat("queries", asking);
        }
        return NearestQuery.of(sites, asking, probes, request.options());
    }

    /** What a query leaves out comes from the options, which may follow it, so it is given the usual probe later. */
    private static UnaryOperator<Probe> query(JsonRequest request, Supplier<TaggedShape> shape) {
        JsonIn in = request.in();
        var k = JsonField.of(NearestQuery.K, in);
        var maxDistance = JsonField.of(NearestQuery.MAX_DISTANCE, in);
        var layers = RouteJson.layers("layers", request);
        in.fields(JsonField.required("shape", shape), k, maxDistance, layers);
        in.budget().reserve(BYTES_PER_QUERY);
        return usual ->
                new Probe(k.orElse(usual.k()), maxDistance.orElse(usual.maxDistance()), layers.orElse(Set.of()));
    }

    /** A hit names its shape by {@code index} and {@code id}, and its place in the results tells its query. */
    public static void write(JsonOut out, NearestQuery query, NearestAnswer answer) {
        List<Column> columns = answer.table().columns();
        IntConsumer fields = JsonTableWriter.members(
                out, columns.subList(columns.size() - query.fields().size(), columns.size()));
        IntConsumer hit = row -> {
            RouteJson.hitShape(out, query.shapes(), Pair.second(answer.pairs().get(row)));
            fields.accept(row);
        };
        out.objects(
                "results",
                0,
                query.queries().size(),
                i -> out.objects("hits", answer.firstRow(i), answer.firstRow(i + 1), hit));
    }
}
