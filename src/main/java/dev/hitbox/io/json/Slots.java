package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.io.Names;
import dev.hitbox.io.ShapeField;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that one JSON object may have, matched whatever their case, underscores, hyphens or spaces. */
final class Slots {
    private final Slot<?>[] slots;

    Slots(Slot<?>... slots) {
        this.slots = slots;
    }

    /** Reads an object with these keys and no others. */
    static void read(JsonIn in, Slot<?>... slots) {
        var known = new Slots(slots);
        known.read(in, key -> {
            throw in.fault(known.unknown(key, List.of()));
        });
    }

    /** Other keys go to {@code stray}, with the cursor at their value. */
    void read(JsonIn in, Consumer<String> stray) {
        in.members(key -> {
            Slot<?> slot = find(key);
            if (slot == null) {
                stray.accept(key);
            } else {
                slot.fill(in);
            }
        });
        requireFilled(in);
    }

    @Nullable
    Slot<?> find(String key) {
        for (Slot<?> slot : slots) {
            if (slot.name().equals(key)) {
                return slot;
            }
        }
        ShapeField alias = ShapeField.NAMES.find(key);
        String folded = alias == null ? Names.fold(key) : alias.label();
        return Stream.of(slots)
                .filter(slot -> slot.name().equalsIgnoreCase(folded))
                .findAny()
                .orElse(null);
    }

    void requireFilled(JsonIn in) {
        for (Slot<?> slot : slots) {
            if (slot.isMissing()) {
                throw InvalidInputException.at(in.pointer() + "/" + slot.name(), slot.name() + " is missing. Add it.");
            }
        }
    }

    /** A message for a key that is none of these, nor of the object's {@code others}. */
    String unknown(String key, List<String> others) {
        if (find("shape") != null && ShapeField.NAMES.find(key) != null) {
            return Quote.of(key) + " is a field of the shape. Move it into shape.";
        }
        List<String> known =
                Stream.concat(Stream.of(slots).map(Slot::name), others.stream()).toList();
        return Names.of(known, List::of).unknown(key, "key");
    }
}
