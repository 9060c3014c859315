package dev.hitbox.io.json;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.InvalidOutlines.Policy;
import dev.hitbox.option.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies the option {@code invalid} to the shapes of a JSON request. The option may follow the shapes, so a shape that
 * needs it waits until the end of the request, and with it the rest of its list.
 */
final class OutlineChecks {
    private static final int BYTES_PER_PLACE = 160;
    private static final InvalidOutlines STRICT = new InvalidOutlines(Policy.ERROR);

    private record Waiting(TaggedShape shape, String pointer, Consumer<TaggedShape> sink) {}

    private final JsonIn in;
    private final Options options;
    private final Reservation held;
    private final List<Waiting> waiting = new ArrayList<>();

    OutlineChecks(JsonIn in, Options options) {
        this.in = in;
        this.options = options;
        this.held = in.budget().hold(0);
    }

    /** Takes one list's shapes in order, each while the cursor is at its end. */
    Consumer<TaggedShape> into(Consumer<TaggedShape> sink) {
        int before = waiting.size();
        return shape -> {
            TaggedShape valid = waiting.size() == before ? validOrNull(shape) : null;
            if (valid != null) {
                sink.accept(valid);
            } else {
                hold(shape, sink);
            }
        };
    }

    /**
     * A shape outside a list cannot wait, so it is repaired unless the option is known by now. Only one of {@link
     * #items} can still be skipped later.
     */
    TaggedShape single(TaggedShape shape) {
        TaggedShape valid = validOrNull(shape);
        if (valid != null) {
            return valid;
        }
        Policy policy = options.get(InvalidOutlines.OPTION, Policy.REPAIR);
        Shape provisional = in.placed(() -> applyProvisionally(shape.shape(), policy));
        hold(shape, settled -> {
            if (policy != options.get(InvalidOutlines.OPTION)) {
                throw InvalidInputException.of(
                        "The shape would be skipped, but cannot be empty here. Correct its outline, or set invalid to repair.");
            }
        });
        return shape.with(provisional);
    }

    /** Reads a list of items that each hold a {@link #single} shape, which {@link #settle} may yet replace in them. */
    <T> List<T> items(int bytesEach, Supplier<T> reader, BiFunction<T, TaggedShape, T> withShape) {
        var items = new ArrayList<T>();
        in.each(() -> {
            int index = items.size();
            int next = waiting.size();
            in.budget().reserve(bytesEach);
            items.add(reader.get());
            if (waiting.size() > next) {
                Consumer<TaggedShape> replace = shape -> items.set(index, withShape.apply(items.get(index), shape));
                waiting.set(next, new Waiting(waiting.get(next).shape, waiting.get(next).pointer, replace));
            }
        });
        return items;
    }

    /** Once the options are known, hands the waiting shapes to their lists, and notes their faults with the cursor. */
    void settle(@Nullable String file, Warnings warnings) {
        var outlines = new InvalidOutlines(options.get(InvalidOutlines.OPTION, Policy.ERROR));
        for (int i = 0; i < waiting.size(); i++) {
            Waiting next = waiting.get(i);
            try {
                next.sink.accept(next.shape.with(outlines.apply(next.shape.shape(), i, in.budget())));
            } catch (InvalidInputException e) {
                in.note(e.under(next.pointer));
            }
        }
        outlines.warn(file, record -> waiting.get((int) record).pointer, warnings);
        held.close();
        waiting.clear();
    }

    /** A repair that nobody has asked for must not hide the outline's fault behind a limit. */
    private Shape applyProvisionally(Shape shape, Policy policy) {
        try {
            return new InvalidOutlines(policy).apply(shape, 0, in.budget());
        } catch (LimitException e) {
            if (options.has(InvalidOutlines.OPTION)) {
                throw e;
            }
            return STRICT.apply(shape, 0, in.budget());
        }
    }

    private void hold(TaggedShape shape, Consumer<TaggedShape> sink) {
        held.add(BYTES_PER_PLACE + shape.bytes());
        waiting.add(new Waiting(shape, in.pointer(), sink));
    }

    private @Nullable TaggedShape validOrNull(TaggedShape shape) {
        try {
            return shape.with(STRICT.apply(shape.shape(), 0, in.budget()));
        } catch (InvalidInputException e) {
            return null;
        }
    }
}
