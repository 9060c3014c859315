package dev.hitbox.simulation.rigid.body;

import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import org.jspecify.annotations.Nullable;

/**
 * The mutable state of one body. During a tick its pose stays as it was at the start, and the solver adds up its
 * displacement apart, which keeps small movements precise far from the origin. Angles are in radians unless named
 * otherwise.
 */
public final class RigidBody {
    public static final double RADIANS_PER_DEGREE = Math.PI / 180;

    public double vx;
    public double vy;
    public double spin;
    public double dx;
    public double dy;
    public double turn;

    /** 0 for the ground and for a kinematic body. */
    public final double inverseMass;

    public final double inverseInertia;

    /** The place in the request's list; for the ground, the length of that list. */
    public final int index;

    /** See {@link BodyShape}; the ground's size is infinite. */
    public final double size;

    public final double reach;
    public final double radius;
    public final double gyration;
    public final double friction;
    public final double restitution;

    public double x;
    public double y;
    double cos = 1;
    double sin;
    public boolean removed;

    /** Gravity and the zones' accelerations, for this tick. */
    public Vec acceleration = Vec.ZERO;

    public double accelerationLength;

    public double deceleration;

    /** When the body will reach a sink if it flies straight on; it needs no contacts for after that. */
    public double timeToSink = Double.POSITIVE_INFINITY;

    /** The velocities at the start of the tick. */
    public double startVx;

    public double startVy;
    public double startSpin;

    /** The displacement at the tick's first impact, where the path bends, and the time of that; null without one. */
    public @Nullable Vec bend;

    public double bendTime;

    /** The angle and the spin as an answer states them. Every step starts from these, so that a run resumes exactly. */
    private double angleDegrees;

    private double degreesPerSecond;

    /** The ground, which stands for walls, obstacles and the world's end of a joint. */
    RigidBody(SimulationRequest request) {
        index = request.bodies().size();
        inverseMass = 0;
        inverseInertia = 0;
        size = Double.POSITIVE_INFINITY;
        reach = 0;
        radius = 0;
        gyration = 0;
        friction = request.friction();
        restitution = request.restitution();
    }

    RigidBody(int index, BodyShape shape, SimulationRequest request) {
        Body body = request.bodies().get(index);
        RigidState state = body.rigidOrDefault();
        this.index = index;
        size = shape.size();
        reach = shape.reach();
        radius = shape.radius();
        gyration = shape.gyration();
        inverseMass = state.kinematic() ? 0 : 1 / body.mass();
        inverseInertia = state.fixedRotation() ? 0 : inverseMass / (gyration * gyration);
        friction = state.friction() == null ? request.friction() : state.friction();
        restitution = state.restitution() == null ? request.restitution() : state.restitution();
        Vec position = state.positionOr(shape.centroid());
        x = position.x() + 0.0;
        y = position.y() + 0.0;
        setAngle(state.angleDegrees() + 0.0);
        removed = body.removed();
        if (!removed) {
            vx = body.velocity().x() + 0.0;
            vy = body.velocity().y() + 0.0;
            degreesPerSecond = state.fixedRotation() ? 0 : state.degreesPerSecond() + 0.0;
            spin = degreesPerSecond * RADIANS_PER_DEGREE;
        }
    }

    /** Whether forces move it. */
    public boolean isDynamic() {
        return inverseMass > 0;
    }

    public boolean isStill() {
        return vx == 0 && vy == 0 && spin == 0;
    }

    /** Whether its state, with the displacement so far, could be sent back as input. False for NaN too. */
    public boolean isInRange() {
        return Coordinates.inRange(x + dx)
                && Coordinates.inRange(y + dy)
                && Coordinates.inRange(vx)
                && Coordinates.inRange(vy)
                && Coordinates.inRange(Math.abs(angleDegrees) + Math.abs(turn) / RADIANS_PER_DEGREE)
                && Coordinates.inRange(spin / RADIANS_PER_DEGREE);
    }

    public double angleDegrees() {
        return angleDegrees;
    }

    /** The kinetic energy of a dynamic body at these velocities. */
    public double energy(double vx, double vy, double spin) {
        return (vx * vx + vy * vy + gyration * gyration * spin * spin) / (2 * inverseMass);
    }

    /** A vector of the body's frame in the world's, with the turn so far. */
    public Vec turned(Vec local) {
        if (local.isZero()) {
            return local;
        }
        Vec atStart = local.rotated(cos, sin);
        return turn == 0 ? atStart : atStart.rotated(turn);
    }

    public void beginTick() {
        startVx = vx;
        startVy = vy;
        startSpin = spin;
        bend = null;
    }

    public void accelerate(double time) {
        vx += acceleration.x() * time;
        vy += acceleration.y() * time;
    }

    /** Coulomb friction with the table of a top-down scene. It acts on spin at the radius of gyration. */
    public void decelerate(double time) {
        double loss = deceleration * time;
        if (loss > 0) {
            double speed = Vec.length(vx, vy);
            double kept = speed > loss ? 1 - loss / speed : 0;
            vx *= kept;
            vy *= kept;
            spin = Math.copySign(Math.max(0, Math.abs(spin) - loss / gyration), spin);
        }
    }

    public void advance(double time) {
        dx += vx * time;
        dy += vy * time;
        turn += spin * time;
    }

    public void stop() {
        vx = 0;
        vy = 0;
        spin = 0;
    }

    public void cancelDisplacement() {
        dx = 0;
        dy = 0;
        turn = 0;
    }

    /** Adds the displacement to the pose, and leaves exactly the state that reading it back from an answer gives. */
    public void endTick() {
        x = x + dx + 0.0;
        y = y + dy + 0.0;
        if (turn != 0) {
            setAngle(angleDegrees + turn / RADIANS_PER_DEGREE + 0.0);
        }
        cancelDisplacement();
        vx += 0.0;
        vy += 0.0;
        if (spin != startSpin) {
            degreesPerSecond = spin / RADIANS_PER_DEGREE + 0.0;
        }
        spin = degreesPerSecond * RADIANS_PER_DEGREE;
    }

    /** The body that was sent, in this state. */
    public Body snapshot(Body sent, @Nullable WarmStart warmStart) {
        RigidState state = sent.rigidOrDefault().moved(new Vec(x, y), angleDegrees, degreesPerSecond, warmStart);
        return new Body(sent.shape(), new Vec(vx, vy), sent.mass(), removed, state);
    }

    private void setAngle(double degrees) {
        Vec axis = Vec.atDegrees(degrees);
        angleDegrees = degrees;
        cos = axis.x();
        sin = axis.y();
    }
}
