package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.List;
import java.util.Set;

/** The request and answer of {@code /v1/raycast}. */
public final class RaycastJson {

    private RaycastJson() {}

    public static RaycastQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var rays = RouteJson.questions("rays", request, RaycastJson::ray);
        request.fields(shapes, rays);
        request.requirePlanar(shapes.get());
        return RaycastQuery.of(shapes.get(), rays.get(), request.options());
    }

    private static Ray ray(JsonRequest request) {
        JsonIn in = request.in();
        var origin = JsonField.required("origin", in::vector);
        var direction = JsonField.required("direction", in::vector);
        var maxDistance = JsonField.of(Ray.MAX_DISTANCE, in);
        var layers = RouteJson.layers("layers", request);
        var group = JsonField.optional("group", in::name);
        in.fields(origin, direction, maxDistance, layers, group);
        request.input().nameGroup(group.orNull());
        return in.placed(() ->
                new Ray(origin.get(), direction.get(), maxDistance.get(), layers.orElse(Set.of()), group.orNull()));
    }

    public static void write(JsonOut out, RaycastQuery query, List<List<RaycastQuery.Hit>> results) {
        out.objects(
                "results",
                results,
                hits -> out.objects("hits", hits, hit -> {
                    RouteJson.hitShape(out, query.shapes(), hit.index());
                    RouteJson.hitPart(out, hit.part());
                    out.number("distance", hit.where().distance());
                    out.vector("point", hit.where().point());
                    out.vector("normal", hit.where().normal());
                    out.flag("inside", hit.where().inside());
                }));
    }
}
