package dev.hitbox.web;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.csv.CsvOptions;
import dev.hitbox.io.csv.CsvShapes;
import dev.hitbox.io.csv.PairsCsv;
import dev.hitbox.io.json.AnswerWriter;
import dev.hitbox.io.svg.PairsPicture;
import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Which pairs of a scene collide. The scene comes as JSON, as CSV, or as one or two uploaded files. */
@RestController
final class PairsController {
    private static final Names<Option> OPTIONS = Options.named(
            Option.BROAD_PHASE,
            Option.CLEARANCE,
            Option.MIN_IOU,
            Option.DETAIL,
            Option.LAYER_PAIRS,
            Option.TOLERANCE,
            Option.TOUCHING,
            Option.IGNORE_UNKNOWN,
            Option.TYPE,
            Option.ID_COLUMN,
            Option.LAYER_COLUMN,
            Option.GROUP_COLUMN,
            Option.DECIMAL,
            Option.FORMAT,
            Option.Y_AXIS,
            Option.CELLS);

    private final HitboxMetrics meters;

    PairsController(HitboxMetrics meters) {
        this.meters = meters;
    }

    @PostMapping("/v1/pairs")
    void pairs(Call call) {
        Options options = call.options(OPTIONS);
        PairsQuery query = call.isMultipart() ? fromFiles(call, options) : fromBody(call, options);
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.CSV, ResponseFormat.SVG);
        PairsAnswer answer =
                (format == ResponseFormat.SVG ? query.listing() : query).answer(call.budget(), call.warnings());
        meters.record(answer);
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> PairsPicture.draw(query, answer, easel));
        } else if (format == ResponseFormat.CSV) {
            call.sendWarningsAsHeaders();
            call.answer(format, stream -> PairsCsv.write(stream, query, answer));
        } else {
            call.answer(out -> AnswerWriter.pairs(out, query, answer));
        }
    }

    private static PairsQuery fromBody(Call call, Options options) {
        InputFile body = call.body();
        if (body.kind() == InputFile.Kind.TEXT || body.kind() == InputFile.Kind.XML) {
            return call.reader(options).pairs(scene(body, call, options), null);
        }
        PairsQuery query = call.reader(options).pairs(body);
        CsvOptions.warnOfUnused(options, call.warnings());
        return query;
    }

    private static PairsQuery fromFiles(Call call, Options options) {
        Uploads uploads = call.uploads(Set.of("shapes", "against"), options);
        List<InputFile> shapes = uploads.named("shapes");
        List<InputFile> against = uploads.named("against");
        if (shapes.size() != 1 || against.size() > 1) {
            throw InvalidInputException.of(
                    "Send one file named shapes and at most one named against, as in: curl -F shapes=@boxes.csv");
        }
        Scene first = scene(shapes.get(0), call, options);
        return call.reader(options).pairs(first, against.isEmpty() ? null : scene(against.get(0), call, options));
    }

    private static Scene scene(InputFile file, Call call, Options options) {
        if (file.kind() == InputFile.Kind.XML) {
            throw file.blame(
                    InvalidInputException.of("This is XML. Post a Tiled map to /v1/import to get its shapes."));
        }
        if (file.kind() != InputFile.Kind.TEXT) {
            return call.reader(options).scene(file);
        }
        var scene = new Scene(call.budget());
        CsvShapes.read(file, CsvOptions.of(options, false), call.budget(), call.warnings(), scene::add);
        return scene;
    }
}
