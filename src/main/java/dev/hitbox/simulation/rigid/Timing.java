package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.request.SimulationRequest;
import java.util.Arrays;

/**
 * Divides a step. A <em>tick</em> is the time for which one round of collision detection serves. It has several
 * <em>substeps</em>, each with one iteration of the solver. Shorter substeps make stiffer contacts, so there are more
 * for heavy loads, tall columns and quick mechanisms.
 */
final class Timing {
    /** A contact is a support if its normal is within 45 degrees of straight up. */
    private static final double UPRIGHT = Math.sqrt(0.5);

    private static final int NONE = -1;
    private static final int SEVERAL = -2;

    final int ticksPerStep;
    final double tick;

    /** The greatest compression of a contact, per unit of acceleration, that the masses, sizes and gravity allow. */
    private final double allowedSag;

    /** By body: the one body that it stands on, and its place in that column, counted from the foot. */
    private final int[] support;

    private final int[] height;

    Timing(RigidWorld world) {
        SimulationRequest request = world.request;
        ticksPerStep = (int) Math.min(Tolerances.MAX_TICKS_PER_STEP, Math.ceil(request.dt() / Tolerances.LONGEST_TICK));
        tick = request.dt() / ticksPerStep;
        allowedSag = Tolerances.MAX_SAG / (maxAcceleration(request) * worstLoad(world));
        support = new int[world.bodies.length + 1];
        height = new int[world.bodies.length];
    }

    private static double maxAcceleration(SimulationRequest request) {
        return request.zones().stream()
                .mapToDouble(zone -> request.gravity().plus(zone.acceleration()).length())
                .reduce(request.gravity().length(), Math::max);
    }

    /** The most that a dynamic body may have to bear, in its own masses per unit of its size. */
    private static double worstLoad(RigidWorld world) {
        return Arrays.stream(world.bodies)
                .filter(RigidBody::isDynamic)
                .mapToDouble(body -> (world.masses.getMax() * body.inverseMass + Tolerances.PILE) / body.size)
                .max()
                .orElse(0);
    }

    /** The number of substeps that a tick of these bodies needs. */
    int substeps(ActiveSet active) {
        double sag = Math.min(allowedSag, sagThatBuckles(active));
        double needed = tick * Tolerances.CONTACT_PERIOD / (2 * Math.PI * Math.sqrt(sag));
        return needed > Tolerances.MIN_SUBSTEPS
                ? (int) Math.min(
                        Tolerances.MAX_SUBSTEPS, Tolerances.MIN_SUBSTEPS * Math.ceil(needed / Tolerances.MIN_SUBSTEPS))
                : Tolerances.MIN_SUBSTEPS;
    }

    /** Into how many parts the substeps that are left must be divided, now that mechanisms move as they do. */
    int subdivision(ActiveSet active, double substep) {
        int affordable = Math.min(Tolerances.MAX_WHIP_SUBSTEPS, Tolerances.WHIP_WORK / active.bodies.size());
        double shortest = tick / Math.max(Tolerances.MAX_SUBSTEPS / 4, affordable);
        double perSecond = 0;
        for (Mechanism mechanism : active.mechanisms) {
            for (int i = 0; mechanism.direct && i < mechanism.joints.size(); i++) {
                perSecond = Math.max(perSecond, mechanism.joints.get(i).pace(substep, tick / Tolerances.MAX_SUBSTEPS));
            }
        }
        return (int) Math.max(1, Math.min(Math.rint(substep / shortest), Math.ceil(perSecond * substep)));
    }

    /** The sag above which a column, a run of bodies that each stand on just one other, could buckle under its weight. */
    private double sagThatBuckles(ActiveSet active) {
        for (RigidBody body : active.bodies) {
            support[body.index] = NONE;
            height[body.index] = 0;
        }
        for (Contact contact : active.contacts) {
            if (contact.points == 2) {
                noteSupport(contact.a, contact.b, -contact.alongNormal(contact.b.acceleration));
                noteSupport(contact.b, contact.a, contact.alongNormal(contact.a.acceleration));
            }
        }
        double allowed = Double.POSITIVE_INFINITY;
        for (RigidBody body : active.bodies) {
            if (support[body.index] >= 0) {
                double n = heightOf(body.index);
                allowed =
                        Math.min(allowed, Tolerances.STABLE_COLUMN * body.size / (n * n * n * body.accelerationLength));
            }
        }
        return allowed;
    }

    private void noteSupport(RigidBody lower, RigidBody upper, double pressing) {
        if (pressing > UPRIGHT * upper.accelerationLength) {
            boolean only = lower.isDynamic() && (support[upper.index] == NONE || support[upper.index] == lower.index);
            support[upper.index] = only ? lower.index : SEVERAL;
        }
    }

    /** Counts down to a body whose height is known, or to the foot, and notes the heights on the way. */
    private int heightOf(int top) {
        int above = 0;
        int foot = top;
        for (; height[foot] == 0 && support[foot] >= 0; foot = support[foot]) {
            height[foot] = 1; // Ends a cycle, which interlocked concave bodies can make.
            above++;
        }
        int total = Math.max(1, height[foot]) + above;
        for (int i = top, below = 0; below < above; i = support[i], below++) {
            height[i] = total - below;
        }
        return total;
    }
}
