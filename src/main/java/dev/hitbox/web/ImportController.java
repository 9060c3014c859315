package dev.hitbox.web;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.csv.CsvOptions;
import dev.hitbox.io.csv.CsvShapes;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.io.tiled.TiledOptions;
import dev.hitbox.io.tiled.TiledShapes;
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
        List<InputFile> files =
                call.isMultipart() ? call.uploads(Set.of("file"), options).named("file") : List.of(call.body());
        if (files.isEmpty()) {
            throw InvalidInputException.of("Send each file as a part named file, as in: curl -F file=@level.tmx");
        }
        call.format(options, ResponseFormat.JSON);
        boolean tables = files.stream()
                .allMatch(file -> file.kind() == InputFile.Kind.TEXT || file.kind() == InputFile.Kind.EMPTY);
        warnOfIdle(tables ? FOR_MAPS : CsvOptions.OPTIONS, tables ? "a CSV" : "a Tiled map", options, call);
        List<TaggedShape> shapes = tables
                ? fromTables(files, CsvOptions.of(options, true), call)
                : TiledShapes.read(files, TiledOptions.of(options), call.budget(), call.warnings());
        call.answer(out -> out.objects("shapes", shapes, shape -> ShapeWriter.write(out, shape)));
    }

    private static List<TaggedShape> fromTables(List<InputFile> tables, CsvOptions options, Call call) {
        var shapes = new ArrayList<TaggedShape>();
        for (InputFile table : tables) {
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
