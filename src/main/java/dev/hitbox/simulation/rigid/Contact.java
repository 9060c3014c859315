package dev.hitbox.simulation.rigid;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import org.jspecify.annotations.Nullable;

/**
 * Two fixtures that touch, or may before the tick ends, as a soft constraint: a row along the normal for each point,
 * solved as a block, a row of Coulomb friction, and one of rolling resistance. Gaps are linear in the bodies'
 * displacements, so substeps need no collision detection. The rows are written out, as this is the innermost loop.
 */
final class Contact {
    static final int BYTES = 320;

    /** The ground, or the body that is earlier in the list. */
    final RigidBody a;

    final RigidBody b;

    /** 1 or 2; or 0 if the fixtures have parted within this tick. */
    int points;

    /** From a to b. */
    double nx;

    double ny;

    private double leverA0;
    private double leverB0;
    private double leverA1;
    private double leverB1;
    private double frictionLeverA;
    private double frictionLeverB;

    /** The gaps at no displacement. */
    private double gap0;

    private double gap1;

    /** The speed at one point that a unit impulse at the same or the other causes. */
    private double k00;

    private double k01;
    private double k11;
    private double frictionMass;

    /** The speed of sliding at which the surfaces move as one; 0 but for belts. */
    private double beltSpeed;

    private final @Nullable Vec belt;

    /** Accumulated over a substep. */
    double impulse0;

    double impulse1;
    double frictionImpulse;
    double rollingImpulse;

    final double friction;

    /** The greatest torque against rolling, per unit of normal force. */
    final double rolling;

    /** That of the smaller body. */
    final double size;

    final double restitution;
    final Fixture fixtureA;
    final Fixture fixtureB;

    /** The ids of b's piece and of a's. */
    final long key;

    /** Whether it is in the {@link ActiveSet}, and whether it is solved with a mechanism rather than softly. */
    boolean active;

    boolean direct;

    /** The last search that came by, the last substep in which it struck, and how often it did in that. */
    long visit;

    long struckIn;
    int strikes;

    /** How far the points lie from b's surface. */
    private double offSurface;

    /** The forces that it bore at the end of the last tick. */
    private double force0;

    private double force1;
    private double frictionForce;
    private double rollingTorque;

    Contact(Fixture first, Fixture second, SimulationRequest request) {
        fixtureA = first;
        fixtureB = second;
        a = first.body;
        b = second.body;
        key = key(first, second);
        Vec surface = a.traits.surfaceVelocity().minus(b.traits.surfaceVelocity());
        belt = surface.isZero() ? null : surface;
        size = Math.min(a.size, b.size);
        friction = Math.sqrt(or(a.traits.friction(), request.friction()) * or(b.traits.friction(), request.friction()));
        restitution = Math.max(
                or(a.traits.restitution(), request.restitution()), or(b.traits.restitution(), request.restitution()));
        rolling = Math.max(rollingRadius(first), rollingRadius(second))
                * Math.max(
                        or(a.traits.rollingResistance(), request.rollingResistance()),
                        or(b.traits.rollingResistance(), request.rollingResistance()));
    }

    static long key(Fixture first, Fixture second) {
        return Pair.of(second.id, first.id);
    }

    private static double or(@Nullable Double own, double ofRequest) {
        return own == null ? ofRequest : own;
    }

    private static double rollingRadius(Fixture fixture) {
        return fixture.body.inverseInertia > 0 ? fixture.radius : 0;
    }

    RigidBody other(RigidBody body) {
        return body == a ? b : a;
    }

