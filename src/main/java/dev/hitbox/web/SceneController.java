package dev.hitbox.web;

import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.route.ScenesJson;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.service.SceneService;
import dev.hitbox.web.http.Call;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Turns files into the shapes that the other routes take, and lists the named scenes. */
@RestController
final class SceneController {
    private final SceneService scenes;

    SceneController(SceneService scenes) {
        this.scenes = scenes;
    }

    @PostMapping("/v1/import")
    void importFiles(Call call) {
        call.answer(Routes.IMPORT, (shapes, context) -> shapes);
    }

    @GetMapping("/v1/scenes")
    void list(HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        JsonOut.line(response.getOutputStream(), out -> ScenesJson.write(out, scenes.all()));
    }
}
