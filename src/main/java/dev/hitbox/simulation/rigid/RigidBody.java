package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The mutable state of one body. During a tick its pose stays as it was at the start, and the solver adds up its
 * displacement apart, which keeps small movements precise far from the origin. Within a substep, its displacement after
 * a time t is {@code dx + vx * t}. Angles are in radians unless named otherwise.
 */
final class RigidBody {
    static final double RADIANS_PER_DEGREE = Math.PI / 180;

    // What the solver's inner loops read comes first, so that it shares a cache line.
    double vx;
    double vy;
    double spin;
    double dx;
    double dy;
    double turn;

    /** 0 for the ground and for a kinematic body. */
    final double inverseMass;

    final double inverseInertia;

    double x;
    double y;

    /** The place in the request's list; for the ground, the length of that list. */
    final int index;

    /** See {@link BodyShape}; the ground's size is infinite. */
    final double size;

    final double reach;

    /** The straight path for which its contacts were found: the displacement at a time in the tick, and the velocities. */
    private double planTime;

    private double planDx;
    private double planDy;
    private double planTurn;
    private double planVx;
    private double planVy;
    private double planSpin;

    double deceleration;

    /** The length of {@link #acceleration}. */
    double accelerationLength;

    final double radius;
    final double gyration;
    final RigidState.Traits traits;

    Fixture[] fixtures = {};

    /** In the order of their keys. The ground keeps none. With room from the start, the list lies beside the body. */
    final List<Contact> contacts = new ArrayList<>(6);

    /** How many of them, which come first, it is the b of. */
    int ownContacts;

    /** False only if none of its fixtures' neighbours is static or kinematic, and if none is dormant. */
    boolean nearImmovable;

    boolean nearDormant;

    /** The joints that still hold it, and the mechanism that they make. Only a dynamic body has them. */
    final List<JointConstraint> joints = new ArrayList<>();

    @Nullable
    Mechanism mechanism;

    boolean removed;

    /** Whether the last tick left it where it was, at rest, and whether ticks skip it for that; see {@link Equilibrium}. */
    boolean balanced;

    boolean dormant;

    /** Gravity and the zones' accelerations, for this tick. */
    Vec acceleration = Vec.ZERO;

    /** When in the tick it will reach a sink if it flies straight on; it needs no contacts for after that. */
    double timeToSink = Double.POSITIVE_INFINITY;

    /** The velocities at the start of the tick. */
    double startVx;

    double startVy;
    double startSpin;

    /** The angle and the spin as an answer states them. Every step starts from these, so that a run resumes exactly. */
    private double angleDegrees;

    private double degreesPerSecond;

    /** The turn that {@link #axisAfter} was last asked for, and its answer; NaN if the angle has changed since. */
    private double turnedBy = Double.NaN;

    private double cos;
    private double sin;

    /** The ground, which stands for walls, obstacles and the world's end of a joint. */
    RigidBody(int index) {
        this.index = index;
        inverseMass = 0;
        inverseInertia = 0;
        size = Double.POSITIVE_INFINITY;
        reach = 0;
        radius = 0;
        gyration = 0;
        traits = RigidState.Traits.DEFAULT;
    }

    RigidBody(int index, BodyShape shape, Body body) {
        RigidState state = body.rigidOrDefault();
        this.index = index;
        size = shape.size();
        reach = shape.reach();
        radius = shape.radius();
        gyration = shape.gyration();
        traits = state.traits();
        inverseMass = traits.kinematic() ? 0 : 1 / body.mass();
        inverseInertia = traits.fixedRotation() ? 0 : inverseMass / (gyration * gyration);
        Vec position = state.positionOr(shape.centroid());
        x = position.x() + 0.0;
        y = position.y() + 0.0;
        setAngle(state.angleDegrees() + 0.0);
        removed = body.removed();
        if (!removed) {
            vx = body.velocity().x() + 0.0;
            vy = body.velocity().y() + 0.0;
            degreesPerSecond = traits.fixedRotation() ? 0 : state.degreesPerSecond() + 0.0;
            spin = degreesPerSecond * RADIANS_PER_DEGREE;
        }
    }

    /** Whether forces move it. */
    boolean isDynamic() {
        return inverseMass > 0;
    }

    /** Whether the forces on it stay as they are: it is in balance, or none can move it. */
    boolean isHeld() {
        return balanced || !isDynamic();
    }

    boolean isStill() {
        return vx == 0 && vy == 0 && spin == 0;
    }

    /** Whether its state, with the displacement so far, could be sent back as input. False for NaN too. */
    boolean isInRange() {
        return Coordinates.inRange(x + dx)
                && Coordinates.inRange(y + dy)
                && Coordinates.inRange(vx)
                && Coordinates.inRange(vy)
                && Coordinates.inRange(degreesAfter(turn))
                && Coordinates.inRange(spin / RADIANS_PER_DEGREE);
    }

    /** Where its centroid is, so long into the substep. */
    Vec positionAt(double elapsed) {
        return new Vec(x + dx + vx * elapsed, y + dy + vy * elapsed);
    }

    double degreesAfter(double turning) {
        return angleDegrees + turning * (1 / RADIANS_PER_DEGREE);
    }

