package dev.hitbox.web;

import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.json.route.PairsJson;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Which pairs of a scene collide. */
@RestController
final class PairsController {
    private final GeometryService geometry;
    private final HitboxMetrics metrics;

    PairsController(GeometryService geometry, HitboxMetrics metrics) {
        this.geometry = geometry;
        this.metrics = metrics;
    }

    @PostMapping("/v1/pairs")
    void pairs(Call call) {
        PairsQuery query = call.read(PairsJson.READER);
        var reply = call.reply(AnswerWriters.PAIRS);
        PairsAnswer answer =
                geometry.pairs(reply.format() == ResponseFormat.SVG ? query.listing() : query, call.context());
        metrics.record(answer);
        reply.send(query, answer);
    }
}
