package dev.hitbox.scene;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.AnalyticDistance;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A list of shapes in columns. Boxes, points and circles, which come in millions, are four numbers each and no object.
 * One thread fills a scene; after that any number may read it.
 */
@SuppressWarnings("EnumOrdinal") // A byte per shape, within one request.
public final class Scene {
    private static final ShapeType[] TYPES = ShapeType.values();
    private static final byte BOX = (byte) ShapeType.AABB.ordinal();
    private static final int BYTES_PER_ROW = 1 + 4 * Double.BYTES + 2 * 4;

    /** A larger shape keeps its hull and edge BVH between queries; a smaller one is quick to prepare again. */
    private static final int MAX_UNCACHED_VERTICES = 12;

    private final Budget budget;
    private final DictionaryColumn layers = new DictionaryColumn();
    private final DictionaryColumn groups = new DictionaryColumn();
    private byte[] types = new byte[0];

    /** Four a shape: x, y and radius for a circle, and the bounds of anything else. */
    private double[] numbers = new double[0];

    /** The {@link Shape} or {@link PreparedShape} where the numbers do not tell all. */
    private @Nullable Object[] details = new Object[0];

    /** Rows past its end have none, so a scene without ids takes no room for them. */
    private @Nullable String[] ids = new String[0];

    /** Likewise for scores. */
    private double[] scores = new double[0];

    private final SortedMap<Integer, String> crowds = new TreeMap<>();

    private int size;
    private boolean hasDetails;

    public Scene(Budget budget) {
        this.budget = budget;
    }

    public void add(TaggedShape tagged) {
        if (size == types.length) {
            resize(Math.max(16, size < 1 << 18 ? 4 * size : size + size / 2));
        }
        put(tagged.shape());
        String crowdOf = tagged.tags().crowdOf();
        if (crowdOf != null) {
            budget.reserve(64 + Tags.bytes(crowdOf));
            crowds.put(size, crowdOf);
        }
        tag(tagged.tags(), 1);
    }

    /** Ends the next rows, whose shapes are in place and whose tags are the same. */
    private void tag(Tags tags, int count) {
        String id = tags.id();
        if (id != null) {
            budget.reserve(Tags.bytes(id));
            ids = size + count <= ids.length ? ids : Arrays.copyOf(ids, types.length);
            Arrays.fill(ids, size, size + count, id);
        }
        if (tags.hasScore()) {
            setScores(tags.score(), count);
        }
        layers.add(tags.layerOrDefault(), count, budget);
        groups.add(tags.group(), count, budget);
        size += count;
    }

    private void setScores(double score, int count) {
        int filled = scores.length;
        if (size + count > filled) {
            budget.reserve((long) Double.BYTES * (types.length - filled));
            scores = Arrays.copyOf(scores, types.length);
            Arrays.fill(scores, filled, scores.length, Tags.NO_SCORE);
        }
        Arrays.fill(scores, size, size + count, score);
    }

    /** Makes room for them all at once. */
    public void addBoxes(List<TaggedBoxes> batches) {
        int count = batches.stream().mapToInt(TaggedBoxes::size).sum();
        if (size + count > types.length) {
            resize(Math.max(size + count, size + size / 2));
        }
        Arrays.fill(types, size, size + count, BOX);
        batches.forEach(this::append);
    }

    private void append(TaggedBoxes boxes) {
        int first = size;
        System.arraycopy(boxes.bounds(), 0, numbers, 4 * first, boxes.bounds().length);
        for (TaggedBoxes.Run run : boxes.runs()) {
            tag(run.tags(), first + run.end() - size);
        }
    }

    private void resize(int capacity) {
        int before = types.length;
        budget.reserve((long) BYTES_PER_ROW * capacity);
        types = Arrays.copyOf(types, capacity);
        numbers = Arrays.copyOf(numbers, 4 * capacity);
        details = Arrays.copyOf(details, capacity);
        budget.release((long) BYTES_PER_ROW * before);
    }

    private void put(Shape shape) {
        types[size] = (byte) shape.type().ordinal();
        if (shape instanceof Circle circle) {
            put(circle.x(), circle.y(), circle.radius(), 0);
            return;
        }
        Bounds bounds = isBox(size) ? shape.bounds() : keepAndBound(shape);
        put(bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY());
    }

    /** Keeps a shape that its numbers do not describe, and returns its bounds, which preparing it finds anyway. */
    private Bounds keepAndBound(Shape shape) {
        hasDetails = true;
        if (shape instanceof Compound || shape.vertexCount() > MAX_UNCACHED_VERTICES) {
            budget.reserve(PreparedShape.bytes(shape));
            PreparedShape prepared = PreparedShape.of(shape);
            details[size] = prepared;
            return prepared.bounds();
        }
        budget.reserve(64 + 32L * shape.vertexCount());
        details[size] = shape;
        return shape.bounds();
    }

    private void put(double first, double second, double third, double fourth) {
        numbers[4 * size] = first;
        numbers[4 * size + 1] = second;
        numbers[4 * size + 2] = third;
        numbers[4 * size + 3] = fourth;
    }

