package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import org.jspecify.annotations.Nullable;

/**
 * The soft constraint of a {@link FixturePair} for one tick: a row along the normal for each point, solved as a block, a
 * row of Coulomb friction, and one of rolling resistance. Gaps are linear in the bodies' displacements, so substeps need
 * no collision detection. The rows are written out, since this is the solver's innermost loop.
 */
final class Contact {
    static final int BYTES = 288;

    FixturePair pair;
    RigidBody a;
    RigidBody b;

    /** 1 or 2; or 0 once its fixtures have parted within the tick. */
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

    /** Accumulated over a substep. */
    double impulse0;

    double impulse1;
    double frictionImpulse;
    double rollingImpulse;

    /** The pair's, copied so that solving reads nothing else. */
    double friction;

    double rolling;
    double size;

    /** Whether it is solved with a mechanism rather than softly. */
    boolean direct;

    /** The last search that came by, the last substep in which it struck, and how often it did in that. */
    long visit;

    long struckIn;
    int strikes;

    Contact(FixturePair pair) {
        this.pair = pair;
        a = pair.a;
        b = pair.b;
    }

    /** Becomes the contact of a pair, and starts from its last forces, as impulses of a substep of this length. */
    void prepare(FixturePair touching, double substep) {
        pair = touching;
        a = pair.a;
        b = pair.b;
        friction = pair.friction;
        rolling = pair.rolling;
        size = pair.size;
        impulse0 = pair.force0 * substep;
        impulse1 = pair.force1 * substep;
        frictionImpulse = pair.frictionForce * substep;
        rollingImpulse = pair.rollingTorque * substep;
        update();
    }

    /** Takes the manifold that its pair has just been given. */
    void update() {
        Manifold manifold = pair.manifold;
        if (!pair.touching) {
            points = 0;
            impulse0 = impulse1 = frictionImpulse = rollingImpulse = 0;
            return;
        }
        double time = pair.manifoldTime;
        points = manifold.count;
        nx = manifold.normalX;
        ny = manifold.normalY;
        double ax = a.x + (a.dx + a.vx * time);
        double ay = a.y + (a.dy + a.vy * time);
        double bx = b.x + (b.dx + b.vx * time);
        double by = b.y + (b.dy + b.vy * time);
        int last = points - 1;
        int deepest = manifold.deepest();
        leverA0 = (manifold.x(0) - ax) * ny - (manifold.y(0) - ay) * nx;
        leverB0 = (manifold.x(0) - bx) * ny - (manifold.y(0) - by) * nx;
        leverA1 = (manifold.x(last) - ax) * ny - (manifold.y(last) - ay) * nx;
        leverB1 = (manifold.x(last) - bx) * ny - (manifold.y(last) - by) * nx;
        frictionLeverA = (manifold.x(deepest) - ax) * nx + (manifold.y(deepest) - ay) * ny;
        frictionLeverB = (manifold.x(deepest) - bx) * nx + (manifold.y(deepest) - by) * ny;
        gap0 = manifold.separation(0) - opened(0) - speed(0) * time;
        gap1 = manifold.separation(last) - opened(1) - speed(1) * time;
        k00 = response(leverA0, leverB0, leverA0, leverB0);
        k01 = response(leverA0, leverB0, leverA1, leverB1);
        k11 = response(leverA1, leverB1, leverA1, leverB1);
        frictionMass = 1 / response(frictionLeverA, frictionLeverB, frictionLeverA, frictionLeverB);
        beltSpeed = pair.belt ? new Vec(nx, ny).cross(a.traits.surfaceVelocity().minus(b.traits.surfaceVelocity())) : 0;
        matchPoints();
    }

    private double response(double leverA, double leverB, double otherA, double otherB) {
        return a.inverseMass + b.inverseMass + a.inverseInertia * leverA * otherA + b.inverseInertia * leverB * otherB;
    }

    /**
     * Hands the impulses to the points of a new manifold, by their order along the face. When a corner passes from one
     * end of the manifold to the other, its load goes with it, and is never left on a point that is far off.
     */
    private void matchPoints() {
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

    /** Keeps the forces for the next tick. */
    void store(double perSubstep) {
        if (!pair.keepsForces()) {
            double scale = isLoaded() ? perSubstep : 0;
            pair.force0 = impulse0 * scale + 0.0;
            pair.force1 = impulse1 * scale + 0.0;
            pair.frictionForce = frictionImpulse * scale + 0.0;
            pair.rollingTorque = rollingImpulse * scale + 0.0;
        }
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
        double offSurface = pair.manifold.separation(pair.manifold.deepest()) / 2;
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

    /** Solves friction for the velocities that an impulse along the normal, with these moments, will give; applies both. */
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
