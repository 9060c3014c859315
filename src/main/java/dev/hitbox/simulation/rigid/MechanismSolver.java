package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.rigid.JointConstraint.JointRow;
import dev.hitbox.simulation.rigid.JointConstraint.Law;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves one or more mechanisms directly, with the contacts round them, or contacts alone under a crushing load, so
 * that joints hold whatever the masses, levers and motors. It integrates by RATTLE (Andersen, 1983), which is
 * symplectic and so neither gains nor bleeds energy: Newton's method finds the velocities that end the substep with the
 * joints closed, and after the move they are projected on the joints' new directions. Greater errors of position are
 * undone by moving the bodies, at no velocity.
 */
final class MechanismSolver {
    private static final int MAX_NEWTON_STEPS = 12;
    private static final int MAX_HALVINGS = 8;

    private final RowSystem system;
    private final List<RigidBody> bodies = new ArrayList<>();
    private final List<Member> links = new ArrayList<>();
    private final List<Touch> touches = new ArrayList<>();
    private double substep;
    private double tolerance;
    private double strength;

    /** The bodies' velocities and the rows' impulses, to go back to. */
    private double[] saved = {};

    private record Member(JointConstraint joint, Mechanism mechanism) {}

    /** A contact with its rows in the system. */
    private record Touch(
            Contact contact,
            Row first,
            @Nullable Row second,
            Row friction,
            @Nullable Row rolling) {
        /** Turns friction and rolling resistance on or off. */
        void rub(boolean on) {
            friction.setCoefficient(on ? contact.friction : 0);
            if (rolling != null) {
                rolling.setCoefficient(on ? contact.rolling : 0);
            }
        }
    }

    MechanismSolver(RigidWorld world) {
        system = new RowSystem(world);
    }

    /**
     * Takes the mechanism of a body, which no solver has in this grouping. So long as that stays cheap, it also takes
     * the contacts that lead on from the body, and the mechanisms that those lead to.
     *
     * @param pressed whether a motor or a load would drive it through soft contacts. If not, it takes none in a crowd.
     */
    void take(RigidBody first, boolean pressed, long grouping, double length, ActiveSet active) {
        substep = length;
        boolean whole = gather(first, pressed, Tolerances.MECHANISM_CONTACTS, grouping, active);
        double allowance = first.mechanism == null ? 1 : first.mechanism.allowance;
        if (!touches.isEmpty() && !((whole || pressed) && system.isAffordable(allowance))) {
            gather(first, pressed, 0, grouping, active);
        }
        tolerance = Double.POSITIVE_INFINITY;
        strength = 0;
        for (Member link : links) {
            link.mechanism.grouping = grouping;
            tolerance = Math.min(tolerance, Tolerances.SOLVED * link.joint.length / substep);
            strength = Math.max(strength, link.mechanism.strength);
        }
        for (Touch touch : touches) {
            touch.contact.direct = true;
            tolerance = Math.min(tolerance, Tolerances.SOLVED * touch.contact.size / substep);
        }
        for (int i = 0; links.isEmpty() && i < bodies.size(); i++) {
            strength = Math.max(strength, bodies.get(i).radius / bodies.get(i).inverseMass / (substep * substep));
        }
    }

    /** Gives its contacts back to the soft solver. */
    void release() {
        touches.forEach(touch -> touch.contact.direct = false);
    }

    /** Searches breadth first, and returns whether it left no contact out. */
    private boolean gather(RigidBody first, boolean pressed, int maxContacts, long grouping, ActiveSet active) {
        system.clear();
        links.clear();
        touches.clear();
        long visit = active.beginSearch();
        BodyQueue queue = active.queue;
        queue.add(first);
        boolean whole = true;
        for (int i = 0; i < queue.bodies().size(); i++) {
            RigidBody body = queue.bodies().get(i);
            Mechanism mechanism = body.mechanism;
            for (JointConstraint joint : body.joints) {
                if (joint.visit != visit && mechanism != null && mechanism.direct && mechanism.grouping != grouping) {
                    joint.visit = visit;
                    links.add(new Member(joint, mechanism));
                    for (Row row : joint.rows) {
                        system.add(row);
                    }
                    queue.add(joint.other(body));
                }
            }
            for (int k = 0; k < body.contacts.size() && whole; k++) {
                Contact contact = body.contacts.get(k);
                if (contact.points > 0 && !contact.direct && contact.visit != visit) {
                    contact.visit = visit;
                    Mechanism beyond = contact.other(body).mechanism;
                    whole &= touches.size() < maxContacts && (pressed || beyond == null || beyond.grouping != grouping);
                    if (whole) {
                        add(contact);
                        queue.add(contact.other(body));
                    }
                }
            }
        }
        bodies.clear();
        bodies.addAll(queue.bodies());
        return whole;
    }

