package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.compound.PreparedCompound;
import dev.hitbox.narrowphase.compound.UnionArea;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A shape with its convex hull and edge BVH, each built when first asked for. Threads may share one: the
 * structures are immutable, so a race only builds one twice.
 */
public final class PreparedShape {
    /** Up to this many vertices, a pass over all of them is cheaper than an index. */
    private static final int MAX_LINEAR_SCAN = 48;

    /** A shape of at most this many vertices is quick to prepare again for each query. */
    private static final int MAX_UNPREPARED_VERTICES = 12;

    private static final double MAX_RELATIVE_CONCAVITY = 1e-9;

    public static final int BYTES_PER_VERTEX = 128;

    /** What {@link #partAt} gives for a shape that is no compound. */
    public static final int NO_PART = -1;

    private final Shape shape;
    private final @Nullable PreparedCompound compound;
    private final Bounds bounds;
    private final boolean hasRadius;
    private boolean plainlyConcave;
    private @Nullable Hull hull;
    private @Nullable Outline outline;
    private @Nullable PointInPolygon locator;
    private @Nullable Double area;

    /** {@code concavity} is how far the shape is from being this hull: 0 if it is convex. */
    private record Hull(Convex convex, double concavity) {}

    private PreparedShape(Shape shape, @Nullable PreparedCompound compound) {
        this.compound = compound;
        this.shape = shape;
        this.hasRadius = shape.radius() > 0;
        this.bounds =
                compound != null ? shape.bounds() : shape.vertices().bounds().grown(shape.radius());
    }

    public static PreparedShape of(Shape shape) {
        return new PreparedShape(shape, shape instanceof Compound parts ? new PreparedCompound(parts) : null);
    }

    /** Whether preparing a shape costs enough to keep the result from one query to the next. */
    public static boolean isWorthKeeping(Shape shape) {
        return shape instanceof Compound || shape.vertexCount() > MAX_UNPREPARED_VERTICES;
    }

    /** Builds now what queries would build when they first need it. */
    public void buildAll(Budget budget) {
        budget.spend(64L * shape.vertexCount());
        locator(budget);
        for (PreparedShape component : components(budget).list()) {
            component.outline();
            component.hull();
        }
    }

    /** The same shape elsewhere. A compound's parts are not united again. */
    public PreparedShape transformed(Transform by) {
        if (compound == null) {
            return of(by.apply(shape));
        }
        PreparedCompound placed = compound.transformed(by);
        return new PreparedShape(placed.shape(), placed);
    }

    /** The same shape, moved without turning. A shape that is no compound rounds as {@link Shape#translated} does. */
    public PreparedShape translated(Vec by) {
        return compound != null ? transformed(new Transform(by, 0, Vec.X)) : of(shape.translated(by));
    }

    /** An upper estimate of the heap that a prepared shape takes once everything is built, the shape included. */
    public static long bytes(Shape shape) {
        long vertices = (long) BYTES_PER_VERTEX * shape.vertexCount();
        // A compound holds each part as it was sent, and as a component.
        return 512
                + (shape instanceof Compound compound
                        ? 2 * vertices + 1024L * compound.parts().size()
                        : vertices);
    }

    public Shape shape() {
        return shape;
    }

    public Bounds bounds() {
        return bounds;
    }

    /** Whether it, or some part of it, is a circle or capsule with area. */
    public boolean hasRadius() {
        return hasRadius;
    }

    public boolean isCompound() {
        return compound != null;
    }

    /** Shapes without seams whose union is this one; itself, unless it is a compound. */
    public Components components(Budget budget) {
        return compound != null ? compound.components(budget) : new Components(List.of(this), budget);
    }

    /** Visits a compound's components whose bounds meet a region; any other shape is visited wherever it is. */
    public void forEachComponent(Bounds region, Budget budget, Consumer<PreparedShape> visitor) {
        if (compound == null) {
            visitor.accept(this);
        } else {
            components(budget)
                    .forEachNear(
                            region,
                            new Effort(budget),
                            i -> visitor.accept(components(budget).get(i)));
        }
    }

    /** The only component of a compound that has just one; else this shape. */
    public PreparedShape simplified(Budget budget) {
        return compound != null && components(budget).list().size() == 1
                ? components(budget).get(0)
                : this;
    }

