package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** Reads a file that must be exactly one JSON value, and lets none of Jackson's exceptions out. */
public final class JsonDocument {
    private JsonDocument() {}

    /** Throws every fault that {@code reader} found on the way. */
    public static <T> T read(InputFile file, Budget budget, Function<JsonIn, T> reader) {
        try (JsonParser parser = Parsers.open(file.utf8(), budget.limits().nesting())) {
            return whole(file, new JsonIn(parser, budget), reader);
        } catch (InvalidInputException e) {
            throw file.withName(e);
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    /** Gives the reader a cursor that is at no value, for a request that has only files. */
    static <T> T absent(Budget budget, Function<JsonIn, T> reader) {
        try (JsonParser parser = Parsers.open(InputStream.nullInputStream(), 1)) {
            return reader.apply(new JsonIn(parser, budget));
        }
    }

    private static <T> T whole(InputFile file, JsonIn in, Function<JsonIn, T> reader) {
        try {
            in.parser().nextToken();
            T result = reader.apply(in);
            in.throwIfAnyFault();
            requireEnd(in.parser());
            return result;
        } catch (StreamReadException e) {
            throw Parsers.explain(e, file, in.pointer());
        } catch (StreamConstraintsException e) {
            throw Parsers.limitPassed(in.parser(), in.budget().limits());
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
