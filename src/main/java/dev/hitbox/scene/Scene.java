package dev.hitbox.scene;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.AnalyticDistance;
import dev.hitbox.narrowphase.Measure;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.geodesic.GeodesicMeasure;
import dev.hitbox.narrowphase.geodesic.LonLatShapes;
import dev.hitbox.scene.Georeference.Survey;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of shapes, in columns, with its spatial index. Boxes, points and circles, which come in millions,
 * are four numbers each and no object. Any number of threads and requests may share one.
 *
 * <p>As a {@link List} it puts each shape together when asked. Loops over many shapes read single columns instead.
 */
@SuppressWarnings("EnumOrdinal") // A byte per shape, never stored.
public final class Scene extends AbstractList<TaggedShape> implements RandomAccess {
    private static final ShapeType[] TYPES = ShapeType.values();
    private static final byte BOX = (byte) ShapeType.AABB.ordinal();

    /** A row of bounds, a reference and a circle. */
    private static final int BYTES_PER_ROUND_ROW = 80;

    public static final Scene EMPTY = of(List.of(), Budget.standard());

    private final int size;
    private final long bytes;
    private final boolean hasOnlyBoxesAndCircles;
    private final byte[] types;

    /** Four a shape: x, y and radius for a circle, and the bounds of anything else. */
    private final double[] numbers;

    /** The {@link Shape} or {@link PreparedShape} where the numbers do not tell all. */
    private final @Nullable Object[] details;

    // Rows past the end of these have no value, so a column that no shape uses takes no room.
    private final @Nullable String[] ids;
    private final @Nullable String[] data;
    private final double[] scores;

    private final DictionaryColumn layers;
    private final BitSet statesLayer;
    private final DictionaryColumn groups;
    private final SortedMap<Integer, String> crowds;
    private final Attributes attributes;
    private final Georeference georeference;

    /** If so, {@link #numbers} has the bounds in degrees of circles too. */
    private final boolean lonLat;

    private final SceneTrees trees = new SceneTrees(this);
    private @Nullable SharedScene shared;
    private @Nullable Survey survey;

    Scene(SceneBuilder built) {
        size = built.size;
        bytes = built.held.bytes();
        hasOnlyBoxesAndCircles = built.hasOnlyBoxesAndCircles;
        types = built.types;
        numbers = built.numbers;
        details = built.details;
        ids = built.ids;
        data = built.data;
        scores = built.scores;
        layers = built.layers;
        statesLayer = built.statesLayer;
        groups = built.groups;
        attributes = built.attributes;
        crowds = Collections.unmodifiableSortedMap(built.crowds);
        georeference = Georeference.NONE;
        lonLat = false;
    }

    /** The same shapes under another georeference. The columns that are given may be its own. */
    private Scene(Scene same, Georeference georeference, double[] numbers, @Nullable Object[] details, long moreBytes) {
        this.georeference = georeference;
        this.numbers = numbers;
        this.details = details;
        lonLat = georeference.stated() == CoordinateSystem.LONLAT;
        size = same.size;
        bytes = same.bytes + moreBytes;
        hasOnlyBoxesAndCircles = same.hasOnlyBoxesAndCircles;
        types = same.types;
        ids = same.ids;
        data = same.data;
        scores = same.scores;
        layers = same.layers;
        statesLayer = same.statesLayer;
        groups = same.groups;
        crowds = same.crowds;
        attributes = same.attributes;
    }

    /**
     * This scene with what is known of its coordinates. If they are stated to be {@code lonlat}, every shape is checked,
     * with faults placed at its position, and radii are in metres from then on.
     */
    public Scene with(Georeference known, Budget budget) {
        if (lonLat) {
            return this;
        }
        boolean converts = known.stated() == CoordinateSystem.LONLAT;
        boolean round = false;
        for (int i = 0; converts && i < size; i++) {
            if (type(i) == ShapeType.POINT && LonLatShapes.isInRange(bounds(i))) {
                continue;
            }
            Shape shape = shape(i);
            budget.spend(8L * shape.vertexCount());
            try {
                LonLatShapes.check(shape);
            } catch (InvalidInputException e) {
                throw e.under("/" + i);
            }
            round |= shape.radius() > 0 || type(i) == ShapeType.CIRCLE;
        }
        if (!round) {
            return new Scene(this, known, numbers, details, 0);
        }
        long moreBytes = (long) BYTES_PER_ROUND_ROW * size;
        budget.reserve(moreBytes);
        var inDegrees = new double[4 * size];
        @Nullable Object[] shapes = Arrays.copyOf(details, size);
        for (int i = 0; i < size; i++) {
            budget.spend(32);
            shapes[i] = type(i) == ShapeType.CIRCLE ? shape(i) : details[i];
            Bounds box = LonLatShapes.bounds(shape(i));
            System.arraycopy(new double[] {box.minX(), box.minY(), box.maxX(), box.maxY()}, 0, inDegrees, 4 * i, 4);
        }
        return new Scene(this, known, inDegrees, shapes, moreBytes);
    }

    public Georeference georeference() {
        return georeference;
    }

    /** Whether its bounds are in degrees, and its radii and all that is measured in it in metres. */
    public boolean isLonLat() {
        return lonLat;
    }

    public CoordinateSystem coordinates() {
        return lonLat ? CoordinateSystem.LONLAT : CoordinateSystem.PLANAR;
    }

    /** How its shapes are measured against those of a scene in the same coordinates. */
    public Measure measure(Tolerance tolerance, Budget budget) {
        return GeodesicMeasure.of(coordinates(), tolerance, budget);
    }