    public int size() {
        return size;
    }

    /** Points count as boxes. */
    boolean hasOnlyBoxesAndCircles() {
        return !hasDetails;
    }

    public boolean hasIds() {
        return ids.length > 0;
    }

    public @Nullable String id(int i) {
        return i < ids.length ? ids[i] : null;
    }

    /** {@link Tags#NO_SCORE}, which is NaN, for a shape that has none. */
    public double score(int i) {
        return i < scores.length ? scores[i] : Tags.NO_SCORE;
    }

    /** The rows that are crowds, each with the layer that it stands for. */
    public SortedMap<Integer, String> crowds() {
        return crowds;
    }

    public Shape shape(int i) {
        if (details[i] instanceof PreparedShape prepared) {
            return prepared.shape();
        }
        return switch (type(i)) {
            case POINT -> new Point(numbers[4 * i], numbers[4 * i + 1]);
            case CIRCLE -> new Circle(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]);
            case AABB -> Aabb.of(bounds(i));
            default -> (Shape) Objects.requireNonNull(details[i]);
        };
    }

    public Bounds bounds(int i) {
        int at = 4 * i;
        boolean round = type(i) == ShapeType.CIRCLE;
        double radius = round ? numbers[at + 2] : 0;
        int far = round ? at : at + 2;
        return new Bounds(
                numbers[at] - radius, numbers[at + 1] - radius, numbers[far] + radius, numbers[far + 1] + radius);
    }

    /** Whether this is the empty shape, which holds its position in the list and meets nothing. */
    public boolean isEmpty(int i) {
        return type(i) == ShapeType.COMPOUND && shape(i).isEmpty();
    }

    public ShapeType type(int i) {
        return TYPES[types[i]];
    }

    public PreparedShape prepared(int i) {
        return details[i] instanceof PreparedShape prepared ? prepared : PreparedShape.of(shape(i));
    }

    /** The signed distance to a shape of another scene, or NaN if the two types have no closed form. */
    public double analyticDistance(int i, Scene other, int j) {
        double[] a = numbers;
        double[] b = other.numbers;
        int p = 4 * i;
        int q = 4 * j;
        if (isBox(i) && other.isBox(j)) {
            return AnalyticDistance.boxes(
                    Math.min(a[p + 2] - b[q], b[q + 2] - a[p]), Math.min(a[p + 3] - b[q + 1], b[q + 3] - a[p + 1]));
        }
        if (type(i) == ShapeType.CIRCLE && other.type(j) == ShapeType.CIRCLE) {
            return AnalyticDistance.circles(b[q] - a[p], b[q + 1] - a[p + 1], a[p + 2] + b[q + 2]);
        }
        return Double.NaN;
    }

    /**
     * The area that a box shares with one of another scene, if each side of it is certainly longer than the tolerance.
     * Else NaN, as for shapes of other types.
     */
    public double boxOverlapArea(int i, Scene other, int j, Tolerance tolerance) {
        if (types[i] != BOX || other.types[j] != BOX) {
            return Double.NaN;
        }
        double[] a = numbers;
        double[] b = other.numbers;
        int p = 4 * i;
        int q = 4 * j;
        double width = Math.min(a[p + 2], b[q + 2]) - Math.max(a[p], b[q]);
        double height = Math.min(a[p + 3], b[q + 3]) - Math.max(a[p + 1], b[q + 1]);
        double slack = tolerance.at(sumOfMagnitudes(a, p) + sumOfMagnitudes(b, q));
        return width > slack && height > slack ? width * height : Double.NaN;
    }

    /** At least {@link Bounds#magnitude}, and cheaper. */
    private static double sumOfMagnitudes(double[] box, int at) {
        return Math.abs(box[at]) + Math.abs(box[at + 1]) + Math.abs(box[at + 2]) + Math.abs(box[at + 3]);
    }

    /** For a shape that is a box. */
    public double boxArea(int i) {
        return (numbers[4 * i + 2] - numbers[4 * i]) * (numbers[4 * i + 3] - numbers[4 * i + 1]);
    }

    /** The bounds of some shapes, grown so that any two within {@code reach}, or within rounding of it, meet. */
    public Boxes boxes(int[] members, double reach) {
        var boxes = new Boxes(members.length);
        for (int k = 0; k < members.length; k++) {
            Bounds bounds = bounds(members[k]);
            double margin = reach / 2 + 2 * Tolerance.ROUNDING.at(bounds.magnitude() + reach);
            boxes.set(k, bounds.grown(margin));
        }
        return boxes;
    }

    DictionaryColumn layers() {
        return layers;
    }

    public DictionaryColumn groups() {
        return groups;
    }

    public String layer(int i) {
        return Objects.requireNonNull(layers.name(layers.codeAt(i)));
    }

    public Set<String> layerNames() {
        var names = new LinkedHashSet<String>();
        for (int code = 0; code < layers.count(); code++) {
            names.add(Objects.requireNonNull(layers.name(code)));
        }
        return names;
    }

    private boolean isBox(int i) {
        return type(i) == ShapeType.AABB || type(i) == ShapeType.POINT;
    }
}
