package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the keys of the shape being read, and explains those that are unknown, repeated, missing or of no use. */
final class ShapeKeys {
    static final String SCORE = "score";

    static final Names<String> NAMES = Names.of(
            Stream.concat(ShapeField.NAMES.labels().stream(), Stream.of(SCORE, "parts"))
                    .toList(),
            List::of);

    private static final String IGNORE_HINT = " To drop such keys, set ignoreUnknown; to keep them, put them in data.";

    private final JsonIn in;
    private final UnknownKeys unknownKeys;

    /** The set of {@link ShapeField#bit}s, with those whose value was null. */
    private int seen;

    /** The last one, which may be a misspelling of one that is missing. */
    private @Nullable String unknownKey;

    private final Set<String> deferred = new LinkedHashSet<>();

    ShapeKeys(JsonIn in, UnknownKeys unknownKeys) {
        this.in = in;
        this.unknownKeys = unknownKeys;
    }

    void startShape() {
        seen = 0;
        unknownKey = null;
        deferred.clear();
    }

    /** A key that is unknown unless the object turns out to be a body. */
    void deferUnknown(String key) {
        deferred.add(key);
    }

    /** The cursor is at the end of a shape that is no body. */
    void noteDeferred() {
        deferred.forEach(key -> unknownKeys.add(key, () -> Violation.at(in.pointer() + "/" + key, advice(key, NAMES))));
    }

    /** Refuses a field that the shape has had already. */
    void add(ShapeField field) {
        if ((seen & field.bit()) != 0) {
            throw in.duplicate(field.label());
        }
        seen |= field.bit();
    }

    void skipUnknown(String key) {
        if (!ShapeField.isVagueAngle(key)) {
            unknownKey = key;
            skipKey(key, NAMES);
        } else if (!in.isNull()) {
            throw in.fault(ShapeField.VAGUE_ANGLE);
        }
    }

    void skipUnknownAxis(String key) {
        skipKey(key, GeometryJson.AXES);
    }

    private void skipKey(String key, Names<?> known) {
        unknownKeys.add(key, () -> Violation.at(in.pointer(), advice(key, known)));
        in.skip();
    }

    private static String advice(String key, Names<?> known) {
        String folded = Names.fold(key);

        return folded.equals("velocity") || folded.equals("mass")
                ? "A shape has no " + folded + ". In a simulation, put it beside the body's shape; elsewhere, in data."
                : known.unknown(key, "key") + IGNORE_HINT;
    }

    /** The one schema that these {@link ShapeField#bit}s complete. Those that it has no use for count as unknown. */
    ShapeSchema chooseSchema(@Nullable ShapeType type, int given) {
        if (type == null) {
            throw lacking(ShapeField.TYPE, "Give one of: " + String.join(", ", ShapeSchema.TYPES.labels()) + ".");
        }
        List<ShapeSchema> schemas = ShapeSchema.of(type);
        List<ShapeSchema> complete =
                schemas.stream().filter(schema -> schema.isCompleteIn(given)).toList();
        if (complete.isEmpty()) {
            throw incomplete(schemas, given);
        }
        if (complete.size() > 1) {
            String ways = complete.stream().map(ShapeSchema::describe).collect(Collectors.joining(", and by "));
            throw in.fault("The shape is described twice: by " + ways + ". Keep one.");
        }
        ShapeSchema schema = complete.get(0);
        ShapeField.in(given & ~schema.allowed())
                .forEach(field -> noteUnused(field, "Type " + schema.type().label() + " with " + schema.describe()));
        return schema;
    }

    private InvalidInputException incomplete(List<ShapeSchema> schemas, int given) {
        ShapeSchema nearest = schemas.stream()
                .min(Comparator.comparingInt(schema -> Integer.bitCount(schema.required() & ~given)))
                .orElseThrow();
        ShapeField missing = ShapeField.in(nearest.required() & ~given).get(0);
        return lacking(
                missing, "Type " + nearest.type().label() + " needs " + ShapeSchema.describeAll(nearest.type()) + ".");
    }

    private InvalidInputException lacking(ShapeField field, String advice) {
        String state = (seen & field.bit()) == 0 ? " is missing. " : " is null. ";
        String typo = unknownKey == null ? "" : " " + NAMES.unknown(unknownKey, "key");
        return InvalidInputException.at(in.pointer() + "/" + field.label(), field.label() + state + advice + typo);
    }

    void noteUnused(ShapeField field, String shape) {
        if (field == ShapeField.ANGLE_DEGREES) {
            throw InvalidInputException.at(in.pointer() + "/" + field.label(), ShapeField.VAGUE_ANGLE);
        }
        unknownKeys.add(
                field.label(),
                () -> Violation.at(
                        in.pointer() + "/" + field.label(), shape + " takes no " + field.label() + "." + IGNORE_HINT));
    }

    /** Keys that shapes should not have. They are judged at the end, since {@code ignoreUnknown} may follow the shapes. */
    static final class UnknownKeys {
        private static final int MAX_NAMES = 1000;

        private final Set<String> names = new LinkedHashSet<>();
        private final List<Violation> faults = new ArrayList<>();

        void add(String name, Supplier<Violation> fault) {
            if (names.size() < MAX_NAMES) {
                names.add(name);
            }
            if (faults.size() < Violations.MAX_COUNT) {
                faults.add(fault.get());
            }
        }

        void settle(boolean ignore, Warnings warnings) {
            if (faults.isEmpty()) {
                return;
            }
            if (!ignore) {
                throw new InvalidInputException(faults);
            }
            warnings.add("Ignored these keys in shapes: " + Quote.all(names) + ".");
        }
    }
}
