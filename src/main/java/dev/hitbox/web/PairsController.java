package dev.hitbox.web;

import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.query.pairs.PairsAnswer;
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
        call.answer(Routes.PAIRS, (query, context, reply) -> {
            PairsAnswer answer =
                    geometry.pairs(reply.format() == ResponseFormat.SVG ? query.listing() : query, context);
            metrics.record(answer);
            return answer;
        });
    }

    @PostMapping("/v1/suppress")
    void suppress(Call call) {
        call.answer(Routes.SUPPRESS, geometry::suppress);
    }

    @PostMapping("/v1/separate")
    void separate(Call call) {
        call.answer(Routes.SEPARATE, geometry::separate);
    }
}
