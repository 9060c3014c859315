package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.text.StrictReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** Reads a file that must be exactly one JSON value, with a strict and bounded parser whose errors a caller can act on. */
public final class JsonDocument {
    private static final int MAX_STRING_LENGTH = 1 << 20;
    private static final int MAX_KEY_LENGTH = 1000;

    private static final JsonFactory FOR_NO_INPUT = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    private JsonDocument() {}

    /** Throws every fault that {@code reader} found on the way, and none of Jackson's exceptions. */
    public static <T> T read(InputFile file, Budget budget, Function<JsonIn, T> reader) {
        return read(file, open(file, budget.limits().nesting()), budget, reader);
    }

    /** The same with a parser of the format's own making, which is closed here. */
    public static <T> T read(InputFile file, JsonParser parser, Budget budget, Function<JsonIn, T> reader) {
        StreamReadConstraints limits = parser.streamReadConstraints();
        var in = new JsonIn(parser, budget);
        try (parser) {
            parser.nextToken();
            T result = reader.apply(in);
            in.throwIfAnyFault();
            requireEnd(parser);
            return result;
        } catch (InvalidInputException e) {
            throw file.withName(e);
        } catch (StreamReadException e) {
            TokenStreamLocation at = Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            throw new InvalidInputException(new Violation(
                    in.pointer(),
                    file.name(),
                    Math.max(0, at.getLineNr()),
                    Math.max(0, at.getColumnNr()),
                    describe(e, file)));
        } catch (StreamConstraintsException e) {
            throw in.depth() > limits.getMaxNestingDepth()
                    ? LimitException.input(
                            "The JSON is nested deeper than the limit of %s levels (hitbox.limits.nesting). Flatten it.",
                            limits.getMaxNestingDepth())
                    : LimitException.input(
                            "A string is longer than the limit of %s characters, or a key or number than %s. Shorten it.",
                            limits.getMaxStringLength(), limits.getMaxNameLength());
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    /** A cursor that is at no value, for a request that has only files. It holds no buffers, and needs no closing. */
    static JsonIn absent(Budget budget) {
        return new JsonIn(FOR_NO_INPUT.createParser(ObjectReadContext.empty(), new char[0]), budget);
    }

    /** Each parser has a factory of its own, since a factory hands the keys that one parser has met on to the next. */
    private static JsonParser open(InputFile file, int maxNesting) {
        return JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR)
                .recyclerPool(JsonRecyclerPools.sharedBoundedPool())
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxNesting)
                        .maxStringLength(MAX_STRING_LENGTH)
                        .maxNameLength(MAX_KEY_LENGTH)
                        .build())
                .build()
                .createParser(ObjectReadContext.empty(), file.utf8());
    }

    private static void requireEnd(JsonParser parser) {
        try {
            if (parser.nextToken() == null) {
                return;
            }
        } catch (StreamReadException notJson) {
            // That is more text too.
        }
        throw new InvalidInputException(Violation.at(
                parser.currentLocation().getLineNr(), 0, "Text follows the end of the JSON. Send one document."));
    }

    /**
     * Says what a syntax error is. Jackson ends some messages by naming the switch that would allow the fault, which a
     * caller cannot set. It has no form of a message without that, so {@code JsonInputTest} holds the pattern to its wording.
     */
    private static String describe(StreamReadException e, InputFile file) {
        if (e.getOriginalMessage().startsWith("Invalid UTF-8")) {
            return StrictReader.notValid(StandardCharsets.UTF_8);
        }
        String cause = e.getOriginalMessage()
                .replaceFirst("(?s)(:? \\(?enable `|\\?? \\(not recognized as one| \\(for \\w+ starting at).*", "");
        return file.isTextExhausted()
                ? "The JSON ends too soon. Close every bracket and quote."
                : "This is not valid JSON: " + cause + ". Correct it here.";
    }
}
