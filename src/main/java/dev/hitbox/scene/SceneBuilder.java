package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects shapes into the columns of one {@link Scene}, and claims their memory as they grow. For one thread. */
@SuppressWarnings("EnumOrdinal") // A byte per shape, never stored.
public class SceneBuilder {
    private static final int BYTES_PER_ROW = 1 + 4 * Double.BYTES + 2 * 4;

    /** Batches of boxes wait until they take this much, since each step by which the columns grow copies them. */
    private static final long MAX_WAITING_BYTES = 16 << 20;

    /** What a scene may keep beyond the geometry and the tags that queries read. */
    public enum Keep {
        /** The hulls and edge BVHs of large shapes, from one query to the next. */
        OUTLINES,
        /** Each shape's {@code data}, and a box's size as it was stated, for an answer that gives them back. */
        DATA,
        /** All the {@link Attributes}, and not only those that the request names. */
        ATTRIBUTES
    }

    private final boolean keepsOutlines;
    private final boolean keepsData;
    private final List<TaggedBoxes> waiting = new ArrayList<>();
    private final Reservation heldByWaiting;

    // The scene's columns.
    final Reservation held;
    final DictionaryColumn layers = new DictionaryColumn();
    final BitSet statesLayer = new BitSet();
    final DictionaryColumn groups = new DictionaryColumn();
    final SortedMap<Integer, String> crowds = new TreeMap<>();
    final Attributes attributes = new Attributes();
    byte[] types = {};
    double[] numbers = {};

    @Nullable
    Object[] details = {};

    @Nullable
    String[] ids = {};

    @Nullable
    String[] data = {};

    double[] scores = {};
    int size;
    boolean hasOnlyBoxesAndCircles = true;

    public SceneBuilder(Budget budget, Keep... kept) {
        keepsOutlines = List.of(kept).contains(Keep.OUTLINES);
        keepsData = List.of(kept).contains(Keep.DATA);
        held = budget.hold(0);
        heldByWaiting = budget.hold(0);
    }

    /** Whether a shape's {@code data} is kept, and so is worth gathering. */
    public boolean keepsData() {
        return keepsData;
    }

    public void add(TaggedShape tagged) {
        addWaiting();
        if (size == types.length) {
            resize(Math.max(16, size < 1 << 18 ? 4 * size : size + size / 2));
        }
        put(tagged.shape());
        String crowdOf = tagged.tags().crowdOf();
        if (crowdOf != null) {
            held.add(64 + Tags.bytes(crowdOf));
            crowds.put(size, crowdOf);
        }
        tag(tagged.tags(), 1);
    }

    /** Keeps the array and the runs for a while, so the caller must not change them afterwards. */
    public void addBoxes(TaggedBoxes boxes) {
        heldByWaiting.add(boxes.bytes());
        waiting.add(boxes);
        if (heldByWaiting.bytes() > MAX_WAITING_BYTES) {
            addWaiting();
        }
    }

    /** The number of shapes so far. */
    protected int size() {
        addWaiting();
        return size;
    }

    /** Remembers that some shape has this attribute, whether or not it is kept. */
    protected void noteAttribute(String name) {
        attributes.note(name, held);
    }

    protected void setAttribute(String name, int row, @Nullable Object value) {
        attributes.put(name, row, value, held);
    }

    /** The scene takes over the columns, so nothing may be added afterwards. Its memory stays claimed. */
    public Scene build() {
        addWaiting();
        return new Scene(this);
    }

    private void addWaiting() {
        if (waiting.isEmpty()) {
            return;
        }
        int count = waiting.stream().mapToInt(TaggedBoxes::size).sum();
        if (size + count > types.length) {
            resize(Math.max(size + count, size + size / 2));
        }
        for (TaggedBoxes boxes : waiting) {
            int first = size;
            Arrays.fill(types, first, first + boxes.size(), (byte) boxes.type().ordinal());
            System.arraycopy(boxes.bounds(), 0, numbers, 4 * first, boxes.bounds().length);
            boxes.runs().forEach(run -> tag(run.tags(), first + run.end() - size));
        }
        waiting.clear();
        heldByWaiting.resize(0);
    }

    private void resize(int capacity) {
        int before = types.length;
        held.add((long) BYTES_PER_ROW * capacity);
        types = Arrays.copyOf(types, capacity);
        numbers = Arrays.copyOf(numbers, 4 * capacity);
        details = Arrays.copyOf(details, capacity);
        held.add((long) -BYTES_PER_ROW * before);
    }

    private void put(Shape shape) {
        types[size] = (byte) shape.type().ordinal();
        if (shape instanceof Circle circle) {
            put(circle.x(), circle.y(), circle.radius(), 0);
            return;
        }
        boolean isBox = shape instanceof Aabb || shape instanceof Point;
        hasOnlyBoxesAndCircles &= isBox;
        boolean needsObject = !isBox || (keepsData && shape instanceof Aabb box && !box.equals(Aabb.of(box.bounds())));
        Bounds bounds = needsObject ? keepAndBound(shape) : shape.bounds();
        put(bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY());
    }

    /** Keeps a shape that its numbers do not describe, and returns its bounds, which preparing it finds anyway. */
    private Bounds keepAndBound(Shape shape) {
        boolean isLarge = PreparedShape.isWorthKeeping(shape);
        if (isLarge && keepsOutlines) {
            held.add(PreparedShape.bytes(shape));
            PreparedShape prepared = PreparedShape.of(shape);
            details[size] = prepared;
            return prepared.bounds();
        }
        held.add(isLarge ? TaggedShape.of(shape).bytes() : 64 + 32L * shape.vertexCount());
        details[size] = shape;
        return shape.bounds();
    }

    private void put(double first, double second, double third, double fourth) {
        numbers[4 * size] = first;
        numbers[4 * size + 1] = second;
        numbers[4 * size + 2] = third;
        numbers[4 * size + 3] = fourth;
    }

    /** Ends the next rows, whose shapes are in place and whose tags are the same. */
    private void tag(Tags tags, int count) {
        ids = withText(ids, tags.id(), count);
        if (keepsData) {
            data = withText(data, tags.data(), count);
        }
        if (tags.hasScore()) {
            setScores(tags.score(), count);
        }
        if (tags.layer() != null) {
            statesLayer.set(size, size + count);
        }
        layers.add(tags.layerOrDefault(), count, held);
        groups.add(tags.group(), count, held);
        size += count;
    }

    private @Nullable String[] withText(@Nullable String[] column, @Nullable String text, int count) {
        if (text == null) {
            return column;
        }
        held.add(Integer.BYTES + Tags.bytes(text));
        @Nullable String[] grown = size + count <= column.length ? column : Arrays.copyOf(column, types.length);
        Arrays.fill(grown, size, size + count, text);
        return grown;
    }

    private void setScores(double score, int count) {
        int filled = scores.length;
        if (size + count > filled) {
            held.add((long) Double.BYTES * (types.length - filled));
            scores = Arrays.copyOf(scores, types.length);
            Arrays.fill(scores, filled, scores.length, Tags.NO_SCORE);
        }
        Arrays.fill(scores, size, size + count, score);
    }
}
