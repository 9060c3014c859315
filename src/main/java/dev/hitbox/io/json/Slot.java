package dev.hitbox.io.json;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A key that one JSON object may have: how to read its value, and the value once it is read. */
final class Slot<T> {
    private final String name;
    private final boolean required;
    private final Supplier<T> reader;
    private @Nullable T value;
    private boolean seen;

    private Slot(String name, boolean required, Supplier<T> reader) {
        this.name = name;
        this.required = required;
        this.reader = reader;
    }

    static <T> Slot<T> required(String name, Supplier<T> reader) {
        return new Slot<>(name, true, reader);
    }

    /** One that may be left out, or be null. */
    static <T> Slot<T> optional(String name, Supplier<T> reader) {
        return new Slot<>(name, false, reader);
    }

    /** The value of a required slot, once its object is read. */
    T get() {
        return Objects.requireNonNull(value, name);
    }

    T orElse(T fallback) {
        return value == null ? fallback : value;
    }

    @Nullable
    T orNull() {
        return value;
    }

    String name() {
        return name;
    }

    boolean isMissing() {
        return required && !seen;
    }

    /** Reads the value that the parser is at. */
    void fill(JsonIn in) {
        if (seen) {
            throw in.duplicate(name);
        }
        seen = true;
        if (!in.isNull()) {
            value = reader.get();
        } else if (required) {
            throw in.fault(name + " is required, but is null. Give it a value.");
        }
    }
}
