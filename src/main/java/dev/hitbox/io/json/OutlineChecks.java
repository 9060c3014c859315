package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.InvalidOutlines.Policy;
import dev.hitbox.io.shape.ShapeSink;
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

    private final Options options;
    private final Budget budget;
    private final Reservation held;
    private final InvalidOutlines strict = new InvalidOutlines(Policy.ERROR);
    private final List<Waiting> waiting = new ArrayList<>();

    private record Waiting(TaggedShape shape, String pointer, Consumer<TaggedShape> sink) {
        Waiting to(Consumer<TaggedShape> other) {
            return new Waiting(shape, pointer, other);
        }
    }

    OutlineChecks(Options options, Budget budget) {
        this.options = options;
        this.budget = budget;
        this.held = budget.hold(0);
    }

    /** Takes one list's shapes in order, each while the cursor is at its end. */
    Consumer<TaggedShape> list(JsonIn in, ShapeSink sink) {
        int before = waiting.size();
        return shape -> {
            TaggedShape valid = waiting.size() == before ? validOrNull(shape) : null;
            if (valid != null) {
                sink.add(valid);
            } else {
                waiting.add(hold(shape, in.pointer(), sink::add));
            }
        };
    }

    /** Reads a list of items that each hold a {@link #single} shape. The list is to be asked for once all is {@linkplain #settle settled}, since a shape may yet be skipped. */
    <T> Supplier<List<T>> items(JsonIn in, int bytesEach, Supplier<T> reader, BiFunction<T, TaggedShape, T> withShape) {
        var items = new ArrayList<T>();
        in.each(() -> {
            int index = items.size();
            int next = waiting.size();
            budget.reserve(bytesEach);
            T item = reader.get();
            items.add(item);
            if (waiting.size() > next) {
                waiting.set(next, waiting.get(next).to(shape -> items.set(index, withShape.apply(item, shape))));
            }
        });
        return () -> List.copyOf(items);
    }

    /**
     * A shape outside a list cannot wait, so it is repaired unless the option is known by now. Only one of {@link
     * #items} can still be skipped later.
     */
    TaggedShape single(TaggedShape shape, JsonIn in) {
        TaggedShape valid = validOrNull(shape);
        if (valid != null) {
            return valid;
        }
        Policy policy = Policy.of(options, Policy.REPAIR);
        TaggedShape result = in.placed(() -> shape.with(applyProvisionally(shape.shape(), policy)));
        waiting.add(hold(shape, in.pointer(), settled -> {
            if (policy != Policy.of(options, policy)) {
                throw InvalidInputException.of(
                        "The shape would be skipped, but cannot be empty here. Correct its outline, or set invalid to repair.");
            }
        }));
        return result;
    }

    /** A repair that nobody has asked for must not hide the outline's fault behind a limit. */
    private Shape applyProvisionally(Shape shape, Policy policy) {
        try {
            return new InvalidOutlines(policy).apply(shape, 0, budget);
        } catch (LimitException e) {
            if (options.has(InvalidOutlines.OPTION)) {
                throw e;
            }
            return strict.apply(shape, 0, budget);
        }
    }

    /** Once the options are known, hands the waiting shapes to their lists, and notes their faults with the cursor. */
    void settle(JsonIn in, @Nullable String file, Warnings warnings) {
        var outlines = new InvalidOutlines(Policy.of(options, Policy.ERROR));
        for (int i = 0; i < waiting.size(); i++) {
            Waiting next = waiting.get(i);
            try {
                next.sink.accept(next.shape.with(outlines.apply(next.shape.shape(), i, budget)));
            } catch (InvalidInputException e) {
                in.note(e.under(next.pointer));
            }
        }
        outlines.warn(file, record -> waiting.get((int) record).pointer, warnings);
        held.close();
        waiting.clear();
    }

    private Waiting hold(TaggedShape shape, String pointer, Consumer<TaggedShape> sink) {
        held.add(BYTES_PER_PLACE + shape.bytes());
        return new Waiting(shape, pointer, sink);
    }

    private @Nullable TaggedShape validOrNull(TaggedShape shape) {
        try {
            return shape.with(strict.apply(shape.shape(), 0, budget));
        } catch (InvalidInputException e) {
            return null;
        }
    }
}
