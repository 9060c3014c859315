package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
import dev.hitbox.service.SceneService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Turns files into the shapes that the other routes take. */
@RestController
final class SceneController {
    private final SceneService scenes;

    SceneController(SceneService scenes) {
        this.scenes = scenes;
    }

    @PostMapping("/v1/import")
    void importFiles(Call call) {
        call.answer(Routes.IMPORT, (files, context) -> scenes.imported(files));
    }
}
