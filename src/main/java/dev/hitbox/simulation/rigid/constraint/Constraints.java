package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** All the joints and contacts of a run. Joints are solved first, so that contacts prevail where the two conflict. */
public final class Constraints {
    private static final int BYTES_PER_JOINT = 1536;
    private static final int WORK_PER_JOINT = 128;

    public final Contacts contacts;

    /** In the request's order. */
    public final List<JointConstraint> allJoints = new ArrayList<>();

    /** Those that act in this tick. */
    public final List<JointConstraint> joints = new ArrayList<>();

    private final RigidWorld world;

    public Constraints(RigidWorld world) {
        this.world = world;
        contacts = new Contacts(world);
        for (Joint joint : world.request.joints()) {
            world.budget.reserve(BYTES_PER_JOINT);
            Joint.Anchors ends = joint.anchors();
            RigidBody base = ends.b() == Joint.Anchors.WORLD ? world.ground : world.bodies[ends.b()];
            allJoints.add(new JointConstraint(joint, world.bodies[ends.a()], base));
        }
        joints.addAll(allJoints);
    }

    /** Begins a tick whose contacts have been found, and whose substeps have this length. */
    public void prepare(double substep) {
        contacts.prepare(substep);
        joints.removeIf(joint -> !joint.isActive());
        joints.forEach(joint -> joint.prepare(substep));
    }

    public void warmStart() {
        joints.forEach(JointConstraint::warmStart);
        contacts.warmStart();
    }

    /** Finds the velocities by which the bodies move, errors of position included. */
    public void solve() {
        world.budget.spend((long) WORK_PER_JOINT * joints.size());
        joints.forEach(joint -> joint.solve(true));
        contacts.solve(true);
    }

    /** After the bodies have moved, takes out the velocity that correcting errors added, which would be energy. */
    public void relax() {
        for (JointConstraint joint : joints) {
            joint.linearize();
            joint.solve(false);
        }
        contacts.solve(false);
    }

    /** As {@link Contacts#store}. */
    public boolean store(Predicate<RigidBody> balanced) {
        boolean changed = contacts.store(balanced);
        for (JointConstraint joint : joints) {
            changed |= joint.store(balanced.test(joint.body) && balanced.test(joint.base));
        }
        return changed;
    }
}
