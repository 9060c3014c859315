package dev.hitbox.web;

import dev.hitbox.format.Document;
import dev.hitbox.format.Names;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.format.csv.CsvOptions;
import dev.hitbox.format.csv.CsvShapes;
import dev.hitbox.format.json.ShapeWriter;
import dev.hitbox.format.tiled.TiledOptions;
import dev.hitbox.format.tiled.TiledShapes;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.guard.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Turns CSV files, or a Tiled map with its tilesets and templates, into the shapes that the other routes take. */
@RestController
final class ImportController {
    private static final List<Option> FOR_MAPS = List.of(Option.LAYERS, Option.SOLID_LAYERS);
    private static final Names<Option> OPTIONS =
            Options.named(Stream.of(FOR_MAPS, CsvOptions.OPTIONS, List.of(Option.FORMAT))
                    .flatMap(List::stream)
                    .toArray(Option[]::new));

    @PostMapping("/v1/import")
    void importFiles(Call call) {
        Options options = call.options(OPTIONS);
        List<Document> files =
                call.isMultipart() ? call.uploads(Set.of("file"), options).named("file") : List.of(call.body());
        if (files.isEmpty()) {
            throw InvalidInputException.of("Send each file as a part named file, as in: curl -F file=@level.tmx");
        }
        call.format(options, Format.JSON);
        boolean tables = files.stream()
                .allMatch(file -> file.kind() == Document.Kind.TEXT || file.kind() == Document.Kind.EMPTY);
        warnOfIdle(tables ? FOR_MAPS : CsvOptions.OPTIONS, tables ? "a CSV" : "a Tiled map", options, call);
        List<TaggedShape> shapes = tables
                ? fromTables(files, CsvOptions.of(options, true), call)
                : TiledShapes.read(files, TiledOptions.of(options), call.budget(), call.warnings());
        call.answer(out -> out.objects("shapes", shapes, shape -> ShapeWriter.write(out, shape)));
    }

    private static List<TaggedShape> fromTables(List<Document> tables, CsvOptions options, Call call) {
        var shapes = new ArrayList<TaggedShape>();
        for (Document table : tables) {
            CsvShapes.read(table, options, call.budget(), call.warnings(), shape -> {
                call.budget().reserve(shape.bytes());
                shapes.add(shape);
            });
        }
        return shapes;
    }

    private static void warnOfIdle(List<Option> idle, String input, Options options, Call call) {
        idle.stream()
                .filter(options::has)
                .forEach(option ->
                        call.warnings().add("The option " + option.label() + " has no effect on " + input + "."));
    }
}
