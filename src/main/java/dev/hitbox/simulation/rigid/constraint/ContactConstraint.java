package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.collision.ContactFinder;
import dev.hitbox.simulation.rigid.collision.Manifold;

/**
 * The soft constraint of one manifold: its two normal rows, solved as a block, and one row of Coulomb friction.
 * Instances are pooled, and the rows are written out, since this is the solver's innermost loop.
 */
public final class ContactConstraint extends ContactRows {
    /** Keeps the block solvable when its two rows are the same. It damps the iteration, and moves no solution. */
    private static final double PROXIMAL = 1e-7;

    /** An overlap is undone by at most this many sizes a second, since a pile keeps some of that speed. */
    private static final double MAX_PUSH_RATE = 2;

    /** The speed at one point that a unit impulse at the same or the other causes. */
    private double k00;

    private double k01;
    private double k11;
    private double frictionMass;
    private double friction;
    private double maxPushSpeed;

    /** Accumulated over a substep. */
    double impulse0;

    double impulse1;
    double frictionImpulse;

    ContactConstraint(Fixture first, Fixture second) {
        super(first, second);
    }

    /** Also clears the impulses. */
    @Override
    void set(Fixture first, Fixture second, Manifold manifold, double time) {
        super.set(first, second, manifold, time);
        k00 = response(leverA0, leverB0, leverA0, leverB0);
        k01 = response(leverA0, leverB0, leverA1, leverB1);
        k11 = response(leverA1, leverB1, leverA1, leverB1);
        frictionMass = 1 / response(frictionLeverA, frictionLeverB, frictionLeverA, frictionLeverB);
        friction = Math.sqrt(a.friction * b.friction);
        maxPushSpeed = MAX_PUSH_RATE * size();
        impulse0 = 0;
        impulse1 = 0;
        frictionImpulse = 0;
    }

    private double response(double leverA, double leverB, double otherA, double otherB) {
        return a.inverseMass + b.inverseMass + a.inverseInertia * leverA * otherA + b.inverseInertia * leverB * otherB;
    }

    /**
     * Starts from the last tick's impulses. Points are matched by their order along the face. When a corner passes from
     * one end of the manifold to the other, its load goes with it, and is never left on a point that is far off.
     */
    void resume(double first, double second, double ofFriction) {
        double far = ContactFinder.MARGIN * size();
        boolean allOnFirst = points == 1 || (gap1 > far && gap1 > gap0);
        boolean allOnSecond = !allOnFirst && gap0 > far;
        impulse0 = allOnFirst ? first + second : allOnSecond ? 0 : first;
        impulse1 = allOnSecond ? first + second : allOnFirst ? 0 : second;
        frictionImpulse = ofFriction;
    }

    void warmStart() {
        if (isLoaded()) {
            applyImpulses(impulse0, impulse1, frictionImpulse);
        }
    }

    /**
     * One iteration. An open gap may close within the substep; an overlap is pushed out as softly as given.
     *
     * @param relaxing whether the bodies have moved already. A point that is apart and bears no load is then skipped:
     *     the next substep finds its impact.
     */
    void solve(Softness softness, double perSubstep, boolean relaxing) {
        double separation0 = gap(0);
        double separation1 = gap(1);
        double speed0 = speed(0) + bias(separation0, k00 * impulse0, softness, perSubstep);
        double speed1 = speed(1) + bias(separation1, k11 * impulse1, softness, perSubstep);
        double old0 = impulse0;
        double old1 = impulse1;
        boolean idle0 = relaxing && old0 == 0 && separation0 > 0;
        boolean idle1 = points == 1 || (relaxing && old1 == 0 && separation1 > 0);
        if (old0 + old1 == 0 && (idle0 || speed0 >= 0) && (idle1 || speed1 >= 0)) {
            return;
        }
        double compliance0 = separation0 > 0 ? 0 : softness.compliance();
        double compliance1 = separation1 > 0 ? 0 : softness.compliance();
        if (idle1) {
            impulse0 = Math.max(0, (k00 * old0 - speed0) / (k00 * (1 + compliance0)));
        } else if (idle0) {
            impulse1 = Math.max(0, (k11 * old1 - speed1) / (k11 * (1 + compliance1)));
        } else {
            solveBlock(
                    k00 * (1 + PROXIMAL) * old0 + k01 * old1 - speed0,
                    k11 * (1 + PROXIMAL) * old1 + k01 * old0 - speed1,
                    k00 * (1 + PROXIMAL + compliance0),
                    k11 * (1 + PROXIMAL + compliance1));
        }
        applyWithFriction(impulse0 - old0, impulse1 - old1);
    }

    /** Solves friction for the velocities that these changes of the normal impulses will give, and applies all three. */
    private void applyWithFriction(double more0, double more1) {
        double spinA = a.spin - a.inverseInertia * (more0 * leverA0 + more1 * leverA1);
        double spinB = b.spin + b.inverseInertia * (more0 * leverB0 + more1 * leverB1);
        double slip = (b.vy - a.vy) * nx - (b.vx - a.vx) * ny + spinB * frictionLeverB - spinA * frictionLeverA;
        double limit = friction * (impulse0 + impulse1);
        double oldFriction = frictionImpulse;
        double sticking = oldFriction - slip * frictionMass;
        frictionImpulse = sticking > limit ? limit : sticking < -limit ? -limit : sticking;
        applyImpulses(more0, more1, frictionImpulse - oldFriction);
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
        double limit = -maxPushSpeed - softness.compliance() * load;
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

    private void applyImpulses(double first, double second, double sideways) {
        double px = (first + second) * nx - sideways * ny;
        double py = (first + second) * ny + sideways * nx;
        a.vx -= a.inverseMass * px;
        a.vy -= a.inverseMass * py;
        a.spin -= a.inverseInertia * (first * leverA0 + second * leverA1 + sideways * frictionLeverA);
        b.vx += b.inverseMass * px;
        b.vy += b.inverseMass * py;
        b.spin += b.inverseInertia * (first * leverB0 + second * leverB1 + sideways * frictionLeverB);
    }

    public double friction() {
        return friction;
    }

    public boolean isLoaded() {
        return impulse0 + impulse1 > 0;
    }

    public boolean isLoaded(int point) {
        return (point == 0 ? impulse0 : impulse1) > 0;
    }
}
