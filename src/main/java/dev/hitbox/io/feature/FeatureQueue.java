package dev.hitbox.io.feature;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violations;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.geometry.validity.FillRule;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.InvalidOutlines.Policy;
import dev.hitbox.io.shape.ShapeSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Decodes and validates geometries in batches, on idle cores too, and passes them on in the order of the file. That work
 * outweighs splitting a file into records, which only one thread can do.
 */
public final class FeatureQueue {
    private static final long BATCH_BYTES = 2 << 20;

    /** Less than this is done before another thread has woken. */
    private static final long MIN_PARALLEL_BYTES = 1 << 16;

    private static final int BYTES_PER_FEATURE = 256;

    /** A record that waits for its geometry to be decoded and validated. */
    private record Feature(long record, Tags tags, Function<Budget, Shape> geometry) {}

    private final InputFile file;
    private final ReadContext context;
    private final Locator locator;
    private final int column;
    private final ShapeSink sink;
    private final InvalidOutlines outlines;

    private final List<Feature> batch = new ArrayList<>();
    private final Reservation held;
    private boolean anyRecord;
    private boolean anyGeometry;

    /** A queue into a sink. In a table, faults are placed at the geometry's {@code column}. */
    public FeatureQueue(
            InputFile file, ReadContext context, Locator locator, int column, ShapeSink sink, FillRule rule) {
        this.column = column;
        this.file = file;
        this.held = context.budget().hold(0);
        this.context = context;
        this.locator = locator;
        this.sink = sink;
        this.outlines = new InvalidOutlines(context.options().get(InvalidOutlines.OPTION, Policy.REPAIR), rule);
    }

    /** Queues a shape that has been read but not validated. */
    public void add(long record, Shape shape, Tags tags) {
        add(record, budget -> shape, 32L * shape.vertexCount(), tags);
    }

    /** Queues a shape that is valid by construction. */
    public void addValid(long record, Shape shape, Tags tags) {
        add(new Feature(record, tags, budget -> shape), 32L * shape.vertexCount());
    }

    /**
     * Queues a geometry that is still to be decoded.
     *
     * @param bytes the heap that it takes until it is passed on
     * @throws InvalidInputException with the faults of earlier records, as any call may
     */
    public void add(long record, Function<Budget, Shape> geometry, long bytes, Tags tags) {
        add(new Feature(record, tags, budget -> outlines.apply(geometry.apply(budget), record, budget)), bytes);
    }

    private void add(Feature feature, long bytes) {
        context.budget().countShape();
        held.add(BYTES_PER_FEATURE + bytes + feature.tags.bytes());
        batch.add(feature);
        if (held.bytes() >= BATCH_BYTES) {
            flush();
        }
    }

    /** Passes on the rest, and gives the warnings. */
    public void finish() {
        flush();
        outlines.warn(file.name(), locator::describe, context.warnings());
        if (anyRecord && !anyGeometry) {
            warn("No record has a geometry, so all the shapes are empty.");
        }
    }

    public void warn(String warning) {
        context.warnings().add(named(file, warning));
    }

    /** A warning under its file's name, if that has one. */
    public static String named(InputFile file, String warning) {
        return file.name() == null ? warning : file.name() + ": " + warning;
    }

    private void flush() {
        List<Feature> features = List.copyOf(batch);
        batch.clear();
        var outcomes = new Object[features.size()];
        int perTask = held.bytes() < MIN_PARALLEL_BYTES ? features.size() : 1;
        Parallel.forRanges(context.budget(), features.size(), perTask, budget -> (from, to) -> {
            for (int i = from; i < to; i++) {
                outcomes[i] = decode(features.get(i), budget);
            }
        });
        held.close();
        var faults = new Violations();
        for (int i = 0; i < outcomes.length; i++) {
            Feature feature = features.get(i);
            anyRecord = true;
            if (outcomes[i] instanceof Shape shape) {
                anyGeometry |= !shape.isEmpty();
                sink.add(new TaggedShape(shape, feature.tags));
            } else if (outcomes[i] instanceof InvalidInputException e) {
                e.violations().forEach(fault -> faults.add(locator.violation(feature.record, column, fault.detail())));
            } else {
                throw ((LimitException) outcomes[i]).at(locator.describe(feature.record));
            }
        }
        faults.throwIfAny();
    }

    /** The shape or its refusal, which waits so that the one reported is the first in the file and not the first in time. */
    private static Object decode(Feature feature, Budget budget) {
        try {
            return feature.geometry.apply(budget);
        } catch (InvalidInputException e) {
            return e;
        } catch (LimitException e) {
            if (e.kind() != LimitException.Kind.INPUT) {
                throw e;
            }
            return e;
        }
    }
}