    /** Takes the manifold that the fixtures have so long into the substep. */
    void set(Manifold manifold, double time) {
        points = manifold.count;
        nx = manifold.normalX;
        ny = manifold.normalY;
        double ax = a.x + (a.dx + a.vx * time);
        double ay = a.y + (a.dy + a.vy * time);
        double bx = b.x + (b.dx + b.vx * time);
        double by = b.y + (b.dy + b.vy * time);
        int last = points - 1;
        int deepest = manifold.deepest();
        leverA0 = (manifold.x[0] - ax) * ny - (manifold.y[0] - ay) * nx;
        leverB0 = (manifold.x[0] - bx) * ny - (manifold.y[0] - by) * nx;
        leverA1 = (manifold.x[last] - ax) * ny - (manifold.y[last] - ay) * nx;
        leverB1 = (manifold.x[last] - bx) * ny - (manifold.y[last] - by) * nx;
        frictionLeverA = (manifold.x[deepest] - ax) * nx + (manifold.y[deepest] - ay) * ny;
        frictionLeverB = (manifold.x[deepest] - bx) * nx + (manifold.y[deepest] - by) * ny;
        gap0 = manifold.separation[0] - opened(0) - speed(0) * time;
        gap1 = manifold.separation[last] - opened(1) - speed(1) * time;
        offSurface = manifold.separation[deepest] / 2;
        k00 = response(leverA0, leverB0, leverA0, leverB0);
        k01 = response(leverA0, leverB0, leverA1, leverB1);
        k11 = response(leverA1, leverB1, leverA1, leverB1);
        frictionMass = 1 / response(frictionLeverA, frictionLeverB, frictionLeverA, frictionLeverB);
        beltSpeed = belt == null ? 0 : belt.y() * nx - belt.x() * ny;
    }

    private double response(double leverA, double leverB, double otherA, double otherB) {
        return a.inverseMass + b.inverseMass + a.inverseInertia * leverA * otherA + b.inverseInertia * leverB * otherB;
    }

    /** Ends the contact, and forgets its forces. */
    void clear() {
        points = 0;
        impulse0 = impulse1 = frictionImpulse = rollingImpulse = 0;
        force0 = force1 = frictionForce = rollingTorque = 0;
    }

    /** Starts from the last tick's forces, as impulses of a substep of this length. */
    void prepare(double substep) {
        active = true;
        impulse0 = force0 * substep;
        impulse1 = force1 * substep;
        frictionImpulse = frictionForce * substep;
        rollingImpulse = rollingTorque * substep;
        matchPoints();
    }

    /**
     * Hands the impulses to the points of a new manifold, by their order along the face. When a corner passes from one
     * end of the manifold to the other, its load goes with it, and is never left on a point that is far off.
     */
    void matchPoints() {
        double far = Tolerances.MARGIN * size;
        if (points == 1 || (gap(1) > far && gap(1) > gap(0))) {
            impulse0 += impulse1;
            impulse1 = 0;
        } else if (gap(0) > far) {
            impulse1 += impulse0;
            impulse0 = 0;
        }
    }

    void scaleImpulses(double factor) {
        impulse0 *= factor;
        impulse1 *= factor;
        frictionImpulse *= factor;
        rollingImpulse *= factor;
    }

    /** Keeps the forces for the next tick. Bodies in balance keep those that they began with, so that it is the same. */
    void store(double perSubstep) {
        if (!(a.isHeld() && b.isHeld() && bearsForce())) {
            double scale = isLoaded() ? perSubstep : 0;
            force0 = impulse0 * scale + 0.0;
            force1 = impulse1 * scale + 0.0;
            frictionForce = frictionImpulse * scale + 0.0;
            rollingTorque = rollingImpulse * scale + 0.0;
        }
    }

    /** Whether it bore a force in the last tick. */
    boolean bearsForce() {
        return force0 + force1 > 0;
    }

    ContactForces forces() {
        return new ContactForces(Pair.first(key), Pair.second(key), force0, force1, frictionForce, rollingTorque);
    }

    void restore(ContactForces forces) {
        force0 = forces.first();
        force1 = forces.second();
        frictionForce = forces.friction();
        rollingTorque = rolling > 0 ? forces.rolling() : 0;
    }

    boolean isLoaded() {
        return impulse0 + impulse1 > 0;
    }

    double impulse(int point) {
        return point == 0 ? impulse0 : impulse1;
    }

    /** At the bodies' present displacements. */
    double gap(int point) {
        return (point == 0 ? gap0 : gap1) + opened(point);
    }

