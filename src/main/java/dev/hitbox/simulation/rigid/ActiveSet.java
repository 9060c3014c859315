package dev.hitbox.simulation.rigid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The bodies that a tick solves, with their contacts and joints, and the passes of a substep over those constraints.
 * Mechanisms are solved directly, and all else as soft constraints by sequential impulses.
 */
final class ActiveSet {
    private static final int WORK_PER_JOINT = 32;
    private static final int BYTES_PER_SOLVER = 512;

    /** A list of at least so many constraints is solved in so many interleaved parts. */
    private static final int LONG_LIST = 256;

    private static final int PARTS = 4;

    /** In the request's order, and then those that woke during the tick. */
    final List<RigidBody> bodies = new ArrayList<>();

    /** In the order in which they are solved. */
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
    private boolean rigid;
    private final boolean unevenMasses;

    ActiveSet(RigidWorld world, ContactFinder finder) {
        this.world = world;
        this.finder = finder;
        unevenMasses = world.masses.getMax() > Tolerances.CRUSHING_MASS * world.masses.getMin();
        queue = new BodyQueue(world);
        waking = new BodyQueue(world);
    }

    /** Clears the {@link #queue}, and returns a number with which to mark the constraints that a search has seen. */
    long beginSearch() {
        queue.clear();
        return ++searches;
    }

    /** Wakes the dormant islands that a body has contacts with, and adds their bodies to a list. */
    void wakeAround(RigidBody first, List<RigidBody> woken) {
        waking.clear();
        if (first.isDynamic() || !first.isStill()) {
            waking.addLinked(first, other -> other.dormant);
        }
        for (int i = 0; i < waking.bodies().size(); i++) {
            RigidBody body = waking.bodies().get(i);
            body.dormant = false;
            woken.add(body);
            waking.addLinked(body, other -> other.dormant);
        }
    }

    /** Becomes these bodies, given their contacts in the order of their keys. */
    void become(List<RigidBody> awake, List<Contact> found) {
        bodies.clear();
        contacts.clear();
        mechanisms.clear();
        bodies.addAll(awake);
        interleave(found, contacts);
        bodies.forEach(this::addMechanism);
    }

    /** The same, with the contacts taken from the bodies. */
    void gather(List<RigidBody> awake) {
        var found = new ArrayList<Contact>();
        awake.forEach(body -> addContacts(body, found));
        found.sort(Comparator.comparingLong(contact -> contact.key));
        become(awake, found);
    }

    /**
     * Adds constraints to a list, from a few parts of theirs in turn. Neighbours then seldom share a body, so the
     * processor can overlap their work, where else each would wait for the velocities that the last one wrote.
     */
    static <T> void interleave(List<T> constraints, List<T> into) {
        int size = constraints.size();
        int part = size < LONG_LIST ? size : (size + PARTS - 1) / PARTS;
        for (int first = 0; first < part; first++) {
            for (int i = first; i < size; i += part) {
                into.add(constraints.get(i));
            }
        }
    }

    private static void addContacts(RigidBody body, List<Contact> into) {
        for (Contact contact : body.contacts) {
            if (contact.points > 0 && !contact.active && !contact.other(body).dormant) {
                contact.active = true;
                into.add(contact);
            }
        }
    }

    private void addMechanism(RigidBody body) {
        if (body.mechanism != null && body.mechanism.bodies.get(0) == body) {
            mechanisms.add(body.mechanism);
        }
    }

    Stream<JointConstraint> joints() {
        return mechanisms.stream().flatMap(mechanism -> mechanism.joints.stream());
    }

    /** Begins substeps of this length, in which soft constraints may be taken as rigid. */
    void prepare(double length, boolean asRigid) {
        rigid = asRigid;
        substep = length;
        prepareFrom(0, 0);
    }

    /** Goes on with substeps of another length. */
    void resize(double length) {
        double factor = length / substep;
        substep = length;
        contacts.forEach(contact -> contact.scaleImpulses(factor));
        mechanisms.forEach(mechanism -> mechanism.scaleImpulses(factor));
        regroup = true;
    }

