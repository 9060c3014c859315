package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.option.Option;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key that one JSON object may have: how to read its value, and the value once {@link JsonIn#fields} has read it. It
 * matches whatever its case, underscores, hyphens or spaces.
 */
public final class JsonField<T> {
    final String name;
    private final Supplier<T> reader;
    private boolean required;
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

    /** An optional value that is read by its declaration, which has its range and default. */
    public static <T> JsonField<T> of(Option<T> declared, JsonIn in) {
        JsonField<T> field = optional(declared.name(), () -> in.value(declared.type()));
        field.value = declared.fallback();
        return field;
    }

    /** This field, which may now be left out. */
    public JsonField<T> optional() {
        required = false;
        return this;
    }

    /** This field of a request, for which the files of its name may now stand. */
    public JsonField<T> orFile(Supplier<T> reader) {
        fileReader = reader;
        return this;
    }

    /** The value of a field that is required or has a default, once its object is read. */
    public T get() {
        return Objects.requireNonNull(value, name);
    }

    public T orElse(T fallback) {
        return value == null ? fallback : value;
    }

    public @Nullable T orNull() {
        return value;
    }

    void set(T value) {
        this.value = value;
    }

    /** Reads the value that the cursor is at. */
    void read(JsonIn in) {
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

    void readFile() {
        if (value != null) {
            throw InvalidInputException.at("/" + name, name + " is given both in the request and as a file. Keep one.");
        }
        value = Objects.requireNonNull(fileReader, name).get();
    }

    /** Refuses a required field without a value. The cursor is at the end of its object. */
    void requireGiven(JsonIn in) {
        if (required && value == null) {
            String or = fileReader == null ? "" : ", or upload a file in a part of that name";
            throw in.fault(name, name + " is missing. Add it" + or + ".");
        }
    }

    static @Nullable JsonField<?> find(String key, JsonField<?>[] fields) {
        for (JsonField<?> field : fields) {
            if (field.name.equals(key)) {
                return field;
            }
        }
        ShapeField alias = ShapeField.NAMES.find(key);
        String folded = alias == null ? Names.fold(key) : alias.label();
        return Stream.of(fields)
                .filter(field -> field.name.equalsIgnoreCase(folded))
                .findAny()
                .orElse(null);
    }

    /** A message for a key that is none of these fields, nor of the object's {@code others}. */
    static String unknown(String key, JsonField<?>[] fields, List<String> others) {
        if (find("shape", fields) != null && ShapeField.NAMES.find(key) != null) {
            return Quote.of(key) + " is a field of the shape. Move it into shape.";
        }
        Stream<String> known = Stream.concat(Stream.of(fields).map(field -> field.name), others.stream());
        return Names.of(known.toList(), List::of).unknown(key, "key");
    }
}
