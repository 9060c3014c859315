package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A key that one JSON object may have: how to read its value, and the value once it is read. */
public final class JsonField<T> {
    private final String name;
    private boolean required;
    private final Supplier<T> reader;
    private @Nullable Supplier<T> fileReader;
    private @Nullable T value;
    private boolean seen;

    private JsonField(String name, boolean required, Supplier<T> reader) {
        this.name = name;
        this.required = required;
        this.reader = reader;
    }

    public static <T> JsonField<T> required(String name, Supplier<T> reader) {
        return new JsonField<>(name, true, reader);
    }

    /** One that may be left out, or be null. */
    public static <T> JsonField<T> optional(String name, Supplier<T> reader) {
        return new JsonField<>(name, false, reader);
    }

    /** This field, which may now be left out. */
    public JsonField<T> optional() {
        required = false;
        return this;
    }

    /** This field, which may now come as a multipart file of its name. */
    public JsonField<T> orFile(Supplier<T> fileReader) {
        this.fileReader = fileReader;
        return this;
    }

    /** The value of a required field, once its object is read. */
    public T get() {
        return Objects.requireNonNull(value, name);
    }

    public T orElse(T fallback) {
        return value == null ? fallback : value;
    }

    public @Nullable T orNull() {
        return value;
    }

    String name() {
        return name;
    }

    boolean isMissing() {
        return required && !seen;
    }

    String missing() {
        return name + " is missing. Add it" + (fileReader == null ? "." : ", or upload a file in a part of that name.");
    }

    void fillFromFile() {
        if (value != null) {
            throw InvalidInputException.at("/" + name, name + " is given both in the request and as a file. Keep one.");
        }
        seen = true;
        value = Objects.requireNonNull(fileReader, name).get();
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
