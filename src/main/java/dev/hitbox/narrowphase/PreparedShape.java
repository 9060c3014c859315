package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A shape with its convex hull and edge BVH, each built when first asked for. Threads may share one: the
 * structures are immutable, so a race only builds one twice.
 */
public final class PreparedShape {
    /** Up to this many vertices, a pass over all of them is cheaper than an index. */
    private static final int MAX_LINEAR_SCAN = 48;

    private static final double MAX_RELATIVE_CONCAVITY = 1e-9;

    private final Shape shape;
    private final Points vertices;
    private final Bounds bounds;
    private @Nullable Hull hull;
    private @Nullable Outline outline;
    private @Nullable Double area;

    /** {@code concavity} is how far the shape is from being this hull: 0 if it is convex. */
    private record Hull(Convex convex, double concavity) {}

    private PreparedShape(Shape shape) {
        this.shape = shape;
        this.vertices = shape.vertices();
        this.bounds = vertices.bounds().grown(shape.radius());
    }

    public static PreparedShape of(Shape shape) {
        return new PreparedShape(shape);
    }

    /** An upper estimate of the heap that a prepared shape takes once everything is built, the shape included. */
    public static long bytes(Shape shape) {
        return 512 + 128L * shape.vertexCount();
    }

    public Shape shape() {
        return shape;
    }

    public Bounds bounds() {
        return bounds;
    }

    public double area() {
        Double measured = area;
        if (measured == null) {
            area = measured = shape.area();
        }
        return measured;
    }

    public Convex hull() {
        return measuredHull().convex;
    }

    /** Whether the shape may be treated as its {@link #hull}: it is convex to 1e-9 of its size, or to rounding. */
    public boolean isNearlyConvex() {
        double allowed =
                Math.max(MAX_RELATIVE_CONCAVITY * bounds.diagonal(), Tolerance.ROUNDING.at(bounds.magnitude()));
        return measuredHull().concavity <= allowed;
    }

    /**
     * Visits convex pieces that hold all of the outline within a region: the whole shape, or single edges. A shape
     * that lies wholly inside this one may overlap no piece.
     *
     * @param other the shape that the pieces are to be compared with
     */
    public void forEachPiece(Bounds region, Convex other, Budget budget, Consumer<Convex> visitor) {
        if (prefersHull(other.size())) {
            visitor.accept(hull());
        } else {
            outline().forEachNear(region, new Effort(budget), edge -> visitor.accept(Convex.hull(edge.ends(), 0)));
        }
    }

    /** Whether a point is inside the ring of the vertices. Within rounding of an edge, either answer may come. */
    public boolean encloses(Vec point, Budget budget) {
        return outline().encloses(point, new Effort(budget));
    }

    boolean isConvex() {
        return measuredHull().concavity == 0;
    }

    /** Whether the hull is the shape, and is the cheaper way to meet a convex shape of so many vertices. */
    public boolean prefersHull(int otherVertices) {
        return isConvex() && hull().size() <= MAX_LINEAR_SCAN + 16 * otherVertices;
    }

    public Outline outline() {
        Outline built = outline;
        if (built == null) {
            outline = built = Outline.of(shape);
        }
        return built;
    }

    private Hull measuredHull() {
        Hull built = hull;
        if (built == null) {
            hull = built = measureHull();
        }
        return built;
    }

    private Hull measureHull() {
        Convex asGiven = Convex.ofRing(vertices, shape.radius());
        Convex convex = asGiven != null ? asGiven : Convex.byMonotoneChain(vertices, shape.radius());
        if (!shape.isFilled() || !shape.holes().isEmpty()) {
            return new Hull(convex, convex.size() <= 2 ? 0 : Double.POSITIVE_INFINITY);
        }
        return new Hull(convex, asGiven != null ? 0 : convex.concavity(vertices));
    }
}
