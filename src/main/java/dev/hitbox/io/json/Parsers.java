package dev.hitbox.io.json;

import dev.hitbox.budget.Limits;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.text.StrictReader;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.JsonRecyclerPools;

/** Strict, bounded Jackson parsers, and their errors in words that a caller can act on. */
public final class Parsers {
    private static final int MAX_STRING_LENGTH = 1 << 20;
    private static final int MAX_KEY_LENGTH = 1000;

    private Parsers() {}

    /** Each has a factory of its own, since a factory hands the keys that one parser has met on to the next. */
    static JsonParser open(InputStream utf8, int maxNesting) {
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
                .createParser(ObjectReadContext.empty(), utf8);
    }

    static InvalidInputException explain(StreamReadException e, InputFile file, String pointer) {
        String detail = describe(e, file);
        TokenStreamLocation at = e.getLocation();
        return new InvalidInputException(
                at == null
                        ? Violation.at(pointer, detail)
                        : new Violation(pointer, null, at.getLineNr(), at.getColumnNr(), detail));
    }

    public static String describe(JacksonException e, InputFile file) {
        if (e.getOriginalMessage().startsWith("Invalid UTF-8")) {
            return StrictReader.notValid(StandardCharsets.UTF_8);
        }
        return file.isTextExhausted()
                ? "The JSON ends too soon. Close every bracket and quote."
                : "This is not valid JSON: " + withoutJacksonAdvice(e.getOriginalMessage()) + ". Correct it here.";
    }

    /** For a parser that has thrown a {@link StreamConstraintsException}. */
    static LimitException limitPassed(JsonParser parser, Limits limits) {
        if (parser.streamReadContext().getNestingDepth() > limits.nesting()) {
            return LimitException.input(
                    "The JSON is nested deeper than the limit of %s levels (hitbox.limits.nesting). Flatten it.",
                    limits.nesting());
        }
        return LimitException.input(
                "A string is longer than the limit of %s characters, or a key or number than %s. Shorten it.",
                MAX_STRING_LENGTH, MAX_KEY_LENGTH);
    }

    /**
     * Jackson ends some messages by naming the switch that would allow the fault, which a caller cannot set. It has no
     * form of a message without that, so {@code JsonInputTest} holds this pattern to its wording.
     */
    private static String withoutJacksonAdvice(String message) {
        return message.replaceFirst(
                "(?s)(:? \\(?enable `|\\?? \\(not recognized as one| \\(for \\w+ starting at).*", "");
    }
}
