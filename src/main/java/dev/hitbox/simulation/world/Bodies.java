package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.scene.Groups;
import dev.hitbox.simulation.RequestValidator;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The bodies' state as a structure of arrays. Between steps they hold exactly what would be read back from a {@link
 * #snapshot}: no negative zero, and local shapes made from the rounded vertices.
 */
public final class Bodies {
    public final int count;

    /** The {@linkplain Shape#anchor anchors}. */
    public final double[] x;

    public final double[] y;
    public final double[] vx;
    public final double[] vy;
    public final double[] mass;

    /** See {@link LocalShape#size}; a circle's radius. */
    public final double[] size;

    public final boolean[] isCircle;
    public final boolean[] removed;

    private final SimulationRequest request;
    private final Budget budget;
    private final boolean allCollide;

    /** What each local shape was made from: the request's shape, or a polygon or capsule as the last step left it. */
    private final Shape[] placed;

    /** A circle gets one only when it meets something other than a circle. */
    private final @Nullable LocalShape[] locals;

    Bodies(SimulationRequest request, Budget budget) {
        this.request = request;
        this.budget = budget;
        count = request.bodies().size();
        allCollide =
                request.layerPairs().allowsAll() && IntStream.range(0, count).allMatch(i -> tags(i).group() == null);
        x = new double[count];
        y = new double[count];
        vx = new double[count];
        vy = new double[count];
        mass = new double[count];
        size = new double[count];
        isCircle = new boolean[count];
        removed = new boolean[count];
        placed = new Shape[count];
        locals = new LocalShape[count];
        for (int i = 0; i < count; i++) {
            load(i, request.bodies().get(i));
        }
    }

    private void load(int i, Body body) {
        budget.reserve(body.bytes());
        placed[i] = body.shape().shape();
        mass[i] = body.mass();
        removed[i] = body.removed();
        isCircle[i] = placed[i] instanceof Circle;
        size[i] = isCircle[i] ? placed[i].radius() : localShape(i).size();
        setPosition(i, placed[i].anchor().plus(Vec.ZERO));
        setVelocity(i, removed[i] ? Vec.ZERO : body.velocity().plus(Vec.ZERO));
    }

    /** Visits, in order, the bodies that have not been removed. */
    public void forEachInPlay(IntConsumer action) {
        for (int i = 0; i < count; i++) {
            if (!removed[i]) {
                action.accept(i);
            }
        }
    }

    LocalShape localShape(int i) {
        LocalShape local = locals[i];
        if (local == null) {
            budget.reserve(PreparedShape.bytes(placed[i]));
            locals[i] = local = LocalShape.of(placed[i], budget);
        }
        return local;
    }

    /** The shape relative to the anchor. */
    public Convex hull(int i) {
        return localShape(i).prepared().hull();
    }

    /** The bounds relative to the anchor. */
    public Bounds localBounds(int i) {
        return isCircle[i]
                ? new Bounds(-size[i], -size[i], size[i], size[i])
                : localShape(i).prepared().bounds();
    }

    /** The shape with its anchor at a place. */
    Shape shapeAt(int i, Vec anchor) {
        return localShape(i).prepared().shape().translated(anchor);
    }

    /** A length that rounding could explain, at the body's place. */
    public double tolerance(int i) {
        double extent = isCircle[i] ? size[i] : localBounds(i).magnitude();
        return Tolerance.ROUNDING.at(Math.abs(x[i]) + Math.abs(y[i]) + extent);
    }

    public double tolerance(int a, int b) {
        return Math.max(tolerance(a), tolerance(b));
    }

    public double smallerSize(int a, int b) {
        return Math.min(size[a], size[b]);
    }

    public Vec position(int i) {
        return new Vec(x[i], y[i]);
    }

    public Vec center(int i) {
        return isCircle[i] ? position(i) : position(i).plus(localShape(i).center());
    }

    public Vec velocity(int i) {
        return new Vec(vx[i], vy[i]);
    }

    public void setPosition(int i, Vec anchor) {
        x[i] = anchor.x();
        y[i] = anchor.y();
    }

    public void setVelocity(int i, Vec velocity) {
        vx[i] = velocity.x();
        vy[i] = velocity.y();
    }

    public void addVelocity(int i, Vec direction, double change) {
        setVelocity(i, velocity(i).plus(direction, change));
    }

    /** The part of a correction or an impulse between the two that moves a: its inverse mass over their sum. */
    public double inverseMassShare(int a, int b) {
        return mass[b] / (mass[a] + mass[b]);
    }

    /** The speed at which a nears b along a normal from a to b. */
    public double closingSpeed(int a, int b, Vec normal) {
        return velocity(a).minus(velocity(b)).dot(normal);
    }

    /** Applies the equal and opposite impulses that take {@code change} off the closing speed; returns their size. */
    public double applyImpulse(int a, int b, Vec normal, double change) {
        double ofA = change * inverseMassShare(a, b);
        addVelocity(a, normal, -ofA);
        addVelocity(b, normal, change * inverseMassShare(b, a));
        return Math.abs(ofA * mass[a]);
    }

