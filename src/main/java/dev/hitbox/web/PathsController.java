package dev.hitbox.web;

import dev.hitbox.io.json.route.PathsJson;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** When movers on timed paths come too near each other or obstacles. */
@RestController
final class PathsController {
    private final GeometryService geometry;

    PathsController(GeometryService geometry) {
        this.geometry = geometry;
    }

    @PostMapping("/v1/paths")
    void paths(Call call) {
        PathsQuery query = call.read(PathsJson.READER);
        call.reply(AnswerWriters.PATHS).send(query, geometry.paths(query, call.context()));
    }
}
