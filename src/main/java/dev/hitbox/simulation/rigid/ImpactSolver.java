package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.JointConstraint.JointRow;
import dev.hitbox.simulation.rigid.JointConstraint.Law;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a substep's impacts in the order of their times, before the soft contacts see them. That gives exact
 * restitution, and keeps the large impulses of collisions out of the forces that warm starting carries on.
 *
 * <p>An impact is solved together with its <em>cluster</em>: the joints and contacts that pass the blow on. Elastic
 * bodies that merely touch are left out; they are struck next, as in Newton's cradle. Restitution follows Poisson's law:
 * compression stops the rows from closing, and expansion gives each its restitution times that impulse again, which
 * cannot add energy while the restitution is at most 1. Friction comes last, and can only take energy away.
 */
final class ImpactSolver {
    /** Takes in an impact at the very end of the substep, which rounding could else leave to a soft contact. */
    private static final double LOOK_AHEAD = 1 + 1e-6;

    /** These solve an impact whose rows hardly affect each other, and are all that one in an avalanche gets. */
    private static final int FIRST_SWEEPS = 4;

    /** Rounds of the direct method for mechanisms in a heap. Joints hold after the first; more refine the friction. */
    private static final int CROWDED_ROUNDS = 2;

    /** Masses that differ by more need the direct method, even in an avalanche. */
    private static final double EVEN_MASSES = 8;

    /** Sizes a substep. A bumper that keeps striking a body this fast would drive it out of the valid range. */
    private static final double RUNAWAY = 1e3;

    private static final int BYTES_PER_PENDING = 40;

    private final Budget budget;
    private final Reservation memory;
    private final ActiveSet active;
    private final TickEvents events;
    private final Deflection deflection;
    private final double tick;
    private final RowSystem system;
    private final PriorityQueue<Pending> queue = new PriorityQueue<>();
    private final List<Touch> touches = new ArrayList<>();
    private final List<Hold> holds = new ArrayList<>();
    private long substeps;

    /** Whether the cluster holds a mechanism that is solved directly. */
    private boolean jointed;

    /** Whether it left contacts out. Its solution is then approximate, however well its rows are solved. */
    private boolean crowded;

    /** The substep's start in the tick and its length, and the time of the present impact in it. */
    private double start;

    private double substep;
    private double elapsed;

    /** No slower approach is an impact anywhere. It spares most contacts of a pile the other tests. */
    private final double slowest;

    /** Told of each body that an impact has changed. */
    @FunctionalInterface
    interface Deflection {
        /** It had this velocity until so long into the substep that began at {@code start}. */
        void accept(RigidBody body, Vec before, double start, double elapsed);
    }

    /** A contact's impact or, without one, the time at which a body needs new contacts because it has turned. */
    private record Pending(double time, @Nullable Contact contact, RigidBody body) implements Comparable<Pending> {
        @Override
        public int compareTo(Pending other) {
            return time != other.time ? Double.compare(time, other.time) : Long.compare(rank(), other.rank());
        }

        private long rank() {
            return contact == null ? ~body.index : contact.key;
        }
    }

    /** A contact of the cluster, with the rows of the points that take part, and the restitution of each. */
    private record Touch(
            Contact contact,
            @Nullable Row first,
            @Nullable Row second,
            Row friction,
            double bounce0,
            double bounce1,
            boolean struck) {
        double impulse() {
            return impulseOf(first) + impulseOf(second);
        }
    }

    /** A row of a joint that can break. */
    private record Hold(JointConstraint joint, Row row) {}

    ImpactSolver(RigidWorld world, ActiveSet active, TickEvents events, Deflection deflection, double tick) {
        this.active = active;
        this.events = events;
        this.deflection = deflection;
        this.tick = tick;
        budget = world.budget;
        double weakest =
                world.request.zones().isEmpty() ? world.request.gravity().length() : 0;
        slowest = Tolerances.IMPACT_FALL * tick * Tolerances.IMPACT_SIDEWAYS * weakest;
        memory = budget.hold(0);
        system = new RowSystem(world);
    }