    private void add(Contact contact) {
        Row first = contact.normalRow(0, system);
        Row second = contact.points > 1 ? contact.normalRow(1, system) : null;
        Row friction = contact.frictionRow(first, second, system);
        Row rolling = null;
        if (contact.rolling > 0) {
            rolling = system.newRow(contact.a, contact.b).along(0, 0, 1, 1).boundBy(contact.rolling, first, second);
            rolling.unit = contact.size;
        }
        touches.add(new Touch(contact, first, second, friction, rolling));
    }

    /** Applies the joints' last impulses. Those of the contacts are applied with all others. */
    void warmStart() {
        for (Member link : links) {
            link.joint.scaleImpulses(Tolerances.CARRIED_IMPULSE);
            link.joint.warmStart();
        }
        touches.forEach(touch -> touch.contact.scaleImpulses(Tolerances.CARRIED_IMPULSE));
    }

    /** Solves the joints and the contacts that bear a load, so that impacts are found from true velocities. */
    void support() {
        aim(false, true);
        system.solve(tolerance);
        keepImpulses();
    }

    /** Finds the velocities by which the bodies move. */
    void solve() {
        aim(false, false);
        system.solve(tolerance);
        double energy = energy();
        save();
        if (!(followArcs() && energy() <= Tolerances.MAX_ARC_ENERGY * energy)) {
            // The linear solution adds no energy, and what it leaves is an error of position.
            restore();
        }
        keepImpulses();
    }

