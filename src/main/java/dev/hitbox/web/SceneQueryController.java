package dev.hitbox.web;

import dev.hitbox.io.json.route.MoveJson;
import dev.hitbox.io.json.route.NearestJson;
import dev.hitbox.io.json.route.RaycastJson;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Many independent questions about one scene: what rays hit, which shapes are nearest, and where movers end. */
@RestController
final class SceneQueryController {
    private final GeometryService geometry;

    SceneQueryController(GeometryService geometry) {
        this.geometry = geometry;
    }

    @PostMapping("/v1/raycast")
    void raycast(Call call) {
        RaycastQuery query = call.read(RaycastJson.READER);
        call.reply(AnswerWriters.RAYCAST).send(query, geometry.raycast(query, call.context()));
    }

    @PostMapping("/v1/nearest")
    void nearest(Call call) {
        NearestQuery query = call.read(NearestJson.READER);
        call.reply(AnswerWriters.NEAREST).send(query, geometry.nearest(query, call.context()));
    }

    @PostMapping("/v1/move")
    void move(Call call) {
        MoveQuery query = call.read(MoveJson.READER);
        call.reply(AnswerWriters.MOVE).send(query, geometry.move(query, call.context()));
    }
}
