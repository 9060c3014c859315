package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * Finds the islands that a tick has shown to be in equilibrium, and takes the solver's residual out of them. An island,
 * here the bodies that forces link, is in equilibrium if none of them was moving at either end of the tick by more than
 * a tiny fraction of what gravity alone would add, and if that motion is dying out. So what coasts keeps coasting,
 * however slowly, and nothing is stopped for being slow.
 */
final class Equilibrium {
    private final BodyQueue island;
    private final double tick;

    /** By body: whether it could be in equilibrium, as far as is known, and has not been judged yet. */
    private final boolean[] candidate;

    Equilibrium(RigidWorld world, double tick) {
        this.tick = tick;
        island = new BodyQueue(world);
        candidate = new boolean[world.bodies.length];
    }

    /** Judges the tick that was just solved, marks the bodies that are {@code balanced}, and undoes it for those. */
    void settle(List<RigidBody> bodies) {
        for (RigidBody body : bodies) {
            body.balanced = false;
            candidate[body.index] =
                    body.isDynamic() && Math.abs(body.vx) + Math.abs(body.vy) <= 2 * limit(body) && residual(body) <= 1;
        }
        for (RigidBody first : bodies) {
            if (candidate[first.index]) {
                boolean balanced = gather(first) && isBalanced();
                for (RigidBody body : island.bodies()) {
                    candidate[body.index] = false;
                    if (balanced) {
                        body.balanced = true;
                        body.stop();
                        body.cancelDisplacement();
                    }
                }
            }
        }
    }

    /** Searches a body's island, and gives up at the first thing in it that moves or that a motor keeps moving. */
    private boolean gather(RigidBody first) {
        island.clear();
        island.add(first);
        for (int i = 0; i < island.bodies().size(); i++) {
            RigidBody body = island.bodies().get(i);
            boolean constrained = !body.joints.isEmpty();
            for (Contact contact : body.contacts) {
                constrained |= contact.points > 0;
                if (contact.points > 0 && contact.isLoaded() && !join(contact.other(body))) {
                    return false;
                }
            }
            for (JointConstraint joint : body.joints) {
                if (joint.isDriven() || !join(joint.other(body))) {
                    return false;
                }
            }
            if (!constrained) {
                return body.isStill() && body.dx == 0 && body.dy == 0 && body.turn == 0;
            }
        }
        return true;
    }

    private boolean join(RigidBody body) {
        island.add(body);
        return body.isDynamic() ? candidate[body.index] : body.isStill();
    }

    private boolean isBalanced() {
        double residual = 0;
        double before = 0;
        double after = 0;
        boolean rounding = true;
        for (RigidBody body : island.bodies()) {
            residual = Math.max(residual, residual(body));
            rounding &= speed(body) * tick <= Tolerances.ROUNDING * body.size;
            before += body.energy(body.startVx, body.startVy, body.startSpin);
            after += body.energy(body.vx, body.vy, body.spin);
        }
        return before == 0 || (residual <= Tolerances.HYSTERESIS && (after < Tolerances.DECAY * before || rounding));
    }

    /** Whether a body's speed is well within what rest allows. */
    boolean isNearlyStill(RigidBody body) {
        return extent(body, body.vx, body.vy, body.spin) <= Tolerances.HYSTERESIS * limit(body);
    }

    /** A body's speed or its movement, as a fraction of what rest allows. */
    private double residual(RigidBody body) {
        return Math.max(
                speed(body) / limit(body), extent(body, body.dx, body.dy, body.turn) / (Tolerances.CREEP * body.size));
    }

    private double limit(RigidBody body) {
        return Math.max(Tolerances.RESIDUAL * body.accelerationLength * tick, Tolerances.ROUNDING * body.size / tick);
    }

    private static double speed(RigidBody body) {
        return Math.max(
                extent(body, body.startVx, body.startVy, body.startSpin), extent(body, body.vx, body.vy, body.spin));
    }

    /** The size of a velocity or a displacement, with its turning taken at the radius of gyration. */
    private static double extent(RigidBody body, double x, double y, double turning) {
        return Vec.length(x, y) + Math.abs(turning) * body.gyration;
    }
}
