package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.query.move.CharacterSettings;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The request and answer of {@code /v1/move}. */
public final class MoveJson {

    private MoveJson() {}

    public static MoveQuery read(JsonRequest request) {
        var shapes = request.scene("shapes", Keep.OUTLINES);
        var moves = RouteJson.questions("moves", request, MoveJson::move, Move::with);
        var character = JsonField.optional("character", () -> character(request));
        request.fields(shapes, moves, character);
        request.requirePlanar(shapes.get());
        return MoveQuery.of(shapes.get(), moves.get(), character.orNull(), request.options());
    }

    private static Move move(JsonRequest request) {
        JsonIn in = request.in();
        var shape = JsonField.required("shape", request::shape);
        var delta = JsonField.required("delta", in::vector);
        var layers = RouteJson.layers("layers", request);
        var triggerLayers = RouteJson.layers("triggerLayers", request);
        in.fields(shape, delta, layers, triggerLayers);
        return in.placed(() -> new Move(shape.get(), delta.get(), layers.orElse(Set.of()), triggerLayers.orNull()));
    }

    private static CharacterSettings character(JsonRequest request) {
        JsonIn in = request.in();
        var up = JsonField.required("up", in::vector);
        var maxSlope = JsonField.of(CharacterSettings.MAX_SLOPE_DEGREES, in);
        var stepHeight = JsonField.of(CharacterSettings.STEP_HEIGHT, in);
        var snapDistance = JsonField.of(CharacterSettings.SNAP_DISTANCE, in);
        var oneWayLayers = RouteJson.layers("oneWayLayers", request);
        in.fields(up, maxSlope, stepHeight, snapDistance, oneWayLayers);
        return in.placed(() -> CharacterSettings.of(
                up.get(), maxSlope.get(), stepHeight.get(), snapDistance.get(), oneWayLayers.orElse(Set.of())));
    }

    public static void write(JsonOut out, MoveQuery query, List<MoveQuery.Result> results) {
        out.generator().writeArrayPropertyStart("results");
        IntStream.range(0, results.size())
                .forEach(i -> out.object(() -> result(out, query, query.moves().get(i), results.get(i))));
        out.generator().writeEndArray();
    }

    private static void result(JsonOut out, MoveQuery query, Move move, MoveQuery.Result result) {
        out.object("shape", () -> ShapeWriter.write(out, result.shape()));
        out.vector("delta", result.delta());
        out.list("startedInside", result.startedInside(), index -> out.number((double) index));
        out.flag("stuck", result.stuck());
        out.objects("hits", result.hits(), hit -> hit(out, query.shapes(), hit));
        if (result.truncated()) {
            out.flag("truncated", true);
        }
        if (move.triggerLayers() != null) {
            out.objects("crossed", result.crossed(), hit -> hit(out, query.shapes(), hit));
        }
        if (query.character() != null) {
            out.flag("grounded", result.groundNormal() != null);
        }
        if (result.groundNormal() != null) {
            out.vector("groundNormal", result.groundNormal());
        }
    }

    private static void hit(JsonOut out, Scene scene, MoveQuery.Hit hit) {
        RouteJson.hitShape(out, scene, hit.index());
        RouteJson.hitPart(out, hit.part());
        out.number("fraction", hit.fraction());
        out.vector("point", hit.point());
        out.vector("normal", hit.normal());
    }
}