    private double opened(int point) {
        return (b.dx - a.dx) * nx + (b.dy - a.dy) * ny + b.turn * leverB(point) - a.turn * leverA(point);
    }

    /** Negative while the gap closes. */
    double speed(int point) {
        return (b.vx - a.vx) * nx + (b.vy - a.vy) * ny + b.spin * leverB(point) - a.spin * leverA(point);
    }

    private double leverA(int point) {
        return point == 0 ? leverA0 : leverA1;
    }

    private double leverB(int point) {
        return point == 0 ? leverB0 : leverB1;
    }

    /** Whether its load would press it in too far, as a soft constraint in substeps of this length. */
    boolean isCrushed(double substep) {
        double phase = 2 * Math.PI / Tolerances.CONTACT_PERIOD;
        return Math.max(k00 * impulse0, k11 * impulse1) * substep > phase * phase * Tolerances.MAX_SAG * size;
    }

    /** Whether it has no overlap to undo. */
    boolean isSnug() {
        return Math.min(gap0, gap1) >= -Tolerances.TOUCHING * size;
    }

    /** Whether two faces lie against each other. */
    boolean isFlush() {
        return points == 2
                && Math.max(gap0, gap1) <= Tolerances.MARGIN * size
                && Math.min(gap0, gap1) <= Tolerances.FLUSH * size;
    }

    /** The component of a vector along the normal. */
    double alongNormal(Vec vector) {
        return vector.x() * nx + vector.y() * ny;
    }

    /** A point's offset from b's centroid. */
    Vec offsetOnB(int point) {
        var normal = new Vec(nx, ny);
        return normal.times(frictionLeverB + offSurface).plus(normal.right(), leverB(point));
    }

    /** Adds the row of a point to a system. */
    Row normalRow(int point, RowSystem system) {
        return system.newRow(a, b).along(nx, ny, leverA(point), leverB(point));
    }

    /** Adds the row of friction, which those of the points bound. */
    Row frictionRow(Row first, @Nullable Row second, RowSystem system) {
        Row row = system.newRow(a, b).along(-ny, nx, frictionLeverA, frictionLeverB);
        row.target = beltSpeed;
        return row.boundBy(friction, first, second);
    }

    void warmStart() {
        if (isLoaded()) {
            apply(
                    impulse0 + impulse1,
                    impulse0 * leverA0 + impulse1 * leverA1,
                    impulse0 * leverB0 + impulse1 * leverB1,
                    frictionImpulse);
            if (rolling > 0) {
                applyTorque(rollingImpulse);
            }
        }
    }

    /**
     * Takes one iteration. An open gap may close within the substep; an overlap is pushed out as softly as given.
     *
     * @param relaxing whether the bodies have moved already. A point that is apart and bears no load is then skipped:
     *     the next substep finds its impact.
     */
    void solve(Softness softness, double perSubstep, boolean relaxing) {
        if (points == 1) {
            solvePoint(softness, perSubstep, relaxing);
        } else if (points == 2) {
            solvePoints(softness, perSubstep, relaxing);
        }
    }

    private void solvePoint(Softness softness, double perSubstep, boolean relaxing) {
        double old = impulse0;
        double gap = gap(0);
        double need = k00 * old - speed(0) - bias(gap, k00 * old, softness, perSubstep);
        if (old != 0 || (need > 0 && !(relaxing && gap > 0))) {
            impulse0 = need > 0 ? need / stiffness(k00, gap, softness) : 0;
            applyWithFriction(impulse0 - old, (impulse0 - old) * leverA0, (impulse0 - old) * leverB0);
        }
    }

