package dev.hitbox.web;

import dev.hitbox.format.Names;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.format.json.AnswerWriter;
import dev.hitbox.format.svg.RaycastPicture;
import dev.hitbox.query.RaycastQuery;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** What rays hit. */
@RestController
final class RaycastController {
    private static final Names<Option> OPTIONS =
            Options.named(Option.ALL, Option.TOLERANCE, Option.IGNORE_UNKNOWN, Option.FORMAT, Option.Y_AXIS);

    @PostMapping("/v1/raycast")
    void raycast(Call call) {
        Options options = call.options(OPTIONS);
        RaycastQuery query = call.reader(options).raycast(call.body());
        Format format = call.format(options, Format.JSON, Format.SVG);
        var results = query.answer(call.budget(), call.warnings());
        if (format == Format.SVG) {
            call.draw(options, easel -> RaycastPicture.draw(query, results, easel));
        } else {
            call.answer(out -> AnswerWriter.raycast(out, query.shapes(), results));
        }
    }
}
