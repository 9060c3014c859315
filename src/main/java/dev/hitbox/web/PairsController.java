package dev.hitbox.web;

import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.json.route.PairsJson;
import dev.hitbox.io.json.route.SeparateJson;
import dev.hitbox.io.json.route.SuppressJson;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Which pairs of a scene collide, and the two ways to be rid of them: dropping shapes, and moving them. */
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

    @PostMapping("/v1/suppress")
    void suppress(Call call) {
        SuppressQuery query = call.read(SuppressJson.READER);
        call.reply(AnswerWriters.SUPPRESS).send(query, geometry.suppress(query, call.context()));
    }

    @PostMapping("/v1/separate")
    void separate(Call call) {
        SeparateQuery query = call.read(SeparateJson.READER);
        call.reply(AnswerWriters.SEPARATE).send(query, geometry.separate(query, call.context()));
    }
}