    /** Where its +x points after so much turning in this tick. */
    Vec axisAfter(double turning) {
        if (turning != turnedBy) {
            turnedBy = turning;
            setAxis(degreesAfter(turning));
        }
        return new Vec(cos, sin);
    }

    /** The kinetic energy of a dynamic body at these velocities. */
    double energy(double vx, double vy, double spin) {
        return (vx * vx + vy * vy + gyration * gyration * spin * spin) / (2 * inverseMass);
    }

    void beginTick() {
        startVx = vx;
        startVy = vy;
        startSpin = spin;
    }

    /** Notes the path for which its contacts are found, so long into the substep and into the tick. */
    void plan(double elapsed, double now) {
        planTime = now;
        planDx = dx + vx * elapsed;
        planDy = dy + vy * elapsed;
        planTurn = turn + spin * elapsed;
        planVx = vx;
        planVy = vy;
        planSpin = spin;
    }

    /** Whether its contacts fail to hold until the end of a substep, which is so long into the tick. */
    boolean strays(double substep, double end) {
        double planned = end - planTime;
        double offX = dx + vx * substep - (planDx + planVx * planned);
        double offY = dy + vy * substep - (planDy + planVy * planned);
        double turned = turn + spin * substep - planTurn;
        double room = Tolerances.STRAY * size - Math.abs(turned - planSpin * planned) * reach;
        return room < 0 || offX * offX + offY * offY > room * room;
    }

    /** When in the tick it will have turned too far for its contacts, but at least so long after they were found. */
    double turnsTooFarAt(double least) {
        return reach > 0
                ? planTime + Math.max(least, Tolerances.MAX_TURN / Math.abs(planSpin))
                : Double.POSITIVE_INFINITY;
    }

    /** Applies damping and gravity. */
    void accelerate(double time) {
        if (traits.linearDamping() > 0 || traits.angularDamping() > 0) {
            double kept = StrictMath.exp(-traits.linearDamping() * time);
            vx *= kept;
            vy *= kept;
            spin *= StrictMath.exp(-traits.angularDamping() * time);
        }
        vx += acceleration.x() * time;
        vy += acceleration.y() * time;
    }

    /** Applies Coulomb friction with the table of a top-down scene. It acts on spin at the radius of gyration. */
    void decelerate(double time) {
        double loss = deceleration * time;
        if (loss > 0) {
            double speed = Vec.length(vx, vy);
            double kept = speed > loss ? 1 - loss / speed : 0;
            vx *= kept;
            vy *= kept;
            spin = Math.copySign(Math.max(0, Math.abs(spin) - loss / gyration), spin);
        }
    }

    /** Applies an impulse, and one of torque. */
    void push(double x, double y, double angular) {
        vx += inverseMass * x;
        vy += inverseMass * y;
        spin += inverseInertia * angular;
    }

    void advance(double time) {
        dx += vx * time;
        dy += vy * time;
        turn += spin * time;
    }

    void stop() {
        vx = 0;
        vy = 0;
        spin = 0;
    }

    void cancelDisplacement() {
        dx = 0;
        dy = 0;
        turn = 0;
    }

    /** Adds the displacement to the pose, and leaves exactly the state that reading it back from an answer gives. */
    void endTick() {
        x = x + dx + 0.0;
        y = y + dy + 0.0;
        if (turn != 0) {
            setAngle(degreesAfter(turn) + 0.0);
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
    Body snapshot(Body sent, List<Integer> brokenJoints, @Nullable WarmStart warmStart) {
        var state = new RigidState(new Vec(x, y), angleDegrees, degreesPerSecond, traits, brokenJoints, warmStart);
        return new Body(sent.shape(), new Vec(vx, vy), sent.mass(), removed, state);
    }

    private void setAngle(double degrees) {
        angleDegrees = degrees;
        turnedBy = Double.NaN;
    }

    /**
     * Takes the cosine and sine of an angle, by Taylor series about the nearest quarter turn. It is exact to rounding and the same
     * on every JDK, as {@code StrictMath} is, at a fraction of the cost of that native call.
     */
    private void setAxis(double angle) {
        double degrees = Coordinates.inRange(angle) ? angle : angle % 360;
        double quarters = Math.rint(degrees * (1.0 / 90));
        double r = (degrees - 90 * quarters) * RADIANS_PER_DEGREE;
        double square = r * r;
        double even = 1;
        double odd = 1;
        for (int n = square < 1e-3 ? 8 : 16; n > 0; n -= 2) {
            even = 1 - even * (square * TAYLOR[n - 1]);
            odd = 1 - odd * (square * TAYLOR[n]);
        }
        int quadrant = (int) ((long) quarters & 3);
        double sign = quadrant < 2 ? 1 : -1;
        cos = sign * (quadrant % 2 == 0 ? even : -odd * r);
        sin = sign * (quadrant % 2 == 0 ? odd * r : even);
    }

    /** The ratios of the series' terms, 1 / (n (n + 1)). */
    private static final double[] TAYLOR =
            IntStream.rangeClosed(0, 16).mapToDouble(n -> 1.0 / (n * (n + 1))).toArray();
}