    /** The index, as it was sent, of the first part of a compound that holds a point, or is nearest to it. */
    public int partAt(Vec point, Budget budget) {
        if (compound == null) {
            return NO_PART;
        }
        double slack = Tolerance.ROUNDING.at(bounds.magnitude());
        return compound.shape().sentIndex(compound.parts(budget).nearestTo(point, slack, new Effort(budget)));
    }

    public double area(Budget budget) {
        Double measured = area;
        if (measured == null) {
            area = measured = compound != null ? UnionArea.of(this, budget) : shape.area();
        }
        return measured;
    }

    /** The convex hull. That of a compound has the radius of its roundest part all round, so it may be larger. */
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
        if (compound != null) {
            forEachComponent(region, budget, component -> component.forEachPiece(region, other, budget, visitor));
        } else if (prefersHull(other.size())) {
            visitor.accept(hull());
        } else {
            outline().forEachNear(region, new Effort(budget), edge -> visitor.accept(Convex.hull(edge.ends(), 0)));
        }
    }

    /** Whether a point is inside the ring of the vertices. Within rounding of an edge, either answer may come. */
    public boolean encloses(Vec point, Budget budget) {
        if (compound != null) {
            Components components = components(budget);
            return components.anyNear(
                    Bounds.at(point), new Effort(budget), i -> components.get(i).encloses(point, budget));
        }
        return outline().encloses(point, new Effort(budget));
    }

    /** The hull if the shape is exactly that, else null. Most concave outlines show it early, and then need no hull. */
    @Nullable
    Convex asConvex() {
        if (hull == null && !plainlyConcave) {
            plainlyConcave =
                    compound != null || shape.vertices().turnsBothWays(Tolerance.ROUNDING.at(bounds.magnitude()));
        }
        Hull measured = plainlyConcave ? null : measuredHull();
        return measured != null && measured.concavity == 0 ? measured.convex : null;
    }

    /** Whether the hull is the shape, and is the cheaper way to meet a convex shape of so many vertices. */
    public boolean prefersHull(int otherVertices) {
        Convex convex = asConvex();
        return convex != null && suitsLinearScan(convex, otherVertices);
    }

    static boolean suitsLinearScan(Convex convex, int otherVertices) {
        return convex.size() <= MAX_LINEAR_SCAN + 16 * otherVertices;
    }

    /** A compound has none, but each of its {@link #components} has. */
    public Outline outline() {
        Outline built = outline;
        if (built == null) {
            outline = built = Outline.of(shape);
        }
        return built;
    }

    /**
     * The relation of a point that is clear of the outline. Null if some edge may be within {@code reach}, which must be
     * more than rounding, and unless every component is a polygon or a box.
     */
    @Nullable
    Relation locate(double x, double y, double reach, Budget budget) {
        if (compound == null && !shape.isFilled()) {
            return null;
        }
        return isWorthKeeping(shape) || !shape.holes().isEmpty()
                ? locator(budget).locate(x, y, reach, budget)
                : PointInPolygon.locate(x, y, reach, shape.vertices());
    }

    private PointInPolygon locator(Budget budget) {
        PointInPolygon built = locator;
        if (built == null) {
            locator = built = new PointInPolygon(rings(budget), bounds, budget);
        }
        return built;
    }

    /** The rings of its outline, which cross nowhere; none unless every component is a polygon or a box. */
    public List<Points> rings(Budget budget) {
        var rings = new ArrayList<Points>();
        for (PreparedShape component : compound != null ? components(budget).list() : List.of(this)) {
            if (!component.shape.isFilled()) {
                return List.of();
            }
            rings.add(component.shape.vertices());
            rings.addAll(component.shape.holes());
        }
        return rings;
    }

    private Hull measuredHull() {
        Hull built = hull;
        if (built == null) {
            hull = built = measureHull();
        }
        return built;
    }

    private Hull measureHull() {
        Points vertices = shape.vertices();
        Convex asGiven = Convex.ofRing(vertices, shape.radius());
        Convex convex = asGiven != null ? asGiven : Convex.byMonotoneChain(vertices, shape.radius());
        if (compound != null) {
            return new Hull(convex, Double.POSITIVE_INFINITY);
        }
        if (!shape.isFilled() || !shape.holes().isEmpty()) {
            return new Hull(convex, convex.size() <= 2 ? 0 : Double.POSITIVE_INFINITY);
        }
        return new Hull(convex, asGiven != null ? 0 : convex.concavity(vertices));
    }
}
