package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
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
        call.answer(Routes.RAYCAST, geometry::raycast);
    }

    @PostMapping("/v1/nearest")
    void nearest(Call call) {
        call.answer(Routes.NEAREST, geometry::nearest);
    }

    @PostMapping("/v1/move")
    void move(Call call) {
        call.answer(Routes.MOVE, geometry::move);
    }
}
