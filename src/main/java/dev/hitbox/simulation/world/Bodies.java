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
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.Groups;
import dev.hitbox.simulation.RequestValidator;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    private final BodyShapes shapes;

    Bodies(SimulationRequest request, Budget budget) {
        this.request = request;
        this.budget = budget;
        allCollide = request.layerPairs().allowsAll()
                && request.bodies().stream()
                        .allMatch(body -> body.shape().tags().group() == null);
        count = request.bodies().size();
        x = new double[count];
        y = new double[count];
        vx = new double[count];
        vy = new double[count];
        mass = new double[count];
        size = new double[count];
        isCircle = new boolean[count];
        removed = new boolean[count];
        shapes = new BodyShapes(request.bodies(), budget);
        for (int i = 0; i < count; i++) {
            load(i, request.bodies().get(i));
        }
    }

    private void load(int i, Body body) {
        budget.reserve(body.bytes());
        mass[i] = body.mass();
        removed[i] = body.removed();
        vx[i] = body.removed() ? 0 : body.velocity().x() + 0.0;
        vy[i] = body.removed() ? 0 : body.velocity().y() + 0.0;
        if (body.shape().shape() instanceof Circle circle) {
            isCircle[i] = true;
            size[i] = circle.radius();
            setPosition(i, new Vec(circle.x() + 0.0, circle.y() + 0.0));
        } else {
            size[i] = localShape(i).size();
            setPosition(i, body.shape().shape().anchor().plus(Vec.ZERO));
        }
    }

    public LocalShape localShape(int i) {
        return shapes.local(i);
    }

    /** The bounds relative to the anchor. */
    public Bounds localBounds(int i) {
        return isCircle[i]
                ? new Bounds(-size[i], -size[i], size[i], size[i])
                : localShape(i).bounds();
    }

    /** How far the bounds reach from the anchor toward −x; likewise for the other three. */
    public double left(int i) {
        return isCircle[i] ? size[i] : -localShape(i).bounds().minX();
    }

    public double right(int i) {
        return isCircle[i] ? size[i] : localShape(i).bounds().maxX();
    }

    public double below(int i) {
        return isCircle[i] ? size[i] : -localShape(i).bounds().minY();
    }

    public double above(int i) {
        return isCircle[i] ? size[i] : localShape(i).bounds().maxY();
    }

    /** A length that rounding could explain, at the body's place. */
    public double tolerance(int i) {
        double extent = isCircle[i] ? size[i] : localShape(i).bounds().magnitude();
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

    public void stop(int i) {
        vx[i] = 0;
        vy[i] = 0;
    }

    /** Adds {@code change} times a direction to the velocity. */
    public void addVelocity(int i, double nx, double ny, double change) {
        vx[i] += nx * change;
        vy[i] += ny * change;
    }

    /** The part of a correction or an impulse between the two that moves a: its inverse mass over their sum. */
    public double inverseMassShare(int a, int b) {
        return mass[b] / (mass[a] + mass[b]);
    }

    /** The speed at which a nears b along a normal from a to b. */
    public double closingSpeed(int a, int b, double nx, double ny) {
        return (vx[a] - vx[b]) * nx + (vy[a] - vy[b]) * ny;
    }

    /**
     * Applies the equal and opposite impulses that take {@code change} off the closing speed, and returns their size.
     */
    public double applyImpulse(int a, int b, double nx, double ny, double change) {
        double ofA = change * inverseMassShare(a, b);
        addVelocity(a, nx, ny, -ofA);
        addVelocity(b, nx, ny, change * inverseMassShare(b, a));
        return Math.abs(ofA * mass[a]);
    }

    public Tags tags(int i) {
        return shapes.get(i).tags();
    }

    boolean canCollide(int a, int b) {
        return allCollide
                || (Groups.meet(tags(a).group(), tags(b).group())
                        && request.layerPairs().allows(tags(a).layerOrDefault(), tags(b).layerOrDefault()));
    }

    public boolean areCircles(int a, int b) {
        return isCircle[a] && isCircle[b];
    }

    public boolean areAtRest() {
        for (int i = 0; i < count; i++) {
            if (vx[i] != 0 || vy[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Adds {@code gain} to each velocity, then takes {@code loss} off each speed. */
    void accelerate(Vec gain, double loss) {
        if (gain.isZero() && loss == 0) {
            return;
        }
        for (int i = 0; i < count; i++) {
            if (!removed[i]) {
                addVelocity(i, gain.x(), gain.y(), 1);
                decelerate(i, loss);
            }
        }
    }

    private void decelerate(int i, double loss) {
        double speed = Vec.length(vx[i], vy[i]);
        if (speed <= loss) {
            stop(i);
        } else {
            addVelocity(i, vx[i] / speed, vy[i] / speed, -loss);
        }
    }

    /** Restores this class's invariant, and refuses a state that could not be sent back. */
    void endStep(int step) {
        for (int i = 0; i < count; i++) {
            x[i] += 0.0;
            y[i] += 0.0;
            vx[i] += 0.0;
            vy[i] += 0.0;
            RangeCheck.requireInRange(i, step, x[i], y[i], vx[i], vy[i]);
            if (!isCircle[i] && shapes.moveTo(i, position(i))) {
                size[i] = localShape(i).size();
            }
        }
    }

    /** The bodies as valid input. */
    List<Body> snapshot(int step) {
        var bodies = new ArrayList<Body>(count);
        for (int i = 0; i < count; i++) {
            Shape shape = isCircle[i] ? new Circle(x[i], y[i], size[i]) : checkedShape(i, step);
            bodies.add(new Body(shapes.get(i).with(shape), velocity(i), mass[i], removed[i]));
        }
        budget.spend(16L * count);
        return Collections.unmodifiableList(bodies);
    }

    private Shape checkedShape(int i, int step) {
        Shape shape = shapes.shapeAt(i, position(i));
        budget.spend(64L * shape.vertexCount());
        RangeCheck.requireValid(i, step, shape, request.bounds(), budget);
        return shape;
    }

    /**
     * The bodies' shapes, in world and in local coordinates. Moving a polygon or a capsule rounds each vertex anew, so
     * its {@link LocalShape} is rebuilt after each step from the vertices that an answer would give, as a resumed run's
     * is.
     */
    private static final class BodyShapes {
        private final Budget budget;
        private final TaggedShape[] placed;

        /** Built lazily: a circle needs one only when it meets something other than a circle. */
        private final @Nullable LocalShape[] locals;

        BodyShapes(List<Body> bodies, Budget budget) {
            this.budget = budget;
            placed = bodies.stream().map(Body::shape).toArray(TaggedShape[]::new);
            locals = new LocalShape[placed.length];
        }

        /** As the request gave it, or as {@link #moveTo} last left it. */
        TaggedShape get(int i) {
            return placed[i];
        }

        LocalShape local(int i) {
            LocalShape local = locals[i];
            if (local == null) {
                budget.reserve(PreparedShape.bytes(placed[i].shape()));
                local = buildLocal(i);
            }
            return local;
        }

        /** Takes the anchor at which a step has left a body, and returns whether its local shape was rebuilt. */
        boolean moveTo(int i, Vec anchor) {
            Shape shape = placed[i].shape();
            if (!roundsWhenMoved(shape) || anchor.minus(shape.anchor()).isZero()) {
                return false;
            }
            placed[i] = placed[i].with(local(i).at(anchor));
            buildLocal(i);
            return true;
        }

        /** The shape for an answer, between steps. */
        Shape shapeAt(int i, Vec anchor) {
            return roundsWhenMoved(placed[i].shape()) ? placed[i].shape() : local(i).at(anchor);
        }

        private LocalShape buildLocal(int i) {
            budget.spend(64L * placed[i].shape().vertexCount());
            LocalShape local = LocalShape.of(placed[i].shape());
            locals[i] = local;
            return local;
        }

        private static boolean roundsWhenMoved(Shape shape) {
            return switch (shape.type()) {
                case POLYGON, CAPSULE, SEGMENT, POLYLINE -> true;
                case POINT, CIRCLE, AABB, OBB, COMPOUND -> false;
            };
        }
    }

    /** Refuses a run that has carried a body to where it would no longer be valid input. */
    private static final class RangeCheck {

        static void requireInRange(int body, int step, double x, double y, double vx, double vy) {
            if (!(Coordinates.inRange(x) && Coordinates.inRange(y))) {
                throw outOfRange(body, step, "position");
            }
            if (!(Coordinates.inRange(vx) && Coordinates.inRange(vy))) {
                throw outOfRange(body, step, "velocity");
            }
        }

        static void requireValid(int body, int step, Shape shape, @Nullable Bounds walls, Budget budget) {
            if (!(shape instanceof Obb)
                    && !Coordinates.inRange(shape.vertices().bounds().magnitude())) {
                throw outOfRange(body, step, "position");
            }
            if (shape instanceof Aabb box && !Coordinates.inRange(Math.max(box.width(), box.height()))) {
                throw outOfRange(body, step, "size");
            }
            if (!isIntact(shape, budget) || RequestValidator.faultOf(shape, walls) != null) {
                throw LimitException.work(
                        "By step %s, rounding has deformed /bodies/%s: it is too small for its distance from the origin."
                                + " Keep it nearer with bounds, take fewer steps, or make it a circle.",
                        step, body);
            }
        }

        private static boolean isIntact(Shape shape, Budget budget) {
            try {
                return !(shape instanceof Polygon polygon)
                        || PolygonValidity.filledArea(polygon, budget).equals(polygon);
            } catch (InvalidInputException deformed) {
                return false;
            }
        }

        private static LimitException outOfRange(int body, int step, String quantity) {
            return LimitException.work(
                    "By step %s the %s of /bodies/%s leaves the valid range of ±1e15. Add bounds, or lower dt, steps,"
                            + " gravity or the speeds.",
                    step, quantity, body);
        }
    }
}