    /** Resolves the impacts of a substep of this length, which begins so long after the start of the tick. */
    void solve(double substepStart, double length) {
        start = substepStart;
        substep = length;
        elapsed = 0;
        substeps++;
        for (int i = 0; i < active.bodies.size(); i++) {
            follow(active.bodies.get(i));
        }
        for (int i = 0; i < active.contacts.size(); i++) {
            predict(active.contacts.get(i));
        }
        // An entry is stale if an earlier one has changed its bodies, and was then predicted anew.
        for (int resolved = 0; !queue.isEmpty(); ) {
            Pending next = queue.remove();
            Contact contact = next.contact;
            elapsed = next.time;
            if (contact == null) {
                turn(next.body);
            } else if (timeOfImpact(contact) == elapsed && strikes(contact) < Tolerances.MAX_IMPACTS) {
                contact.strikes = strikes(contact) + 1;
                contact.struckIn = substeps;
                resolve(contact, Tolerances.MAX_BLOW_CONTACTS / (++resolved + queue.size()));
            }
        }
    }

    /** Keeps a body's contacts true to its path: it gets new ones now if it strays, and later as it turns. */
    private void follow(RigidBody body) {
        if (body.strays(substep, start + substep)) {
            active.findAgain(body, elapsed, start + elapsed);
        }
        if (turnDue(body) < substep) {
            enqueue(new Pending(Math.max(elapsed, turnDue(body)), null, body));
        }
    }

    private double turnDue(RigidBody body) {
        return body.turnsTooFarAt(substep / Tolerances.MAX_IMPACTS) - start;
    }

    private void turn(RigidBody body) {
        if (turnDue(body) <= elapsed) {
            active.findAgain(body, elapsed, start + elapsed);
            follow(body);
            predictAround(body);
        }
    }

    private void enqueue(Pending pending) {
        memory.resize(Math.max(memory.bytes(), BYTES_PER_PENDING * (queue.size() + 1L)));
        queue.add(pending);
    }

    private void predictAround(RigidBody body) {
        budget.spend(64 + 8L * body.contacts.size());
        for (int i = 0; i < body.contacts.size(); i++) {
            predict(body.contacts.get(i));
        }
    }

    private int strikes(Contact contact) {
        return contact.struckIn == substeps ? contact.strikes : 0;
    }

    private void predict(Contact contact) {
        double time = timeOfImpact(contact);
        if (time <= substep * LOOK_AHEAD) {
            enqueue(new Pending(time, contact, contact.b));
        }
    }

    /** Not before the present; infinite if no point strikes. */
    private double timeOfImpact(Contact contact) {
        double earliest = Double.POSITIVE_INFINITY;
        for (int point = 0; point < contact.points; point++) {
            if (isImpacting(contact, point)) {
                earliest = Math.min(earliest, Math.max(elapsed, contact.gap(point) / -contact.speed(point)));
            }
        }
        return earliest;
    }

    /**
     * Tells an impact from bodies that settle on each other. The limit is what gravity can add along the normal in a
     * few ticks, so without gravity the slowest approach is an impact. A point that bears a load, or has struck
     * too often, is left to its soft constraint, unless it is being driven in too fast for that.
     */
    private boolean isImpacting(Contact contact, int point) {
        double closing = -contact.speed(point);
        if (closing <= slowest
                || (closing * substep <= Tolerances.HARMLESS * contact.size
                        && (contact.impulse(point) > 0 || strikes(contact) > Tolerances.MAX_BOUNCES))) {
            return false;
        }
        double fall = Tolerances.IMPACT_FALL * tick;
        double acceleration = Math.max(contact.a.accelerationLength, contact.b.accelerationLength);
        return closing > fall * Tolerances.IMPACT_SIDEWAYS * acceleration
                && (closing > fall * acceleration
                        || (!contact.isFlush() && closing > fall * accelerationAlongNormal(contact)))
                && closing * tick > Tolerances.IMPACT_NOISE * contact.size;
    }

    private static double accelerationAlongNormal(Contact contact) {
        return Math.max(
                Math.abs(contact.alongNormal(contact.a.acceleration)),
                Math.abs(contact.alongNormal(contact.b.acceleration)));
    }

