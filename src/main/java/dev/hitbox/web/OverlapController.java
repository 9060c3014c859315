package dev.hitbox.web;

import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.AnswerWriter;
import dev.hitbox.io.svg.OverlapPicture;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.OverlapQuery;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whether, and how, given shapes overlap. */
@RestController
final class OverlapController {
    private static final Names<Option> OPTIONS =
            Options.named(Option.TOLERANCE, Option.TOUCHING, Option.IGNORE_UNKNOWN, Option.FORMAT, Option.Y_AXIS);
    private static final Names<Option> BATCH_OPTIONS =
            Options.named(Option.TOLERANCE, Option.TOUCHING, Option.IGNORE_UNKNOWN, Option.FORMAT);

    @PostMapping("/v1/overlap")
    void overlap(Call call) {
        Options options = call.options(OPTIONS);
        OverlapQuery query = call.reader(options).overlap(call.body());
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.SVG);
        Contact contact = query.answer(call.budget()).get(0);
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> OverlapPicture.draw(query.pairs().get(0), contact, easel));
        } else {
            call.answer(out -> AnswerWriter.contact(out, contact));
        }
    }

    @PostMapping("/v1/overlap/batch")
    void batch(Call call) {
        Options options = call.options(BATCH_OPTIONS);
        OverlapQuery query = call.reader(options).batch(call.body());
        call.format(options, ResponseFormat.JSON);
        List<Contact> contacts = query.answer(call.budget());
        call.answer(out -> AnswerWriter.contacts(out, contacts));
    }
}
