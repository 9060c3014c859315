package dev.hitbox.web;

import dev.hitbox.io.json.route.OverlapJson;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whether, and how, given shapes overlap. */
@RestController
final class OverlapController {
    private final GeometryService geometry;

    OverlapController(GeometryService geometry) {
        this.geometry = geometry;
    }

    @PostMapping("/v1/overlap")
    void overlap(Call call) {
        OverlapQuery query = call.read(OverlapJson.READER);
        call.reply(AnswerWriters.OVERLAP).send(query, geometry.overlap(query, call.context()));
    }

    @PostMapping("/v1/overlap/batch")
    void batch(Call call) {
        OverlapQuery query = call.read(OverlapJson.BATCH_READER);
        call.reply(AnswerWriters.OVERLAP_BATCH).send(query, geometry.overlap(query, call.context()));
    }
}
