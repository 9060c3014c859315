package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that one JSON object may have, matched whatever their case, underscores, hyphens or spaces. */
public final class JsonFields {
    private final JsonField<?>[] fields;

    JsonFields(JsonField<?>... fields) {
        this.fields = fields;
    }

    /** Reads an object with these keys and no others. */
    public static void read(JsonIn in, JsonField<?>... fields) {
        var known = new JsonFields(fields);
        known.read(in, key -> {
            throw in.fault(known.unknown(key, List.of()));
        });
    }

    /** Other keys go to {@code unknown}, with the cursor at their value. */
    void read(JsonIn in, Consumer<String> unknown) {
        in.members(key -> {
            JsonField<?> field = find(key);
            if (field == null) {
                unknown.accept(key);
            } else {
                field.fill(in);
            }
        });
        requireFilled(in);
    }

    @Nullable
    JsonField<?> find(String key) {
        for (JsonField<?> field : fields) {
            if (field.name().equals(key)) {
                return field;
            }
        }
        ShapeField alias = ShapeField.NAMES.find(key);
        String folded = alias == null ? Names.fold(key) : alias.label();
        return Stream.of(fields)
                .filter(field -> field.name().equalsIgnoreCase(folded))
                .findAny()
                .orElse(null);
    }

    void requireFilled(JsonIn in) {
        for (JsonField<?> field : fields) {
            if (field.isMissing()) {
                throw InvalidInputException.at(in.pointer() + "/" + field.name(), field.missing());
            }
        }
    }

    /** A message for a key that is none of these, nor of the object's {@code others}. */
    String unknown(String key, List<String> others) {
        if (find("shape") != null && ShapeField.NAMES.find(key) != null) {
            return Quote.of(key) + " is a field of the shape. Move it into shape.";
        }
        List<String> known = Stream.concat(Stream.of(fields).map(JsonField::name), others.stream())
                .toList();
        return Names.of(known, List::of).unknown(key, "key");
    }
}
