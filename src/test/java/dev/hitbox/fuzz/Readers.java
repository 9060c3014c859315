package dev.hitbox.fuzz;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.budget.Resources;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Reading;
import dev.hitbox.io.registry.Route;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.io.tiled.TiledShapes;
import dev.hitbox.io.tiled.TiledSource;
import dev.hitbox.option.Options;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The fuzz target: any bytes give a sound result or a refusal that the web layer answers with a 4xx. Run it with
 * {@code ./mvnw -Pfuzz -Dreader=csv}.
 */
public final class Readers {
    private static final Limits LIMITS = new Limits(1 << 20, 2000, 200, 32, 100, 10_000, Duration.ofSeconds(2));
    private static final JsonFactory JSON = new JsonFactory();

    private static final List<String> FILE_OPTIONS = List.of(
            "geometry=segmentation&clearance=1",
            "geometry=segmentation&invalid=skip",
            "invalid=error&groupColumn=id,x",
            "columns=x:1,y:2,diameter:3&invalid=repair",
            "columns=geometry:2",
            "columns=bbox:1&type=aabb");

    private Readers() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        accepts(System.getProperty("reader"), input);
    }

    /** False if the reader refuses the input. Anything thrown is a bug. */
    static boolean accepts(String reader, byte[] input) throws IOException {
        var budget = new Budget(LIMITS, Resources.UNMETERED);
        try {
            switch (reader) {
                case "text" -> text(open(null, input, budget));
                case "csv", "geojson", "coco", "arrow" -> file(input, budget);
                case "zip" ->
                    Reading.of(input, "groupColumn=_file", true, budget)
                            .tagged()
                            .forEach(Readers::requireSound);
                case "yolo" ->
                    Reading.of(input, "columns=yolo", true, budget).tagged().forEach(Readers::requireSound);
                case "tiled" -> tiled(input, budget);
                case "json" -> json(input, budget);
                default -> throw new IllegalArgumentException("No reader " + reader);
            }
            return true;
        } catch (InvalidInputException | LimitException refusal) {
            return false;
        }
    }

    private static void text(InputFile document) throws IOException {
        document.reader().transferTo(Writer.nullWriter());
    }

    /** The seeds decide which format is tried. The input's length picks the options. */
    private static void file(byte[] input, Budget budget) {
        Reading.of(input, "", true, budget).tagged().forEach(Readers::requireSound);
        try {
            Reading.of(input, FILE_OPTIONS.get(input.length % FILE_OPTIONS.size()), false, budget)
                    .tagged()
                    .forEach(Readers::requireSound);
        } catch (InvalidInputException | LimitException refusal) {
            // Options that do not suit a file say nothing about it.
        }
    }

    /** Form feeds part the input into files, which are named a, b, c and so on. Half of all inputs are merged. */
    private static void tiled(byte[] input, Budget budget) {
        var files = new ArrayList<InputFile>();
        for (String file : new String(input, StandardCharsets.ISO_8859_1).split("\f", 4)) {
            files.add(open(Character.toString('a' + files.size()), file.getBytes(StandardCharsets.ISO_8859_1), budget));
        }
        var options = new Options(Options.named(new TiledSource().options()));
        options.putQuery("solidLayers=solid&merge=" + (input.length % 2 == 0));
        TiledShapes.read(files, options, Set.of(), budget, new Warnings(), Readers::requireSound);
    }

    /** The word before the first bracket names the route. */
    private static void json(byte[] input, Budget budget) {
        int start = 0;
        while (start < input.length && Character.isLetter(input[start])) {
            start++;
        }
        InputFile body = open(null, Arrays.copyOfRange(input, start, input.length), budget);
        Route<?, ?> route = switch (new String(input, 0, start, StandardCharsets.US_ASCII)) {
            case "overlap" -> Routes.OVERLAP;
            case "batch" -> Routes.OVERLAP_BATCH;
            case "raycast" -> Routes.RAYCAST;
            case "nearest" -> Routes.NEAREST;
            case "move" -> Routes.MOVE;
            case "step" -> Routes.STEP;
            default -> Routes.PAIRS;
        };
        var request = route.newInput(new RequestContext(budget, new Warnings()));
        if (route.bodyField() == null) {
            request.setJson(body);
        } else {
            request.addBody(body, route.bodyField());
        }
        route.read(request);
    }

    private static InputFile open(String name, byte[] bytes, Budget budget) {
        return InputFile.open(name, new ByteArrayInputStream(bytes), null, budget);
    }

    private static void requireSound(TaggedShape tagged) {
        Points vertices = tagged.shape().vertices();
        // A box at the edge of the range may reach out of it by its size.
        if (!Coordinates.inRange(vertices.bounds().magnitude() / 2)
                || !(tagged.shape().radius() >= 0)) {
            throw new AssertionError("Out of range: " + tagged);
        }
        if (tagged.tags().data() != null) {
            try (JsonParser data =
                    JSON.createParser(ObjectReadContext.empty(), tagged.tags().data())) {
                data.nextToken();
                data.skipChildren();
            }
        }
    }
}
