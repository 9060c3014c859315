package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
import dev.hitbox.io.svg.PairsPicture;
import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.service.GeometryService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The routes that ask about shapes as they lie, or as they move along given lines. */
@RestController
final class GeometryController {
    private final GeometryService geometry;
    private final HitboxMetrics metrics;

    GeometryController(GeometryService geometry, HitboxMetrics metrics) {
        this.geometry = geometry;
        this.metrics = metrics;
    }

    @PostMapping("/v1/overlap")
    void overlap(Call call) {
        call.answer(Routes.OVERLAP, geometry::overlap);
    }

    @PostMapping("/v1/overlap/batch")
    void overlapBatch(Call call) {
        call.answer(Routes.OVERLAP_BATCH, geometry::overlap);
    }

    @PostMapping("/v1/pairs")
    void pairs(Call call) {
        call.answer(Routes.PAIRS, (query, context, reply) -> {
            PairsAnswer answer = switch (reply.format()) {
                case SVG -> geometry.pairsToDraw(query, PairsPicture.showsCells(reply.options()), context);
                case GEOJSON -> geometry.pairsToMap(query, context);
                default -> geometry.pairs(query, context);
            };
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

    @PostMapping("/v1/raycast")
    void raycast(Call call) {
        call.answer(Routes.RAYCAST, geometry::raycast);
    }

    @PostMapping("/v1/nearest")
    void nearest(Call call) {
        call.answer(Routes.NEAREST, (query, context, reply) -> switch (reply.format()) {
            case SVG -> geometry.nearestToDraw(query, context);
            case GEOJSON -> geometry.nearestToMap(query, context);
            default -> geometry.nearest(query, context);
        });
    }

    @PostMapping("/v1/move")
    void move(Call call) {
        call.answer(Routes.MOVE, geometry::move);
    }

    @PostMapping("/v1/paths")
    void paths(Call call) {
        call.answer(Routes.PATHS, geometry::paths);
    }
}
