package dev.hitbox.option;

import dev.hitbox.error.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one option.
 *
 * @param alias another name for it, under which the API's document lists it as a parameter; null for most
 * @param fallback the default; null if there is none, or if it depends on other options, which the text then says
 * @param text its description, in Markdown. The API's document adds the default and the range.
 */
public record Option<T>(
        String name,
        @Nullable String alias,
        ValueType<T> type,
        @Nullable T fallback,
        String text) {
    public Option(String name, ValueType<T> type, @Nullable T fallback, String text) {
        this(name, null, type, fallback, text);
    }

    /** One without a default. */
    public Option(String name, ValueType<T> type, String text) {
        this(name, type, null, text);
    }

    /** The place of its faults in a request. */
    public String pointer() {
        return "/" + name;
    }

    public InvalidInputException fault(String detail) {
        return InvalidInputException.at(pointer(), detail);
    }

    /** Refuses a value that is out of range. A query does this when it is made, wherever its values came from. */
    public void check(T value) {
        try {
            type.check(value);
        } catch (InvalidInputException e) {
            throw e.under(pointer());
        }
    }
}
