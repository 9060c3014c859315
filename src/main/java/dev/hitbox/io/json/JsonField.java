package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.option.Option;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A key that one JSON object may have: how to read its value, and the value once it is read. */
public final class JsonField<T> {
    private final String name;
    private boolean required;
    private final Consumer<JsonField<T>> reader;
    private @Nullable Function<Scene, T> ofScene;
    private @Nullable Supplier<T> ofFile;
    private Keep[] kept = {};
    private @Nullable Supplier<T> unfinished;
    private @Nullable T value;
    private boolean seen;

    private JsonField(String name, boolean required, Consumer<JsonField<T>> reader) {
        this.name = name;
        this.required = required;
        this.reader = reader;
    }

    public static <T> JsonField<T> required(String name, Supplier<T> reader) {
        return new JsonField<>(name, true, field -> field.value = reader.get());
    }

    /** One that may be left out, or be null. */
    public static <T> JsonField<T> optional(String name, Supplier<T> reader) {
        return new JsonField<>(name, false, field -> field.value = reader.get());
    }

    /** An optional value that is read by its declaration, which has its range and default. */
    public static <T> JsonField<T> of(Option<T> declared, JsonIn in) {
        JsonField<T> field = optional(declared.name(), () -> in.value(declared.type()));
        field.value = declared.fallback();
        return field;
    }

    /** A required list whose shapes may wait for an option: the reader gives what {@linkplain #finish makes} it. */
    static <T> JsonField<T> deferred(String name, Supplier<Supplier<T>> reader) {
        return new JsonField<>(name, true, field -> field.unfinished = reader.get());
    }

    /** A deferred field, with its value converted once the options are known. */
    public <U> JsonField<U> map(Function<T, U> convert) {
        return deferred(name, () -> {
            reader.accept(this);
            return () -> {
                finish();
                return convert.apply(get());
            };
        });
    }

    /** This field, which may now be left out. */
    public JsonField<T> optional() {
        required = false;
        return this;
    }

    /** This field, for which a named scene or a multipart file of its name may now stand, with so much {@code kept}. */
    public JsonField<T> orScene(Function<Scene, T> ofScene, Keep... kept) {
        this.ofScene = ofScene;
        this.kept = kept;
        return this;
    }

    /** This field, for which a file that is no list of shapes may now stand. */
    public JsonField<T> orFile(Supplier<T> reader) {
        ofFile = reader;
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

    String name() {
        return name;
    }

    boolean isMissing() {
        return required && !seen;
    }

    String missing() {
        return name + " is missing. Add it"
                + (ofScene == null && ofFile == null ? "." : ", or upload a file in a part of that name.");
    }

    void finish() {
        if (unfinished != null) {
            value = unfinished.get();
        }
    }

    boolean takesScene() {
        return ofScene != null;
    }

    void fillFromFile(Function<Keep[], Scene> reader) {
        if (value != null) {
            throw InvalidInputException.at("/" + name, name + " is given both in the request and as a file. Keep one.");
        }
        if (ofFile == null) {
            fill(reader.apply(kept));
        } else {
            seen = true;
            value = ofFile.get();
        }
    }

    void fill(Scene scene) {
        seen = true;
        value = Objects.requireNonNull(ofScene, name).apply(scene);
    }

    /** Reads the value that the parser is at. */
    void fill(JsonIn in) {
        if (seen) {
            throw in.duplicate(name);
        }
        seen = true;
        if (!in.isNull()) {
            reader.accept(this);
        } else if (required) {
            throw in.fault(name + " is required, but is null. Give it a value.");
        }
    }
}
