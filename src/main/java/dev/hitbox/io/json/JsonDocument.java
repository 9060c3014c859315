package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import java.io.UncheckedIOException;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** Reads a document that must be exactly one JSON value, and lets none of Jackson's exceptions out. */
final class JsonDocument {
    private JsonDocument() {}

    /** Throws every fault that {@code reader} found on the way. */
    static <T> T read(InputFile document, Budget budget, Function<JsonIn, T> reader) {
        try (SkimmingParser parser = Parsers.open(document.utf8(), budget)) {
            T result = value(new JsonIn(parser, budget), reader);
            requireEnd(parser);
            return result;
        } catch (InvalidInputException e) {
            throw document.blame(e);
        } catch (StreamConstraintsException e) {
            throw Parsers.explain(e, budget.limits());
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    private static <T> T value(JsonIn in, Function<JsonIn, T> reader) {
        try {
            in.parser().nextToken();
            T result = reader.apply(in);
            in.throwIfAnyFault();
            return result;
        } catch (StreamReadException e) {
            throw Parsers.explain(e, in.pointer());
        }
    }

    private static void requireEnd(JsonParser parser) {
        if (hasMoreText(parser)) {
            throw new InvalidInputException(Violation.at(
                    parser.currentLocation().getLineNr(), 0, "Text follows the end of the JSON. Send one document."));
        }
    }

    private static boolean hasMoreText(JsonParser parser) {
        try {
            return parser.nextToken() != null;
        } catch (StreamReadException e) {
            return true;
        }
    }
}
