package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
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
        call.answer(Routes.PATHS, geometry::paths);
    }
}
