package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.collision.ContactFinder;
import dev.hitbox.simulation.rigid.constraint.ContactConstraint;
import dev.hitbox.simulation.rigid.constraint.JointConstraint;
import dev.hitbox.simulation.rigid.impact.ImpulseProblem.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * What takes part in an impact at one instant: the impacting points, and the joints and resting contacts that support
 * their bodies. Elastic bodies that merely touch are left out. They are struck next, as in Newton's cradle.
 */
final class ImpactCluster {
    /** Beyond so many rows, the rest of a pile feels the impact through its ordinary contacts. */
    private static final int MAX_ROWS = 24;

    private final double time;
    private final double substep;
    private final ImpactThreshold threshold;
    private final ImpulseProblem problem = new ImpulseProblem();
    private final List<RigidBody> bodies = new ArrayList<>();
    private final List<ImpactingContact> impactingContacts = new ArrayList<>();

    private record ImpactingContact(ContactConstraint contact, List<Row> normals, List<Vec> offsets, Row friction) {}

    /** An empty cluster, so long after the start of the substep. */
    ImpactCluster(double time, double substep, ImpactThreshold threshold) {
        this.time = time;
        this.substep = substep;
        this.threshold = threshold;
    }

    /** The dynamic bodies, in the order in which they joined. */
    List<RigidBody> bodies() {
        return bodies;
    }

    boolean isFull() {
        return problem.size() >= MAX_ROWS;
    }

    void add(JointConstraint joint) {
        joint.forEachRigidRow(problem::addJoint);
        join(joint.base);
        join(joint.body);
    }

    /** Adds those of a contact's points that take part. */
    void add(ContactConstraint contact) {
        var normals = new ArrayList<Row>(2);
        var offsets = new ArrayList<Vec>(2);
        boolean struck = false;
        for (int point = 0; point < contact.points(); point++) {
            double gap = contact.gap(point) + contact.speed(point) * time;
            boolean touches = gap <= ContactFinder.TOUCHING * contact.size();
            boolean impactsNow = touches && threshold.isImpacting(contact, point);
            if (impactsNow || contact.isLoaded(point) || (touches && contact.restitution() == 0)) {
                double restitution = impactsNow ? contact.restitution() : 0;
                double target =
                        impactsNow ? (restitution > 0 ? chordError(contact) : 0) : Math.min(0, contact.speed(point));
                normals.add(problem.addNormal(contact.normalRow(point), target, restitution));
                offsets.add(contact.offsetOnB(point));
                struck |= impactsNow;
            }
        }
        if (!normals.isEmpty()) {
            Row friction = problem.addFriction(contact.frictionRow(), contact.friction(), normals);
            if (struck) {
                impactingContacts.add(new ImpactingContact(contact, normals, offsets, friction));
            }
            join(contact.a());
            join(contact.b());
        }
    }

    /**
     * A substep's velocity is that of the chord of a parabola, and so the true one only at its middle. This is by how
     * much it exceeds the true one now, along the normal. Reflecting the chord's would gain or lose energy.
     */
    private double chordError(ContactConstraint contact) {
        double acceleration = contact.alongNormal(contact.b().acceleration.minus(contact.a().acceleration));
        return acceleration * (substep / 2 - time);
    }

    private void join(RigidBody body) {
        if (body.isDynamic() && !bodies.contains(body)) {
            bodies.add(body);
        }
    }

    /**
     * Changes the velocities, and adds the collisions to a list. The substep will move each body at its new velocity
     * from the start, so the body is shifted by the difference that the old one makes until now.
     *
     * @param substepStart since the start of the tick
     * @return the work done
     */
    int resolve(double substepStart, List<Impact> impacts) {
        for (RigidBody body : bodies) {
            body.advance(time);
            if (body.bend == null) {
                body.bend = new Vec(body.dx, body.dy);
                body.bendTime = substepStart + time;
            }
        }
        int work = problem.solve();
        bodies.forEach(body -> body.advance(-time));
        int first = impacts.size();
        impactingContacts.forEach(impacting -> report(impacting, substepStart, impacts.subList(first, impacts.size())));
        return work;
    }

    private void report(ImpactingContact impacting, double substepStart, List<Impact> ofCluster) {
        double total = 0;
        Vec moment = Vec.ZERO;
        for (int i = 0; i < impacting.normals.size(); i++) {
            total += impacting.normals.get(i).impulse;
            moment = moment.plus(impacting.offsets.get(i), impacting.normals.get(i).impulse);
        }
        if (total > 0) {
            RigidBody b = impacting.contact.b();
            Vec normal = impacting.contact.normal();
            Vec point = new Vec(b.x + b.dx + b.vx * time, b.y + b.dy + b.vy * time).plus(moment, 1 / total);
            Vec impulse = normal.times(total).plus(normal.left(), impacting.friction.impulse);
            merge(
                    new Impact(substepStart + time, b.index, impacting.contact.ownerA(), point, normal, impulse),
                    ofCluster);
        }
    }

    private static void merge(Impact impact, List<Impact> known) {
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).body() == impact.body() && known.get(i).other().equals(impact.other())) {
                known.set(i, known.get(i).plus(impact));
                return;
            }
        }
        known.add(impact);
    }
}
