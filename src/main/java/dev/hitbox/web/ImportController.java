package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
import dev.hitbox.service.ImportService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Turns files into the shapes that the other routes take. */
@RestController
final class ImportController {
    private final ImportService imports;

    ImportController(ImportService imports) {
        this.imports = imports;
    }

    @PostMapping("/v1/import")
    void importFiles(Call call) {
        call.answer(Routes.IMPORT, (files, context) -> imports.shapes(files));
    }
}
