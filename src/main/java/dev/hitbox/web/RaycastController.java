package dev.hitbox.web;

import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.AnswerWriter;
import dev.hitbox.io.svg.RaycastPicture;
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
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.SVG);
        var results = query.answer(call.budget(), call.warnings());
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> RaycastPicture.draw(query, results, easel));
        } else {
            call.answer(out -> AnswerWriter.raycast(out, query.shapes(), results));
        }
    }
}
