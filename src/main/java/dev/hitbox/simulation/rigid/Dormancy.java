package dev.hitbox.simulation.rigid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps the list of the bodies that are awake. An island that is still is given a trial tick by itself. If that leaves
 * it in {@link Equilibrium} it is <em>dormant</em>: ticks skip it until something gets a contact with it. The trial
 * depends on nothing but the island's own state, so a resumed run finds the same islands dormant, and no answer needs to
 * say which they are.
 *
 * <p>Soft contacts must sink to bear a load, and a pile rings for seconds while they do. So an island that is
 * <em>snug</em>, with no overlap and no joint open, is tried as the rigid structure that it is. If it comes without
 * forces, they are found first: a problem of statics, solved by dynamic relaxation with kinetic damping (Cundall, 1976).
 */
final class Dormancy {
    private static final Comparator<RigidBody> BY_INDEX = Comparator.comparingInt(body -> body.index);

    /** The bodies that are neither removed nor dormant, in the request's order. */
    final List<RigidBody> awake = new ArrayList<>();

    private final RigidWorld world;
    private final ActiveSet active;
    private final Timing timing;
    private final Equilibrium equilibrium;
    private final Sensors sensors;

    /** By body: the last round that has ruled out its being dormant. */
    private final long[] awakeIn;

    private long round = 1;

    Dormancy(RigidWorld world, ActiveSet active, Timing timing, Equilibrium equilibrium, Sensors sensors) {
        this.world = world;
        this.active = active;
        this.timing = timing;
        this.equilibrium = equilibrium;
        this.sensors = sensors;
        awakeIn = new long[world.bodies.length];
        Arrays.stream(world.bodies).filter(body -> !body.removed).forEach(awake::add);
    }

    /** Rules out that a body is dormant in the tick that begins. */
    void keepAwake(RigidBody body) {
        awakeIn[body.index] = round;
    }

    /** Wakes what a tick's contacts reach, and makes dormant what passes its trial. Returns whether it did either. */
    boolean update() {
        int known = awake.size();
        for (int i = 0; i < known; i++) {
            if (awake.get(i).nearDormant) {
                active.wakeAround(awake.get(i), awake);
            }
        }
        boolean woke = awake.size() > known;
        sortIfLonger(known);
        boolean anyDormant = false;
        for (RigidBody first : awake) {
            if (first.isStill() && first.isDynamic() && awakeIn[first.index] != round) {
                List<RigidBody> island = stillIsland(first);
                if (!island.isEmpty() && island.stream().noneMatch(sensors::removesAtRest) && passesTrial(island)) {
                    for (RigidBody body : island) {
                        body.dormant = true;
                        for (Fixture fixture : body.fixtures) {
                            fixture.neighbours.forEach(other -> other.body.nearDormant = true);
                        }
                    }
                    anyDormant = true;
                }
            }
        }
        if (anyDormant) {
            awake.removeIf(body -> body.dormant);
        }
        round++;
        return woke || anyDormant;
    }

    /** Adds the bodies that woke during the tick. */
    void endTick() {
        int known = awake.size();
        awake.addAll(active.bodies.subList(known, active.bodies.size()));
        sortIfLonger(known);
    }

    void wakeAll() {
        int known = awake.size();
        Arrays.stream(world.bodies).filter(body -> body.dormant).forEach(awake::add);
        awake.forEach(body -> body.dormant = false);
        sortIfLonger(known);
    }

    private void sortIfLonger(int known) {
        if (awake.size() > known) {
            awake.sort(BY_INDEX);
        }
    }

    /** All that contacts and joints link a body to, in order; or nothing, if any of that moves. */
    private List<RigidBody> stillIsland(RigidBody first) {
        active.beginSearch();
        BodyQueue queue = active.queue;
        queue.add(first);
        boolean[] still = {true};
        for (int i = 0; i < queue.bodies().size() && still[0]; i++) {
            queue.addLinked(queue.bodies().get(i), other -> {
                still[0] &= other.isStill() && (other == world.ground || awakeIn[other.index] != round);
                return true;
            });
        }
        queue.bodies().forEach(this::keepAwake);
        return still[0] ? queue.bodies().stream().sorted(BY_INDEX).toList() : List.of();
    }

    private boolean passesTrial(List<RigidBody> island) {
        if (!island.stream().allMatch(Dormancy::mayBeHeld)) {
            return false;
        }
        active.gather(island);
        boolean snug = active.contacts.stream().allMatch(Contact::isSnug)
                && active.joints().allMatch(JointConstraint::isSnug);
        if (snug
                && active.contacts.stream().noneMatch(Contact::bearsForce)
                && active.joints().noneMatch(JointConstraint::bearsForce)) {
            active.prepare(timing.tick / Tolerances.MIN_SUBSTEPS, true);
            boolean found = findForces(island);
            active.finish(found);
            if (!found) {
                return false;
            }
            active.gather(island);
        }
        int substeps = snug ? Tolerances.MIN_SUBSTEPS : timing.substeps(active);
        active.prepare(timing.tick / substeps, snug);
        for (int i = 0; i < substeps; i++) {
            active.beginSubstep();
            active.endSubstep();
        }
        equilibrium.settle(island);
        active.finish(false);
        boolean passes = island.stream().allMatch(body -> body.balanced)
                && active.joints().noneMatch(joint -> joint.isOverloaded(timing.tick));
        for (RigidBody body : island) {
            body.stop();
            body.cancelDisplacement();
        }
        return passes;
    }

    /** Spares the trial for a body that has weight and nothing to bear it. */
    private static boolean mayBeHeld(RigidBody body) {
        return body.accelerationLength <= body.deceleration || !body.joints.isEmpty() || !body.contacts.isEmpty();
    }

    /**
     * Takes substeps in which the bodies gather speed but stay in place, and stops them whenever their energy peaks.
     * The impulses then converge on forces that hold the island, if there are any. If not, the energy never peaks.
     */
    private boolean findForces(List<RigidBody> island) {
        int patience = Tolerances.STATIC_SWEEPS * (int) Math.sqrt(16 + island.size());
        double lastEnergy = 0;
        boolean found = false;
        for (int left = Tolerances.STATIC_SWINGS * patience, rising = 0;
                !found && left > 0 && rising++ < patience;
                left--) {
            active.beginSubstep();
            active.solve();
            double energy = 0;
            for (RigidBody body : island) {
                energy += body.energy(body.vx, body.vy, body.spin);
            }
            boolean peaked = energy <= lastEnergy;
            found = (peaked || rising == Tolerances.MIN_SUBSTEPS)
                    && island.stream().allMatch(equilibrium::isNearlyStill);
            if (peaked) {
                island.forEach(RigidBody::stop);
                energy = 0;
                rising = 0;
            }
            lastEnergy = energy;
        }
        island.forEach(RigidBody::stop);
        return found;
    }
}
