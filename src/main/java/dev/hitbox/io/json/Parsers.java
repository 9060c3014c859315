package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Limits;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Strict, bounded Jackson parsers, and their complaints in words that a caller can act on. */
public final class Parsers {
    private static final int MAX_STRING_LENGTH = 1 << 20;
    private static final int MAX_KEY_LENGTH = 1000;
    private static final Map<Integer, MeteredFactory> BY_NESTING = new ConcurrentHashMap<>();

    private Parsers() {}

    static SkimmingParser open(InputStream utf8, Budget budget) {
        return BY_NESTING
                .computeIfAbsent(budget.limits().nesting(), Parsers::factory)
                .open(utf8, budget);
    }

    private static MeteredFactory factory(int nesting) {
        return new MeteredFactory(JsonFactory.builder()
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(nesting)
                        .maxStringLength(MAX_STRING_LENGTH)
                        .maxNameLength(MAX_KEY_LENGTH)
                        .build()));
    }

    static InvalidInputException explain(StreamReadException e, String pointer) {
        String detail = complaint(e);
        TokenStreamLocation at = e.getLocation();
        return new InvalidInputException(
                at == null
                        ? Violation.at(pointer, detail)
                        : new Violation(pointer, null, at.getLineNr(), at.getColumnNr(), detail));
    }

    public static String complaint(JacksonException e) {
        return e instanceof UnexpectedEndOfInputException
                        || e.getOriginalMessage().contains("end-of-input")
                ? "The JSON ends too soon. Close every bracket and quote."
                : "This is not valid JSON: " + withoutJacksonAdvice(e.getOriginalMessage()) + ". Correct it here.";
    }

    static LimitException explain(StreamConstraintsException e, Limits limits) {
        if (e.getOriginalMessage().contains("nesting")) {
            return LimitException.input(
                    "The JSON is nested deeper than the limit of %s levels (hitbox.limits.nesting). Flatten it.",
                    limits.nesting());
        }
        return LimitException.input(
                "A string is longer than the limit of %s characters, or a key or number than %s. Shorten it.",
                MAX_STRING_LENGTH, MAX_KEY_LENGTH);
    }

    /** Jackson ends some messages by naming the switch that would allow the fault, which a caller cannot set. */
    private static String withoutJacksonAdvice(String message) {
        return message.replaceFirst(
                "(?s)(:? \\(?enable `|\\?? \\(not recognized as one| \\(for \\w+ starting at).*", "");
    }
}