    /**
     * The substep will move each body at its new velocity from its start, so the body is shifted by the difference
     * that the old one makes until now.
     */
    private void resolve(Contact first, int share) {
        double speed = -Math.min(first.speed(0), first.speed(1));
        if (first.restitution > 1 && first.strikes > Tolerances.MAX_BOUNCES && speed * substep > RUNAWAY * first.size) {
            throw LimitException.work(
                    "The speed of /bodies/%s grows without end. Lower a restitution that is above 1.",
                    (first.b.isDynamic() ? first.b : first.a).index);
        }
        boolean collapsing = first.strikes > Tolerances.MAX_BOUNCES;
        int most = Math.max(
                Tolerances.MIN_BLOW_CONTACTS,
                Math.min(
                        collapsing && speed * substep > Tolerances.HARMLESS * first.size
                                ? Tolerances.MAX_IMPACTS
                                : share,
                        reach(first, speed)));
        boolean whole = gather(first, most, !collapsing);
        List<RigidBody> bodies = active.queue.bodies();
        Vec[] before = new Vec[bodies.size()];
        double lightest = 0;
        double heaviest = Double.POSITIVE_INFINITY;
        jointed = false;
        for (int i = 0; i < before.length; i++) {
            RigidBody body = bodies.get(i);
            before[i] = new Vec(body.vx, body.vy);
            body.advance(elapsed);
            lightest = Math.max(lightest, body.inverseMass);
            heaviest = Math.min(heaviest, body.inverseMass);
            jointed |= body.mechanism != null && body.mechanism.direct;
        }
        solveCluster(Tolerances.IMPACT_SOLVED * speed, whole || jointed || lightest > EVEN_MASSES * heaviest, most);
        report();
        for (RigidBody body : bodies) {
            body.advance(-elapsed);
        }
        for (int i = 0; i < before.length; i++) {
            deflection.accept(bodies.get(i), before[i], start, elapsed);
        }
        bodies.forEach(this::follow);
        bodies.forEach(this::predictAround);
    }

    /** Over how many contacts a blow can spread before it is too slight to be an impact. */
    private int reach(Contact contact, double speed) {
        double slightest =
                Tolerances.IMPACT_FALL * tick * Math.max(contact.a.accelerationLength, contact.b.accelerationLength);
        double uneven = contact.a.isDynamic() && contact.b.isDynamic()
                ? Math.max(contact.a.inverseMass / contact.b.inverseMass, contact.b.inverseMass / contact.a.inverseMass)
                : 1;
        return (int) (2 * uneven * speed / slightest);
    }

    /**
     * Grows the cluster breadth first, up to so many constraints, but with all the joints of a direct
     * mechanism. Returns whether it stayed under that number.
     */
    private boolean gather(Contact first, int most, boolean bounces) {
        system.clear();
        touches.clear();
        holds.clear();
        long visit = active.beginSearch();
        first.visit = visit;
        add(first, bounces);
        List<RigidBody> bodies = active.queue.bodies();
        int joints = 0;
        for (int i = 0; i < bodies.size(); i++) {
            RigidBody body = bodies.get(i);
            boolean direct = body.mechanism != null && body.mechanism.direct;
            for (JointConstraint joint : body.joints) {
                if (joint.visit != visit && body.mechanism != null && (touches.size() + joints++ < most || direct)) {
                    joint.visit = visit;
                    add(joint, body.mechanism);
                }
            }
            for (int k = 0; k < body.contacts.size() && touches.size() < most - Math.min(joints, most / 2); k++) {
                Contact contact = body.contacts.get(k);
                if (contact.points > 0 && contact.visit != visit) {
                    contact.visit = visit;
                    add(contact, bounces);
                }
            }
        }
        crowded = touches.size() >= most - Math.min(joints, most / 2);
        return touches.size() + joints < most;
    }

    /** Adds the equalities, which keep their speeds, the limits that are reached, and what a motor has left to give. */
    private void add(JointConstraint joint, Mechanism mechanism) {
        if (!mechanism.direct) {
            joint.linearise();
        }
        for (JointRow own : joint.rows) {
            boolean reached = own.law == Law.LIMIT && (own.impulse > 0 || own.error + own.speed() * elapsed <= 0);
            if (reached || own.law == Law.EQUALITY || own.law == Law.MOTOR) {
                Row row = system.newRow(own.a, own.b).along(own.nx, own.ny, own.leverA, own.leverB);
                row.unit = own.unit;
                row.target = reached ? Math.min(0, own.speed()) : own.speed();
                row.compliance = own.isAngular() || own.law == Law.MOTOR ? 0 : mechanism.compliance(substep);
                if (own.law == Law.MOTOR) {
                    row.max = Math.max(0, joint.motorImpulse(substep) - own.impulse);
                    row.min = Math.min(0, -joint.motorImpulse(substep) - own.impulse);
                } else if (!reached) {
                    row.min = Double.NEGATIVE_INFINITY;
                }
                if (joint.canBreak()) {
                    holds.add(new Hold(joint, row));
                }
            }
        }
        active.queue.add(joint.base);
        active.queue.add(joint.body);
    }

