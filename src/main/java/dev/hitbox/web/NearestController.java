package dev.hitbox.web;

import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.AnswerWriter;
import dev.hitbox.io.svg.NearestPicture;
import dev.hitbox.query.NearestQuery;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Which shapes are nearest to others. */
@RestController
final class NearestController {
    private static final Names<Option> OPTIONS =
            Options.named(Option.TOLERANCE, Option.IGNORE_UNKNOWN, Option.FORMAT, Option.Y_AXIS);

    @PostMapping("/v1/nearest")
    void nearest(Call call) {
        Options options = call.options(OPTIONS);
        NearestQuery query = call.reader(options).nearest(call.body());
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.SVG);
        var results = query.answer(call.budget(), call.warnings());
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> NearestPicture.draw(query, results, easel));
        } else {
            call.answer(out -> AnswerWriter.nearest(out, query.shapes(), results));
        }
    }
}