    private void prepareFrom(int firstContact, int firstMechanism) {
        for (int i = firstContact; i < contacts.size(); i++) {
            contacts.get(i).prepare(substep);
        }
        for (int i = firstMechanism; i < mechanisms.size(); i++) {
            mechanisms.get(i).prepare(substep);
        }
        regroup = true;
    }

    /**
     * Finds a body's contacts again, so long into the substep and into the tick, and wakes what it now nears. The
     * weights and the forces of such an island cancel, so it can join a substep that has begun.
     */
    void findAgain(RigidBody body, double elapsed, double now) {
        finder.findAgain(body, elapsed, now);
        int knownBodies = bodies.size();
        int knownContacts = contacts.size();
        int knownMechanisms = mechanisms.size();
        if (body.nearDormant) {
            wakeAround(body, bodies);
        }
        addContacts(body, contacts);
        for (int i = knownBodies; i < bodies.size(); i++) {
            addContacts(bodies.get(i), contacts);
            addMechanism(bodies.get(i));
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
                nextSolver().take(mechanism.bodies.get(0), mechanism.driven, grouping, substep, this);
            }
        }
        for (int i = 0; unevenMasses && i < contacts.size(); i++) {
            Contact contact = contacts.get(i);
            if (!contact.direct && contact.isCrushed(substep)) {
                nextSolver().take(contact.b.isDynamic() ? contact.b : contact.a, true, grouping, substep, this);
            }
        }
    }

    private MechanismSolver nextSolver() {
        if (solversInUse == solvers.size()) {
            world.budget.reserve(BYTES_PER_SOLVER);
            solvers.add(new MechanismSolver(world));
        }
        return solvers.get(solversInUse++);
    }

    /** Applies gravity and the last substep's impulses. Once supports have the weight, drag opposes the true motion. */
    void beginSubstep() {
        world.budget.spend(4L * bodies.size());
        for (int i = 0; i < bodies.size(); i++) {
            if (bodies.get(i).isDynamic()) {
                bodies.get(i).accelerate(substep);
            }
        }
        warmStart();
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).decelerate(substep);
        }
    }

    void endSubstep() {
        solve();
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).advance(substep);
        }
        relax();
    }

    private void warmStart() {
        groupMechanisms();
        solvers.subList(0, solversInUse).forEach(MechanismSolver::warmStart);
        mechanisms.forEach(Mechanism::warmStartSoftly);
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
    private void relax() {
        solveSoftly(true);
        solvers.subList(0, solversInUse).forEach(MechanismSolver::relax);
        mechanisms.forEach(Mechanism::bear);
    }

    /** Takes one iteration. Joints go first, so that contacts prevail where the two conflict. */
    private void solveSoftly(boolean relaxing) {
        Softness ofJoints = softness(Tolerances.JOINT_PERIOD, Tolerances.JOINT_DAMPING_RATIO, relaxing);
        for (Mechanism mechanism : mechanisms) {
            world.budget.spend((long) WORK_PER_JOINT * mechanism.joints.size());
            mechanism.solveSoftly(ofJoints, substep, relaxing);
        }
        Softness dynamic = softness(Tolerances.CONTACT_PERIOD, Tolerances.CONTACT_DAMPING_RATIO, relaxing);
        Softness immovable = softness(Tolerances.CONTACT_PERIOD / 2, Tolerances.CONTACT_DAMPING_RATIO, relaxing);
        world.budget.spend(8L * contacts.size());
        double perSubstep = 1 / substep;
        for (int i = 0; i < contacts.size(); i++) {
            Contact contact = contacts.get(i);
            if (!contact.direct) {
                contact.solve(
                        contact.a.isDynamic() && contact.b.isDynamic() ? dynamic : immovable, perSubstep, relaxing);
            }
        }
    }

    private Softness softness(double period, double dampingRatio, boolean relaxing) {
        return relaxing || rigid ? Softness.RIGID : Softness.of(period, dampingRatio, substep);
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
            mechanisms.get(i).store(perSubstep);
        }
        solvers.subList(0, solversInUse).forEach(MechanismSolver::release);
        solversInUse = 0;
    }
}
