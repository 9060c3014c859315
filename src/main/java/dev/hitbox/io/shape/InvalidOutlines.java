package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.FillRule;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies the option {@code invalid} to the shapes of one list or file, and gathers the warning for those that it
 * changed. Any thread may use it, with its own budget.
 */
public final class InvalidOutlines {
    public static final Option<Policy> OPTION = new Option<>(
            "invalid",
            Choice.of(Policy.class).named("Invalid"),
            "What becomes of a polygon that crosses itself, has no area or has a ring out of place. `repair` takes all"
                    + " that its rings enclose, less its holes, and `skip` the empty shape; both warn. The default is"
                    + " `repair` for GeoJSON, WKT, COCO and Tiled, and otherwise `error`.");

    private static final int MAX_PLACES = 5;

    /** What becomes of a polygon that crosses itself or has no area. */
    public enum Policy {
        ERROR,
        REPAIR,
        SKIP
    }

    private final Policy policy;
    private final FillRule rule;
    private final TreeSet<Long> firstRecords = new TreeSet<>();
    private long count;

    public InvalidOutlines(Policy policy) {
        this(policy, FillRule.NONZERO);
    }

    public InvalidOutlines(Policy policy, FillRule rule) {
        this.policy = policy;
        this.rule = rule;
    }

    /**
     * The shape with each of its polygons made valid. One that only touches or retraces itself is its filled area under
     * any policy. In a compound, a polygon that falls into pieces is replaced by them all.
     *
     * @param record a number that orders the shapes, and from which {@link #warn} can name this one
     * @throws InvalidInputException under {@link Policy#ERROR}, with a pointer relative to the shape
     */
    public Shape apply(Shape shape, long record, Budget budget) {
        if (!(shape instanceof Polygon || shape instanceof Compound)) {
            return shape;
        }
        try {
            return eachPolygon(shape, polygon -> PolygonValidity.filledArea(polygon, budget));
        } catch (InvalidInputException e) {
            if (policy == Policy.ERROR) {
                throw e.placed(fault -> fault.saying(fault.detail() + " Or set the option invalid to repair or skip."));
            }
            note(record);
            return policy == Policy.SKIP ? Compound.EMPTY : eachPolygon(shape, polygon -> repaired(polygon, budget));
        }
    }

    private Shape repaired(Polygon polygon, Budget budget) {
        try {
            return PolygonValidity.filledArea(polygon, budget);
        } catch (InvalidInputException e) {
            return PolygonValidity.repaired(polygon, rule, budget);
        }
    }

    private static Shape eachPolygon(Shape shape, Function<Polygon, Shape> change) {
        if (!(shape instanceof Compound compound)) {
            return shape instanceof Polygon polygon ? change.apply(polygon) : shape;
        }
        var parts = new ArrayList<Shape>();
        var sentIndices = new ArrayList<Integer>();
        boolean renumbered = false;
        for (int i = 0; i < compound.parts().size(); i++) {
            try {
                Shape part = eachPolygon(compound.parts().get(i), change);
                parts.addAll(part instanceof Compound pieces ? pieces.parts() : List.of(part));
                sentIndices.addAll(Collections.nCopies(parts.size() - sentIndices.size(), i));
                renumbered |= parts.size() != i + 1;
            } catch (InvalidInputException e) {
                throw e.under("/parts/" + i);
            }
        }
        return new Compound(
                List.copyOf(parts),
                renumbered ? List.copyOf(sentIndices) : List.of(),
                compound.x(),
                compound.y(),
                compound.angleDegrees(),
                false);
    }

    private synchronized void note(long record) {
        count++;
        firstRecords.add(record);
        if (firstRecords.size() > MAX_PLACES) {
            firstRecords.pollLast();
        }
    }

    /**
     * Warns once, if any shape was repaired or skipped.
     *
     * @param file its name, if it has one
     * @param place names a record, as in "line 7"
     */
    public synchronized void warn(@Nullable String file, LongFunction<String> place, Warnings warnings) {
        if (count == 0) {
            return;
        }
        String places = firstRecords.stream().map(place::apply).collect(Collectors.joining(", "));
        warnings.add((file == null ? "" : file + ": ")
                + (policy == Policy.SKIP ? "Skipped " : "Repaired ")
                + (count == 1 ? "1 shape" : count + " shapes")
                + " with a ring that crosses itself, has no area or is out of place (option invalid): "
                + places
                + (count > firstRecords.size() ? " and more." : "."));
    }
}