    private void solvePoints(Softness softness, double perSubstep, boolean relaxing) {
        double old0 = impulse0;
        double old1 = impulse1;
        double separation0 = gap(0);
        double separation1 = gap(1);
        double speed0 = speed(0) + bias(separation0, k00 * old0, softness, perSubstep);
        double speed1 = speed(1) + bias(separation1, k11 * old1, softness, perSubstep);
        boolean idle0 = relaxing && old0 == 0 && separation0 > 0;
        boolean idle1 = relaxing && old1 == 0 && separation1 > 0;
        if (old0 + old1 == 0 && (idle0 || speed0 >= 0) && (idle1 || speed1 >= 0)) {
            return;
        }
        double stiff0 = stiffness(k00, separation0, softness);
        double stiff1 = stiffness(k11, separation1, softness);
        if (idle1) {
            impulse0 = Math.max(0, (k00 * old0 - speed0) / stiff0);
        } else if (idle0) {
            impulse1 = Math.max(0, (k11 * old1 - speed1) / stiff1);
        } else {
            double proximal = Tolerances.CONTACT_PROXIMAL;
            solveBlock(
                    k00 * (1 + proximal) * old0 + k01 * old1 - speed0,
                    k11 * (1 + proximal) * old1 + k01 * old0 - speed1,
                    stiff0 + k00 * proximal,
                    stiff1 + k11 * proximal);
        }
        double more0 = impulse0 - old0;
        double more1 = impulse1 - old1;
        applyWithFriction(more0 + more1, more0 * leverA0 + more1 * leverA1, more0 * leverB0 + more1 * leverB1);
    }

    private static double stiffness(double response, double gap, Softness softness) {
        return gap > 0 ? response : response * (1 + softness.compliance());
    }

    /**
     * The velocity bias: speculative for a gap, and a capped push-out for an overlap. The cap applies after the spring
     * has yielded to its load, so it weakens no support.
     */
    private double bias(double gap, double load, Softness softness, double perSubstep) {
        if (gap > 0) {
            return gap * perSubstep;
        }
        double wanted = gap * softness.biasRate();
        double limit = -Tolerances.MAX_PUSH_RATE * size - softness.compliance() * load;
        return wanted > limit ? wanted : limit;
    }

    /** Solves the complementarity problem of two points by trying its cases: both push, one does, or none. */
    private void solveBlock(double need0, double need1, double a00, double a11) {
        double both0 = a11 * need0 - k01 * need1;
        double both1 = a00 * need1 - k01 * need0;
        if (both0 >= 0 && both1 >= 0) {
            double scale = 1 / (a00 * a11 - k01 * k01);
            impulse0 = both0 * scale;
            impulse1 = both1 * scale;
        } else {
            boolean firstAlone = need0 > 0 && both1 < 0;
            impulse0 = firstAlone ? need0 / a00 : 0;
            impulse1 = !firstAlone && need1 > 0 ? need1 / a11 : 0;
        }
    }

    /** Solves friction for the velocities that a normal impulse with these moments will give, and applies both. */
    private void applyWithFriction(double normal, double momentA, double momentB) {
        double spinA = a.spin - a.inverseInertia * momentA;
        double spinB = b.spin + b.inverseInertia * momentB;
        double slip =
                (b.vy - a.vy) * nx - (b.vx - a.vx) * ny - beltSpeed + spinB * frictionLeverB - spinA * frictionLeverA;
        double old = frictionImpulse;
        frictionImpulse = within(old - slip * frictionMass, friction * (impulse0 + impulse1));
        apply(normal, momentA, momentB, frictionImpulse - old);
        if (rolling > 0) {
            resistRolling();
        }
    }

    private void resistRolling() {
        double old = rollingImpulse;
        double stopping = old - (b.spin - a.spin) / (a.inverseInertia + b.inverseInertia);
        rollingImpulse = within(stopping, rolling * (impulse0 + impulse1));
        applyTorque(rollingImpulse - old);
    }

    private static double within(double value, double limit) {
        return value > limit ? limit : value < -limit ? -limit : value;
    }

    private void apply(double normal, double momentA, double momentB, double sideways) {
        double px = normal * nx - sideways * ny;
        double py = normal * ny + sideways * nx;
        a.push(-px, -py, -(momentA + sideways * frictionLeverA));
        b.push(px, py, momentB + sideways * frictionLeverB);
    }

    private void applyTorque(double impulse) {
        a.spin -= a.inverseInertia * impulse;
        b.spin += b.inverseInertia * impulse;
    }
}