    /** Newton's method, with the Jacobians of the substep's start. Returns false if it diverges. */
    private boolean followArcs() {
        double last = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
            double change = 0;
            for (Member link : links) {
                change = Math.max(change, link.joint.aimAhead(substep));
            }
            if (change <= Tolerances.NEWTON_SOLVED || !(change < last)) {
                return change <= Tolerances.NEWTON_SOLVED;
            }
            system.solve(Math.max(tolerance, change * tolerance / Tolerances.SOLVED / 100));
            last = change;
        }
        return true;
    }

    private double energy() {
        double energy = 0;
        for (RigidBody body : bodies) {
            energy += body.energy(body.vx, body.vy, body.spin);
        }
        return energy;
    }

    /** After the bodies have moved, undoes errors of position, and takes out the velocity that would open joints. */
    void relax() {
        linearise();
        double error = squaredError();
        if (error > 0) {
            correctPositions(error);
        }
        aim(true, false);
        system.solve(tolerance);
        keepImpulses();
    }

    private void linearise() {
        links.forEach(link -> link.joint.linearise());
        system.invalidate();
    }

    private void aim(boolean relaxing, boolean loadedOnly) {
        links.forEach(link -> link.joint.aim(link.mechanism, substep, relaxing));
        for (Touch touch : touches) {
            aim(touch.first, touch.contact, 0, relaxing, loadedOnly);
            if (touch.second != null) {
                aim(touch.second, touch.contact, 1, relaxing, loadedOnly);
            }
            touch.friction.impulse = touch.contact.frictionImpulse;
            if (touch.rolling != null) {
                touch.rolling.impulse = touch.contact.rollingImpulse;
            }
        }
    }

    private void aim(Row row, Contact contact, int point, boolean relaxing, boolean loadedOnly) {
        double gap = Math.max(0, contact.gap(point));
        row.impulse = contact.impulse(point);
        row.target = -gap / substep;
        boolean idle = row.impulse == 0 && (loadedOnly || (relaxing && gap > 0));
        row.max = idle ? 0 : Tolerances.MAX_CONTACT * strength * substep;
    }

    private void keepImpulses() {
        for (Touch touch : touches) {
            touch.contact.impulse0 = touch.first.impulse;
            touch.contact.impulse1 = touch.second == null ? 0 : touch.second.impulse;
            touch.contact.frictionImpulse = touch.friction.impulse;
            touch.contact.rollingImpulse = touch.rolling == null ? 0 : touch.rolling.impulse;
        }
    }

    /** The sum of the squares of the errors beyond their slop. */
    private double squaredError() {
        double sum = 0;
        for (Member link : links) {
            for (JointRow row : link.joint.rows) {
                double excess = excess(link, row) * row.unit;
                sum += excess * excess;
            }
        }
        for (Touch touch : touches) {
            for (int point = 0; point < touch.contact.points; point++) {
                double excess = excess(touch.contact, point);
                sum += excess * excess;
            }
        }
        return sum;
    }

    private static double excess(Member link, JointRow row) {
        return Math.max(0, row.violation() - link.joint.slop(row, link.mechanism));
    }

    private static double excess(Contact contact, int point) {
        return Math.max(0, -contact.gap(point) - Tolerances.CONTACT_SLOP * contact.size);
    }

    /** Solves for a displacement as if it were a velocity from rest, and takes as much of it as lessens the error. */
    private void correctPositions(double error) {
        save();
        bodies.forEach(RigidBody::stop);
        aimAtPositions();
        system.solve(tolerance / Tolerances.SOLVED * Tolerances.NEWTON_SOLVED);
        searchLine(error);
        touches.forEach(touch -> touch.rub(true));
        restore();
    }

    private void save() {
        List<Row> rows = system.rows();
        if (saved.length < 3 * bodies.size() + rows.size()) {
            saved = new double[3 * bodies.size() + rows.size()];
        }
        int k = 0;
        for (RigidBody body : bodies) {
            saved[k++] = body.vx;
            saved[k++] = body.vy;
            saved[k++] = body.spin;
        }
        for (Row row : rows) {
            saved[k++] = row.impulse;
        }
    }

    private void restore() {
        int k = 0;
        for (RigidBody body : bodies) {
            body.vx = saved[k++];
            body.vy = saved[k++];
            body.spin = saved[k++];
        }
        for (Row row : system.rows()) {
            row.impulse = saved[k++];
        }
    }

    /** A row's present speed is that of a kinematic body, and so no part of the displacement. */
    private void aimAtPositions() {
        system.rows().forEach(row -> row.impulse = 0);
        for (Member link : links) {
            for (JointRow row : link.joint.rows) {
                double fraction =
                        row.law == Law.LIMIT && row.error > 0 ? 1 : excess(link, row) > 0 ? Tolerances.CORRECTION : 0;
                row.target = row.speed() - fraction * row.error / substep;
                row.max = row.holdsPosition() ? Double.POSITIVE_INFINITY : 0;
                row.min = row.law == Law.EQUALITY ? Double.NEGATIVE_INFINITY : 0;
            }
        }
        for (Touch touch : touches) {
            touch.rub(false);
            for (int point = 0; point < touch.contact.points; point++) {
                Row row = point == 0 || touch.second == null ? touch.first : touch.second;
                double gap = touch.contact.gap(point);
                double push = excess(touch.contact, point) > 0 ? -Tolerances.CORRECTION * gap / substep : 0;
                row.target = row.speed()
                        + (gap > 0 ? -gap / substep : Math.min(push, Tolerances.MAX_PUSH_RATE * touch.contact.size));
                row.max = Tolerances.MAX_CONTACT * strength * substep;
            }
        }
        system.invalidate();
    }

    /** Backtracks, so that joints which cannot all be closed come to a stand rather than shake. */
    private void searchLine(double error) {
        double time = substep;
        for (RigidBody body : bodies) {
            time = Math.min(time, Tolerances.MAX_TURN / Math.abs(body.spin));
        }
        double taken = 0;
        for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++, time /= 2) {
            double wanted = halvings < MAX_HALVINGS ? time : 0;
            for (RigidBody body : bodies) {
                body.advance(wanted - taken);
            }
            taken = wanted;
            linearise();
            if (squaredError() < error) {
                return;
            }
        }
    }
}
