package dev.hitbox.web;

import dev.hitbox.format.Names;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.format.json.AnswerWriter;
import dev.hitbox.format.svg.MovePicture;
import dev.hitbox.query.MoveQuery;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Where movers end among obstacles. */
@RestController
final class MoveController {
    private static final Names<Option> OPTIONS =
            Options.named(Option.RESPONSE, Option.TOLERANCE, Option.IGNORE_UNKNOWN, Option.FORMAT, Option.Y_AXIS);

    @PostMapping("/v1/move")
    void move(Call call) {
        Options options = call.options(OPTIONS);
        MoveQuery query = call.reader(options).move(call.body());
        Format format = call.format(options, Format.JSON, Format.SVG);
        var results = query.answer(call.budget(), call.warnings());
        if (format == Format.SVG) {
            call.draw(options, easel -> MovePicture.draw(query, results, easel));
        } else {
            call.answer(out -> AnswerWriter.move(out, query.shapes(), results));
        }
    }
}
