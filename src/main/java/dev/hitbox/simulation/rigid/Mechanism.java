package dev.hitbox.simulation.rigid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Dynamic bodies that joints link, and what follows from them as a whole. It lasts until one of the joints ends. */
final class Mechanism {
    final List<RigidBody> bodies;

    /** In the request's order, {@linkplain ActiveSet#interleave interleaved}. */
    final List<JointConstraint> joints;

    final List<JointConstraint> breakable;

    /** Whether it is solved directly, and whether a motor drives it. */
    final boolean direct;

    final boolean driven;

    /** How many times the normal work its factorisation may take. */
    final double allowance;

    /** The most that it can span, and the force that would move all of it so far in a quarter of a tick. */
    final double length;

    final double strength;

    /**
     * The stretch of its joints per unit of force. That is 0 unless they close a loop: a loop may be taut, as a level
     * bridge is, and would then need an infinite tension to bear anything.
     */
    final double give;

    private final double relaxationTime;

    /** Its joints, unless it is solved directly. */
    private final SoftJoint[] soft;

    /** The last grouping that took it into a {@link MechanismSolver}. */
    long grouping;

    /** Finds the mechanisms of a world, and gives each body its own. */
    static void findAll(RigidWorld world, double tick) {
        Arrays.stream(world.bodies).forEach(body -> body.mechanism = null);
        var queue = new BodyQueue(world);
        for (RigidBody first : world.bodies) {
            if (first.mechanism == null && !first.joints.isEmpty()) {
                queue.clear();
                queue.add(first);
                var joints = new LinkedHashSet<JointConstraint>();
                for (int i = 0; i < queue.bodies().size(); i++) {
                    for (JointConstraint joint : queue.bodies().get(i).joints) {
                        queue.add(joint.other(queue.bodies().get(i)));
                        joints.add(joint);
                    }
                }
                var mechanism = new Mechanism(queue.bodies(), joints, world, tick / Tolerances.MIN_SUBSTEPS);
                mechanism.bodies.forEach(body -> body.mechanism = mechanism);
            }
        }
    }

    private Mechanism(List<RigidBody> found, Set<JointConstraint> links, RigidWorld world, double quarter) {
        bodies = List.copyOf(found);
        List<JointConstraint> sorted = links.stream()
                .sorted(Comparator.comparingInt(joint -> joint.index))
                .toList();
        joints = new ArrayList<>();
        ActiveSet.interleave(sorted, joints);
        breakable = sorted.stream().filter(JointConstraint::canBreak).toList();
        RowSystem rows = world.scratch;
        rows.clear();
        links.forEach(joint -> Arrays.stream(joint.rows).forEach(rows::add));
        double heaviest = world.masses.getMax();
        boolean plain = joints.stream()
                .flatMap(joint -> Arrays.stream(joint.rows))
                .noneMatch(row -> row.isAngular() || row.law == JointConstraint.Law.MOTOR);
        allowance = plain ? 1 : Tolerances.STIFF_FACTOR_WORK;
        direct = rows.isAffordable(allowance);
        soft = direct ? new SoftJoint[0] : joints.stream().map(SoftJoint::new).toArray(SoftJoint[]::new);
        double mass = 0;
        double span = 0;
        for (RigidBody body : bodies) {
            mass += 1 / body.inverseMass;
            span += body.radius;
        }
        boolean grounded = false;
        double motorStiffness = 0;
        for (JointConstraint joint : joints) {
            span += joint.span();
            grounded |= !joint.body.isDynamic() || !joint.base.isDynamic();
            motorStiffness = Math.max(motorStiffness, joint.drivingForce() / (Tolerances.JOINT_SLOP * joint.length));
        }
        length = span;
        relaxationTime = Tolerances.LOOP_RELAXATION * quarter;
        strength = Math.max(mass, heaviest) * length / (quarter * quarter);
        driven = motorStiffness > 0;
        boolean loop = joints.size() >= bodies.size() + (grounded ? 1 : 0);
        give = loop
                ? 1
                        / Math.max(
                                motorStiffness,
                                Tolerances.LOOP_STIFFNESS * Math.max(mass, heaviest) / (quarter * quarter))
                : 0;
    }

    /** Starts from the last tick's forces, as impulses of a substep of this length. */
    void prepare(double substep) {
        for (int i = 0; i < joints.size(); i++) {
            joints.get(i).prepare(substep);
            if (direct) {
                joints.get(i).linearise();
            } else {
                soft[i].load();
                soft[i].linearise();
            }
        }
    }

    void scaleImpulses(double factor) {
        Arrays.stream(soft).forEach(SoftJoint::unload);
        joints.forEach(joint -> joint.scaleImpulses(factor));
        Arrays.stream(soft).forEach(SoftJoint::load);
    }

    void warmStartSoftly() {
        for (SoftJoint joint : soft) {
            joint.warmStart();
        }
    }

    void solveSoftly(Softness softness, double substep, boolean relaxing) {
        for (SoftJoint joint : soft) {
            if (relaxing) {
                joint.linearise();
            }
            joint.solve(this, softness, substep, relaxing);
        }
    }

    /** Counts a substep's impulses toward breaking. */
    void bear() {
        for (int i = 0; !breakable.isEmpty() && i < soft.length; i++) {
            soft[i].unload();
        }
        for (JointConstraint joint : breakable) {
            joint.linearise();
            Arrays.stream(joint.rows).forEach(joint::bear);
        }
    }

    /** Keeps the forces for the next tick. */
    void store(double perSubstep) {
        for (int i = 0; i < joints.size(); i++) {
            if (!direct) {
                soft[i].unload();
            }
            joints.get(i).store(perSubstep);
        }
    }

    /** The fraction of its stretch that a joint undoes in a substep. A loop's joints are damped springs. */
    double recovery(double substep) {
        return give > 0 ? substep / (substep + relaxationTime) : 1;
    }

    /** The speed that a unit impulse in a joint leaves unopposed. */
    double compliance(double substep) {
        return give * recovery(substep) / (substep * substep);
    }
}
