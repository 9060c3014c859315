package dev.hitbox.web;

import dev.hitbox.io.RequestInput;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.service.ImportService;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Turns files into the shapes that the other routes take. */
@RestController
final class ImportController {
    private static final RequestReader<RequestInput> FILES =
            RequestReader.of(input -> input).withFiles(RequestInput.FILE).withBodyAs(RequestInput.FILE);

    private final ImportService imports;

    ImportController(ImportService imports) {
        this.imports = imports;
    }

    @PostMapping("/v1/import")
    void importFiles(Call call) {
        RequestInput files = call.read(FILES);
        call.reply(AnswerWriters.IMPORT).send(files, imports.shapes(files));
    }
}
