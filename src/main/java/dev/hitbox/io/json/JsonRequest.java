package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The parts that every route's JSON body is made of: its options, shapes and scenes. */
final class JsonRequest {
    /** An answer of the import route is valid input as it stands, so its warnings are skipped. */
    private static final String WARNINGS = "warnings";

    /** What a pipe brings first when the request before this one was refused. */
    private static final String PROBLEM_KEY = "status";

    private final JsonIn in;
    private final Options options;
    private final StrayKeys strays = new StrayKeys();
    private final ShapeReader shapes;
    private final Set<Option> seen = EnumSet.noneOf(Option.class);

    private JsonRequest(JsonIn in, Options options) {
        this.in = in;
        this.options = options;
        this.shapes = new ShapeReader(in, strays);
    }

    static <T> T read(
            InputFile body, Options options, Budget budget, Warnings warnings, Function<JsonRequest, T> reader) {
        if (body.kind() != InputFile.Kind.JSON) {
            throw body.blame(InvalidInputException.of(
                    body.kind() == InputFile.Kind.EMPTY
                            ? "The body is empty. Send a JSON object, as in: curl --data-binary @request.json"
                            : "The body is not a JSON object. To send a file with curl, put @ before its name;"
                                    + " /v1/import turns CSV and Tiled maps into JSON."));
        }
        return JsonDocument.read(body, budget, in -> {
            var request = new JsonRequest(in, options);
            T result = reader.apply(request);
            in.throwIfAnyFault();
            request.strays.settle(options.flag(Option.IGNORE_UNKNOWN), warnings);
            return result;
        });
    }

    JsonIn in() {
        return in;
    }

    /** Reads the top-level object: these keys, and the route's options. It throws if any of them had a fault. */
    void fields(Slot<?>... slots) {
        var known = new Slots(slots);
        int depth = in.depth();
        in.members(key -> in.recovering(depth, () -> field(key, known)));
        in.throwIfAnyFault();
        known.requireFilled(in);
    }

    private void field(String key, Slots slots) {
        Slot<?> slot = slots.find(key);
        Option option = options.known().find(key);
        if (slot != null) {
            slot.fill(in);
        } else if (option != null) {
            option(option);
        } else if (key.equals(WARNINGS)) {
            in.skip();
        } else if (key.equals(PROBLEM_KEY)) {
            throw in.fault("This looks like the answer to a request that failed. Send that one alone to see why.");
        } else {
            throw in.fault(slots.unknown(key, options.known().labels()));
        }
    }

    private void option(Option option) {
        if (!seen.add(option)) {
            throw in.duplicate(option.label());
        }
        if (in.parser().currentToken().isStructStart() || in.parser().getStringLength() == 0) {
            throw in.expected("one word or number");
        }
        if (!in.isNull()) {
            options.putFromBody(option, in.parser().getString(), in.pointer());
        }
    }

    /** A shape that is kept whole. */
    TaggedShape shape() {
        TaggedShape shape = shapes.read();
        in.budget().reserve(shape.bytes());
        return shape;
    }

    Scene scene() {
        return SceneReader.read(in, shapes);
    }

    /** As a list of pairs, or in the text form of the query string. Combine it with {@link Options#layerPairs}. */
    Slot<LayerPairs> layerPairs() {
        return Slot.optional(Option.LAYER_PAIRS.label(), () -> {
            if (!in.isList()) {
                options.putFromBody(Option.LAYER_PAIRS, in.text(), in.pointer());
                return LayerPairs.ALL;
            }
            return LayerPairs.of(in.list(512, () -> {
                List<String> layers = in.pair("two layers, such as [\"bullet\", \"enemy\"]", this::layer);
                return Map.entry(layers.get(0), layers.get(1));
            }));
        });
    }

    String layer() {
        String layer = in.text();
        in.budget().reserve(Tags.bytes(layer));
        return layer;
    }
}
