package dev.hitbox.simulation.rigid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bodies that a tick solves, with their contacts and joints, and the passes of a substep over those constraints.
 * Mechanisms are solved directly, and all else as soft constraints by sequential impulses.
 */
final class ActiveSet {
    private static final int WORK_PER_JOINT = 32;
    private static final int BYTES_PER_SOLVER = 512;

    /** In the request's order, and then those that woke during the tick. */
    final List<RigidBody> bodies = new ArrayList<>();

    final List<Contact> contacts = new ArrayList<>();
    final List<Mechanism> mechanisms = new ArrayList<>();

    /** For one search at a time. */
    final BodyQueue queue;

    private final RigidWorld world;
    private final ContactFinder finder;
    private final BodyQueue waking;
    private final List<MechanismSolver> solvers = new ArrayList<>();
    private int solversInUse;

    /** Whether contacts have come, gone or changed since the mechanisms were given to their solvers. */
    private boolean regroup;

    private long searches;
    private double substep;

    ActiveSet(RigidWorld world, ContactFinder finder) {
        this.world = world;
        this.finder = finder;
        queue = new BodyQueue(world);
        waking = new BodyQueue(world);
    }

    /** Clears the {@link #queue}, and returns a number with which to mark the constraints that a search has seen. */
    long beginSearch() {
        queue.clear();
        return ++searches;
    }

    /** Wakes the dormant islands that a body has contacts with, and adds their bodies to a list. */
    void wakeAround(RigidBody body, List<RigidBody> woken) {
        for (Contact contact : body.pairs) {
            if (contact.points > 0 && contact.other(body).dormant) {
                wake(contact.other(body), woken);
            }
        }
    }

    void wake(RigidBody first, List<RigidBody> woken) {
        waking.clear();
        waking.add(first);
        for (int i = 0; i < waking.bodies().size(); i++) {
            RigidBody body = waking.bodies().get(i);
            body.dormant = false;
            woken.add(body);
            waking.addLinked(body, other -> other.dormant);
        }
    }

    /** Becomes these bodies, whose contacts have been found. Those with dormant bodies must have woken them. */
    void gather(List<RigidBody> awake) {
        bodies.clear();
        contacts.clear();
        mechanisms.clear();
        bodies.addAll(awake);
        for (RigidBody body : bodies) {
            enlist(body);
        }
    }

    private void enlist(RigidBody body) {
        if (body.isDynamic()) {
            enlistContacts(body);
        }
        if (body.mechanism != null && body.mechanism.bodies.get(0) == body) {
            mechanisms.add(body.mechanism);
        }
    }

    private void enlistContacts(RigidBody body) {
        for (int i = 0; i < body.pairs.size(); i++) {
            Contact contact = body.pairs.get(i);
            if (contact.points > 0 && !contact.active) {
                contact.active = true;
                contacts.add(contact);
            }
        }
    }

    /** Begins substeps of this length. */
    void prepare(double length) {
        substep = length;
        prepareFrom(0, 0);
    }

    private void prepareFrom(int firstContact, int firstMechanism) {
        for (int i = firstContact; i < contacts.size(); i++) {
            contacts.get(i).prepare(substep);
        }
        for (int i = firstMechanism; i < mechanisms.size(); i++) {
            mechanisms.get(i).joints.forEach(joint -> joint.prepare(substep));
        }
        regroup = true;
    }

    /**
     * Finds a body's contacts again if it has left the path that they were found for, and wakes what it now nears. The
     * weights and the forces of such an island cancel, so it can join a substep that has begun.
     *
     * @param start of the substep, in the tick
     * @param elapsed since then
     */
    void follow(RigidBody body, double start, double elapsed) {
        if (!body.strays(substep, start + substep)) {
            return;
        }
        finder.findAgain(body, elapsed, start + elapsed);
        int knownBodies = bodies.size();
        int knownContacts = contacts.size();
        int knownMechanisms = mechanisms.size();
        if (body.isDynamic() || !body.isStill()) {
            wakeAround(body, bodies);
            enlistContacts(body);
        }
        for (int i = knownBodies; i < bodies.size(); i++) {
            enlist(bodies.get(i));
        }
        prepareFrom(knownContacts, knownMechanisms);
    }