    /** The signed distance of two bodies and the normal from a to b, or null if it is not less than {@code limit}. */
    public @Nullable SignedDistance gapBelow(int a, int b, double limit) {
        Vec offset = position(b).minus(position(a));
        if (areCircles(a, b)) {
            double apart = offset.length();
            double radii = size[a] + size[b];
            return apart >= radii + limit
                    ? null
                    : new SignedDistance(
                            apart - radii,
                            apart < Double.MIN_NORMAL ? Vec.X : new Vec(offset.x() / apart, offset.y() / apart));
        }
        double slack = tolerance(a, b);
        Vec overlap = localBounds(a).overlap(localBounds(b).translated(offset));
        if (-Math.min(overlap.x(), overlap.y()) > Math.max(0, limit) + slack) {
            return null;
        }
        SignedDistance gap = MinkowskiDifference.of(hull(a), hull(b), budget).signedDistance(offset, slack, slack);
        return gap.distance() < limit ? gap : null;
    }

    /** Where two bodies touch, given the normal from a to b. */
    Vec contactPoint(int a, int b, Vec normal) {
        if (isCircle[a]) {
            return position(a).plus(normal, size[a]);
        }
        Vec offset = position(b).minus(position(a));
        var touch = new SignedDistance(0, normal);
        return position(a)
                .plus(hull(a).closestPoints(hull(b), offset, touch, tolerance(a, b))
                        .pointA());
    }

    Tags tags(int i) {
        return request.bodies().get(i).shape().tags();
    }

    boolean canCollide(int a, int b) {
        return allCollide
                || (Groups.meet(tags(a).group(), tags(b).group())
                        && request.layerPairs().allows(tags(a).layerOrDefault(), tags(b).layerOrDefault()));
    }

    public boolean areCircles(int a, int b) {
        return isCircle[a] && isCircle[b];
    }

    /** Restores this class's invariant for a body, and refuses a state that could not be sent back. */
    void endStep(int i, int step) {
        setPosition(i, position(i).plus(Vec.ZERO));
        setVelocity(i, velocity(i).plus(Vec.ZERO));
        requireInRange(i, step, "position", Math.max(Math.abs(x[i]), Math.abs(y[i])));
        requireInRange(i, step, "velocity", Math.max(Math.abs(vx[i]), Math.abs(vy[i])));
        if (!isCircle[i]
                && roundsWhenMoved(i)
                && !position(i).minus(placed[i].anchor()).isZero()) {
            placed[i] = shapeAt(i, position(i));
            locals[i] = LocalShape.of(placed[i], budget);
            size[i] = localShape(i).size();
        }
    }

    /** Whether a move rounds each vertex anew. */
    private boolean roundsWhenMoved(int i) {
        return switch (placed[i].type()) {
            case POLYGON, CAPSULE, SEGMENT, POLYLINE -> true;
            case POINT, CIRCLE, AABB, OBB, COMPOUND -> false;
        };
    }

    /** The bodies as valid input. */
    List<Body> snapshot(int step) {
        budget.spend(16L * count);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    Shape shape = isCircle[i] ? new Circle(x[i], y[i], size[i]) : checkedShape(i, step);
                    return new Body(request.bodies().get(i).shape().with(shape), velocity(i), mass[i], removed[i]);
                })
                .toList();
    }

    private Shape checkedShape(int i, int step) {
        Shape shape = roundsWhenMoved(i) ? placed[i] : shapeAt(i, position(i));
        budget.spend(64L * shape.vertexCount());
        if (!(shape instanceof Obb)) {
            requireInRange(i, step, "position", shape.vertices().bounds().magnitude());
        }
        if (shape instanceof Aabb box) {
            requireInRange(i, step, "size", Math.max(box.width(), box.height()));
        }
        if (!isIntact(shape) || RequestValidator.faultOf(shape, request.bounds()) != null) {
            throw LimitException.work(
                    "By step %s, rounding has deformed /bodies/%s: it is too small for its distance from the origin."
                            + " Keep it nearer with bounds, take fewer steps, or make it a circle.",
                    step, i);
        }
        return shape;
    }

    private boolean isIntact(Shape shape) {
        try {
            return !(shape instanceof Polygon polygon)
                    || PolygonValidity.filledArea(polygon, budget).equals(polygon);
        } catch (InvalidInputException deformed) {
            return false;
        }
    }

    private static void requireInRange(int i, int step, String quantity, double magnitude) {
        if (!Coordinates.inRange(magnitude)) {
            throw LimitException.work(
                    "By step %s the %s of /bodies/%s leaves the valid range of ±1e15. Add bounds, or lower dt, steps,"
                            + " gravity or the speeds.",
                    step, quantity, i);
        }
    }
}
