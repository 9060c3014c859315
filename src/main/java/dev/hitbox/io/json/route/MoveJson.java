package dev.hitbox.io.json.route;

import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.Option;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.move.MoveQuery.Move;
import java.util.List;
import java.util.Set;

/** The request and answer of {@code /v1/move}. */
public final class MoveJson {
    public static final RequestReader<MoveQuery> READER = JsonRequest.reader(MoveJson::read)
            .withOptions(Option.RESPONSE, Option.TOLERANCE, Option.Y_AXIS)
            .withFiles("shapes");

    private MoveJson() {}

    private static MoveQuery read(JsonRequest request) {
        var shapes = request.scene("shapes");
        var moves = RouteJson.questions("moves", request, MoveJson::move);
        request.fields(shapes, moves);
        var response = request.options().choice(Option.RESPONSE, MoveQuery.Response.SLIDE);
        return new MoveQuery(
                shapes.get(), moves.get(), response, request.options().tolerance());
    }

    private static Move move(JsonRequest request) {
        var shape = JsonField.required("shape", () -> mover(request));
        var delta = JsonField.required("delta", request.in()::vector);
        var layers = request.layers("layers");
        JsonFields.read(request.in(), shape, delta, layers);
        return new Move(shape.get(), delta.get(), layers.orElse(Set.of()));
    }

    private static TaggedShape mover(JsonRequest request) {
        TaggedShape mover = request.shape();
        if (!mover.shape().hasArea()) {
            throw request.in().fault("A mover must have area. To follow a point along a path, use /v1/raycast.");
        }
        if (!PreparedShape.of(mover.shape()).isNearlyConvex()) {
            throw request.in().fault("A mover must be convex and have no holes. Move its convex hull instead.");
        }
        return mover;
    }

    public static void write(JsonOut out, MoveQuery query, List<MoveQuery.Result> results) {
        out.objects("results", results, result -> {
            out.object("shape", () -> ShapeWriter.write(out, result.shape()));
            out.vector("delta", result.delta());
            out.list("startedInside", result.startedInside(), index -> out.number((double) index));
            out.flag("stuck", result.stuck());
            out.objects("hits", result.hits(), hit -> {
                RouteJson.hitShape(out, query.shapes(), hit.index());
                out.number("fraction", hit.fraction());
                out.vector("point", hit.point());
                out.vector("normal", hit.normal());
            });
        });
    }
}