    /** Adds those of a contact's points that take part. */
    private void add(Contact contact, boolean bounces) {
        double restitution = bounces ? contact.restitution : 0;
        boolean struck0 = touches(contact, 0) && isImpacting(contact, 0);
        boolean struck1 = contact.points > 1 && touches(contact, 1) && isImpacting(contact, 1);
        Row first = add(contact, 0, struck0, restitution);
        Row second = contact.points > 1 ? add(contact, 1, struck1, restitution) : null;
        Row either = first == null ? second : first;
        if (either != null) {
            Row friction = contact.frictionRow(either, first == null ? null : second, system);
            double bounce0 = struck0 && contact.impulse0 == 0 ? restitution : 0;
            double bounce1 = struck1 && contact.impulse1 == 0 ? restitution : 0;
            touches.add(new Touch(contact, first, second, friction, bounce0, bounce1, struck0 || struck1));
            active.queue.add(contact.a);
            active.queue.add(contact.b);
        }
    }

    private @Nullable Row add(Contact contact, int point, boolean struck, double restitution) {
        if (!(struck || contact.impulse(point) > 0 || (restitution == 0 && touches(contact, point)))) {
            return null;
        }
        Row row = contact.normalRow(point, system);
        row.target = !struck ? Math.min(0, contact.speed(point)) : restitution > 0 ? chordError(contact) : 0;
        return row;
    }

    private boolean touches(Contact contact, int point) {
        return contact.gap(point) + contact.speed(point) * elapsed <= Tolerances.TOUCHING * contact.size;
    }

    /**
     * By how much the substep's velocity exceeds the true one now, along the normal. It is that of the chord of a
     * parabola, and so true only at the middle; reflecting it would gain or lose energy.
     */
    private double chordError(Contact contact) {
        return contact.alongNormal(contact.b.acceleration.minus(contact.a.acceleration)) * (substep / 2 - elapsed);
    }

    private void solveCluster(double tolerance, boolean exactly, int size) {
        boolean bounces = false;
        for (Touch touch : touches) {
            bounces |= touch.bounce0 + touch.bounce1 > 0;
        }
        if (bounces) {
            touches.forEach(touch -> touch.friction.setCoefficient(0));
            solveRows(tolerance, exactly, size);
            for (Touch touch : touches) {
                expand(touch.first, touch.bounce0);
                expand(touch.second, touch.bounce1);
                touch.friction.setCoefficient(touch.contact.friction);
            }
        }
        solveRows(tolerance, exactly, size);
    }

    private void solveRows(double tolerance, boolean exactly, int size) {
        if (system.iterate(tolerance, FIRST_SWEEPS)) {
            return;
        }
        if (exactly && system.isAffordable(jointed ? Tolerances.STIFF_FACTOR_WORK : Tolerances.BLOW_FACTOR_WORK)) {
            system.solve(tolerance, crowded && jointed ? CROWDED_ROUNDS : RowSystem.MAX_ROUNDS);
        } else {
            system.iterate(
                    Math.sqrt(Tolerances.IMPACT_SOLVED) * tolerance / Tolerances.IMPACT_SOLVED,
                    (size - Tolerances.MIN_BLOW_CONTACTS) / 4);
        }
    }

    private static void expand(@Nullable Row row, double restitution) {
        if (row != null && restitution > 0) {
            row.pushTo(row.impulse * (1 + restitution));
            row.min = row.impulse;
            row.target = 0;
        }
    }

    /** Reports each pair that the blow passes through. The bodies are displaced to the time of the impact. */
    private void report() {
        holds.forEach(hold -> hold.joint.bear(hold.row));
        double least =
                touches.isEmpty() ? 0 : Tolerances.BLOW_EVENT * touches.get(0).impulse();
        events.beginBlow();
        for (Touch touch : touches) {
            double total = touch.impulse();
            if (total > (touch.struck ? 0 : least)) {
                Contact contact = touch.contact;
                if (!events.countIfEnough(contact)) {
                    var normal = new Vec(contact.nx, contact.ny);
                    Vec point = contact.b
                            .positionAt(contact.b.isDynamic() ? 0 : elapsed)
                            .plus(contact.offsetOnB(0), impulseOf(touch.first) / total)
                            .plus(contact.offsetOnB(1), impulseOf(touch.second) / total);
                    events.addBlow(
                            contact,
                            start + elapsed,
                            point,
                            normal.times(total).plus(normal.left(), touch.friction.impulse));
                }
            }
        }
    }

    private static double impulseOf(@Nullable Row row) {
        return row == null ? 0 : row.impulse;
    }
}