    private void groupMechanisms() {
        if (!regroup) {
            return;
        }
        regroup = false;
        solvers.subList(0, solversInUse).forEach(MechanismSolver::release);
        solversInUse = 0;
        long grouping = ++searches;
        for (Mechanism mechanism : mechanisms) {
            if (mechanism.direct && mechanism.grouping != grouping) {
                if (solversInUse == solvers.size()) {
                    world.budget.reserve(BYTES_PER_SOLVER);
                    solvers.add(new MechanismSolver(world));
                }
                solvers.get(solversInUse++).take(mechanism, grouping, substep, this);
            }
        }
    }

    /** Applies the last substep's impulses, so that supports take the weight. */
    void warmStart() {
        groupMechanisms();
        solvers.subList(0, solversInUse).forEach(MechanismSolver::warmStart);
        for (Mechanism mechanism : mechanisms) {
            if (!mechanism.direct) {
                mechanism.joints.forEach(joint -> joint.warmStart(1));
            }
        }
        for (int i = 0; i < contacts.size(); i++) {
            contacts.get(i).warmStart();
        }
        solvers.subList(0, solversInUse).forEach(MechanismSolver::support);
    }

    /** Finds the velocities by which the bodies move, errors of position included. */
    void solve() {
        groupMechanisms();
        solveSoftly(false);
        solvers.subList(0, solversInUse).forEach(MechanismSolver::solve);
    }

    /** After the bodies have moved, takes out the velocity that undoing errors added, which would be energy. */
    void relax() {
        solveSoftly(true);
        solvers.subList(0, solversInUse).forEach(MechanismSolver::relax);
        for (Mechanism mechanism : mechanisms) {
            for (JointConstraint joint : mechanism.breakable) {
                Arrays.stream(joint.rows).forEach(joint::bear);
            }
        }
    }

    /** Takes one iteration. Joints go first, so that contacts prevail where the two conflict. */
    private void solveSoftly(boolean relaxing) {
        Softness ofJoints = softness(Tolerances.JOINT_PERIOD, Tolerances.JOINT_DAMPING_RATIO, relaxing);
        for (Mechanism mechanism : mechanisms) {
            world.budget.spend((long) WORK_PER_JOINT * mechanism.joints.size());
            for (int i = 0; !mechanism.direct && i < mechanism.joints.size(); i++) {
                JointConstraint joint = mechanism.joints.get(i);
                if (relaxing) {
                    joint.linearise();
                }
                joint.solveSoftly(mechanism, ofJoints, substep, relaxing);
            }
        }
        world.budget.spend(8L * contacts.size());
        Softness dynamic = softness(Tolerances.CONTACT_PERIOD, Tolerances.CONTACT_DAMPING_RATIO, relaxing);
        Softness immovable = softness(Tolerances.CONTACT_PERIOD / 2, Tolerances.CONTACT_DAMPING_RATIO, relaxing);
        double perSubstep = 1 / substep;
        for (int i = 0; i < contacts.size(); i++) {
            Contact contact = contacts.get(i);
            if (contact.points > 0 && !contact.direct) {
                contact.solve(
                        contact.a.isDynamic() && contact.b.isDynamic() ? dynamic : immovable, perSubstep, relaxing);
            }
        }
    }

    private Softness softness(double period, double dampingRatio, boolean relaxing) {
        return relaxing ? Softness.RIGID : Softness.of(period, dampingRatio, substep);
    }

    /** Ends the tick, and keeps its forces for the next unless it was only a trial. */
    void finish(boolean keepForces) {
        double perSubstep = 1 / substep;
        for (int i = 0; i < contacts.size(); i++) {
            Contact contact = contacts.get(i);
            contact.active = false;
            if (keepForces) {
                contact.store(perSubstep);
            }
        }
        for (int i = 0; keepForces && i < mechanisms.size(); i++) {
            mechanisms.get(i).joints.forEach(joint -> joint.store(perSubstep));
        }
        solvers.subList(0, solversInUse).forEach(MechanismSolver::release);
        solversInUse = 0;
    }
}