    /** Whether even its overlaps depend on the coordinate system: it has a radius, or an edge of over 180 in x. */
    public boolean dependsOnCoordinates() {
        return survey().hasRadius() || survey().hasLongEdge();
    }

    /** Made when first asked for. It is immutable, so a race only makes it twice. */
    Survey survey() {
        Survey known = survey;
        if (known == null) {
            survey = known = Survey.of(this);
        }
        return known;
    }

    /** These shapes, with all that a scene can {@linkplain SceneBuilder.Keep keep} of them. A scene is not copied. */
    public static Scene of(List<TaggedShape> shapes, Budget budget) {
        if (shapes instanceof Scene scene) {
            return scene;
        }
        var builder = new SceneBuilder(budget, SceneBuilder.Keep.values());
        shapes.forEach(builder::add);
        return builder.build();
    }

    /** An upper estimate of the heap that it takes, without its index. */
    public long bytes() {
        return bytes;
    }

    /** Prepares it for many requests, before any of them can see it. The budget's claims must last as long as it does. */
    public void share(SceneMemory memory, Budget budget) {
        shared = new SharedScene(this, memory, budget);
    }

    /** Whether its index is built already, and paid for by no request. */
    public boolean isShared() {
        return shared != null;
    }

    /** The box round all the shapes of a shared scene; null if it has none. */
    public @Nullable Bounds extent() {
        return Objects.requireNonNull(shared).extent();
    }

    /** Those of a shared scene. */
    public RasterApproximations rasters() {
        return Objects.requireNonNull(shared).rasters();
    }

    /**
     * An immutable structure that follows from this scene alone, such as a solver's static geometry. A shared scene
     * builds it once, in its own memory; any other, or one with no memory left, builds it under this budget.
     */
    public <T> T derived(Class<T> type, Budget budget, Function<Budget, T> build) {
        T kept = kept(type, build);
        return kept != null ? kept : build.apply(budget);
    }

    /** The same for a structure that pays only if it is kept; null if it cannot be. */
    public <T> @Nullable T kept(Class<T> type, Function<Budget, T> build) {
        return shared == null ? null : shared.derived(type, build);
    }

    SceneTrees trees() {
        return trees;
    }

    @Override
    public TaggedShape get(int i) {
        Objects.checkIndex(i, size);
        String layer = statesLayer.get(i) ? layer(i) : null;
        return new TaggedShape(shape(i), new Tags(id(i), layer, group(i), data(i), score(i), crowds.get(i)));
    }

    @Override
    public int size() {
        return size;
    }

    /** Points count as boxes. */
    boolean hasOnlyBoxesAndCircles() {
        return hasOnlyBoxesAndCircles;
    }

    public boolean hasIds() {
        return ids.length > 0;
    }

    public @Nullable String id(int i) {
        return i < ids.length ? ids[i] : null;
    }

    /** As JSON text; null if the shape has none, or the scene does not keep it. */
    public @Nullable String data(int i) {
        return i < data.length ? data[i] : null;
    }

    public Attributes attributes() {
        return attributes;
    }

    public @Nullable String group(int i) {
        return groups.name(groups.codeAt(i));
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
        if (details[i] instanceof Shape shape) {
            return shape;
        }
        return switch (type(i)) {
            case POINT -> new Point(numbers[4 * i], numbers[4 * i + 1]);
            case CIRCLE -> new Circle(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]);
            default -> Aabb.of(bounds(i));
        };
    }

    public Bounds bounds(int i) {
        int at = 4 * i;
        boolean round = type(i) == ShapeType.CIRCLE && !lonLat;
        double radius = round ? numbers[at + 2] : 0;
        int far = round ? at : at + 2;
        return new Bounds(
                numbers[at] - radius, numbers[at + 1] - radius, numbers[far] + radius, numbers[far + 1] + radius);
    }

    /** For a shape that is a point. */
    public double x(int i) {
        return numbers[4 * i];
    }

    public double y(int i) {
        return numbers[4 * i + 1];
    }

    /** Whether this is the empty shape, which holds its position in the list and meets nothing. */
    public boolean isEmpty(int i) {
        return type(i) == ShapeType.COMPOUND && shape(i).isEmpty();
    }

    public ShapeType type(int i) {
        return TYPES[types[i]];
    }

    /** Whether {@link #prepared} gives the same object each time, whose memory is the scene's. */
    public boolean keepsPrepared(int i) {
        return details[i] instanceof PreparedShape;
    }

    public PreparedShape prepared(int i) {
        return details[i] instanceof PreparedShape prepared ? prepared : PreparedShape.of(shape(i));
    }

    /** The signed distance to a shape of another scene, or NaN if there is no closed form for the two. */
    public double analyticDistance(int i, Scene other, int j) {
        double[] a = numbers;
        double[] b = other.numbers;
        int p = 4 * i;
        int q = 4 * j;
        if (lonLat) {
            boolean points = type(i) == ShapeType.POINT && other.type(j) == ShapeType.POINT;
            return points ? GeodesicMeasure.between(new Vec(a[p], a[p + 1]), new Vec(b[q], b[q + 1])) : Double.NaN;
        }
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
        if (types[i] != BOX || other.types[j] != BOX || lonLat) {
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
            double rounding = 2 * Tolerance.ROUNDING.at(bounds.magnitude() + reach);
            boxes.set(k, lonLat ? Earth.grown(bounds.grown(rounding), reach / 2) : bounds.grown(reach / 2 + rounding));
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

    /** In the order of their first use. */
    public Set<String> layerNames() {
        return layers.names();
    }

    private boolean isBox(int i) {
        return type(i) == ShapeType.AABB || type(i) == ShapeType.POINT;
    }
}
