package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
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
        call.answer(Routes.OVERLAP, geometry::overlap);
    }

    @PostMapping("/v1/overlap/batch")
    void batch(Call call) {
        call.answer(Routes.OVERLAP_BATCH, geometry::overlap);
    }
}
