package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.Islands;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.constraint.Constraints;
import dev.hitbox.simulation.rigid.constraint.ContactConstraint;
import dev.hitbox.simulation.rigid.constraint.JointConstraint;
import java.util.Arrays;

/**
 * Finds the islands that a tick has shown to be in equilibrium, and takes the solver's residual out of them. There is
 * no sleeping flag: each tick is solved in full, so an island moves again as soon as its forces no longer cancel.
 *
 * <p>An island is in equilibrium if none of its bodies was moving at either end of the tick by more than a tiny share
 * of what gravity alone would add, and if that motion is dying out. So what coasts keeps coasting, however slowly.
 */
final class Equilibrium {
    /** The share of a body's weight that may be left unbalanced: that of a slope of 0.02 degrees. */
    private static final double RESIDUAL = 4e-4;

    /** Coming to rest needs this share of what staying at rest allows, so that the next tick agrees. */
    private static final double HYSTERESIS = 0.25;

    /** A movement per tick, as a share of the size, that is no more than rounding. */
    private static final double ROUNDING = 1e-9;

    /** By this share of the size per tick, soft constraints may still be correcting a position. */
    private static final double CREEP = 1e-4;

    private static final double DECAY = 1 - 1e-6;

    private final RigidWorld world;
    private final Constraints constraints;
    private final double tick;
    private final Islands islands;

    /** By body. */
    private final boolean[] constrained;

    private final boolean[] balanced;

    /** By island: its worst body's speed as a share of the limit, and of rounding; and its energy before and after. */
    private final double[] residual;

    private final double[] aboveRounding;
    private final double[] energyBefore;
    private final double[] energyAfter;

    Equilibrium(RigidWorld world, Constraints constraints, double tick) {
        this.world = world;
        this.constraints = constraints;
        this.tick = tick;
        int count = world.bodies.length;
        islands = new Islands(count);
        constrained = new boolean[count + 1];
        balanced = new boolean[count + 1];
        residual = new double[count + 1];
        aboveRounding = new double[count];
        energyBefore = new double[count];
        energyAfter = new double[count];
    }

    /** Whether the last tick left the body where it was, and at rest. True of all that forces cannot move. */
    boolean holds(RigidBody body) {
        return !body.isDynamic() || balanced[body.index];
    }

    /** Judges the tick that was just solved, and undoes it for the islands in equilibrium. */
    void settle() {
        findIslands();
        for (RigidBody body : world.bodies) {
            if (body.isDynamic() && !body.removed) {
                measure(body, islands.of(body));
            }
        }
        for (RigidBody body : world.bodies) {
            balanced[body.index] = body.removed || (body.isDynamic() && isBalanced(body));
            if (balanced[body.index]) {
                body.stop();
                body.cancelDisplacement();
            }
        }
    }

    private boolean isBalanced(RigidBody body) {
        if (!constrained[body.index]) {
            return body.isStill() && body.dx == 0 && body.dy == 0 && body.turn == 0;
        }
        int island = islands.of(body);
        if (energyBefore[island] == 0) {
            return residual[island] <= 1;
        }
        return residual[island] <= HYSTERESIS
                && (energyAfter[island] < DECAY * energyBefore[island] || aboveRounding[island] <= 1);
    }

    private void findIslands() {
        islands.reset();
        Arrays.fill(constrained, false);
        Arrays.fill(residual, 0);
        Arrays.fill(aboveRounding, 0);
        Arrays.fill(energyBefore, 0);
        Arrays.fill(energyAfter, 0);
        for (int i = 0; i < constraints.contacts.size(); i++) {
            ContactConstraint contact = constraints.contacts.get(i);
            constrained[contact.a().index] = true;
            constrained[contact.b().index] = true;
            if (contact.isLoaded()) {
                link(contact.a(), contact.b(), false);
            }
        }
        for (JointConstraint joint : constraints.joints) {
            constrained[joint.base.index] = true;
            constrained[joint.body.index] = true;
            link(joint.base, joint.body, joint.isDriven());
        }
    }

    /** What a motor or a kinematic body keeps moving is never at rest. */
    private void link(RigidBody a, RigidBody b, boolean driven) {
        islands.link(a, b);
        if (driven || !(a.isDynamic() || a.isStill()) || !(b.isDynamic() || b.isStill())) {
            residual[a.index] = Double.POSITIVE_INFINITY;
            residual[b.index] = Double.POSITIVE_INFINITY;
        }
    }

    private void measure(RigidBody body, int island) {
        double speed = Math.max(
                extent(body, body.startVx, body.startVy, body.startSpin), extent(body, body.vx, body.vy, body.spin));
        double rounding = ROUNDING * body.size / tick;
        double limit = Math.max(RESIDUAL * body.accelerationLength * tick, rounding);
        double creep = extent(body, body.dx, body.dy, body.turn) / (CREEP * body.size);
        residual[island] = Math.max(Math.max(residual[island], residual[body.index]), Math.max(speed / limit, creep));
        aboveRounding[island] = Math.max(aboveRounding[island], speed / rounding);
        energyBefore[island] += body.energy(body.startVx, body.startVy, body.startSpin);
        energyAfter[island] += body.energy(body.vx, body.vy, body.spin);
    }

    /** The size of a velocity or a displacement, with its turning taken at the radius of gyration. */
    private static double extent(RigidBody body, double x, double y, double turning) {
        return Vec.length(x, y) + Math.abs(turning) * body.gyration;
    }
}
