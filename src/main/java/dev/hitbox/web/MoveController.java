package dev.hitbox.web;

import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.AnswerWriter;
import dev.hitbox.io.svg.MovePicture;
import dev.hitbox.query.move.MoveQuery;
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
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.SVG);
        var results = query.answer(call.budget(), call.warnings());
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> MovePicture.draw(query, results, easel));
        } else {
            call.answer(out -> AnswerWriter.move(out, query.shapes(), results));
        }
    }
}
