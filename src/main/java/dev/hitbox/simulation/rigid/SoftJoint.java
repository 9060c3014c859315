package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.JointConstraint.Coordinate;
import dev.hitbox.simulation.rigid.JointConstraint.JointRow;
import dev.hitbox.simulation.rigid.JointConstraint.Law;
import java.util.Arrays;

/**
 * A joint as a soft constraint, in a mesh that is too wide to factorise. The <em>pin</em> of a hinge or a weld, which
 * keeps its anchors together, is solved as a block and from this object alone, since a mesh has thousands of them. Any
 * other rows are solved one by one.
 */
final class SoftJoint {
    private static final JointRow[] NONE = {};

    private final JointConstraint joint;
    private final RigidBody a;
    private final RigidBody b;

    /** The place of the pin's two rows among the joint's, or -1; and the rows that are not the pin's. */
    private final int pin;

    private final JointRow[] others;

    /** The anchors, in the bodies' frames. */
    private final double localAx;

    private final double localAy;
    private final double localBx;
    private final double localBy;

    /** The offsets of b's anchor from a's centroid, from b's, and from a's anchor. */
    private double armAx;

    private double armAy;
    private double armBx;
    private double armBy;
    private double errorX;
    private double errorY;

    private double impulseX;
    private double impulseY;

    SoftJoint(JointConstraint joint) {
        this.joint = joint;
        a = joint.base;
        b = joint.body;
        localAx = joint.anchors.onB().x();
        localAy = joint.anchors.onB().y();
        localBx = joint.anchors.onA().x();
        localBy = joint.anchors.onA().y();
        pin = joint.rowOf(Coordinate.X);
        others = pin >= 0 && joint.rows.length == 2
                ? NONE
                : Arrays.stream(joint.rows)
                        .filter(row -> row.coordinate != Coordinate.X && row.coordinate != Coordinate.Y)
                        .toArray(JointRow[]::new);
    }

    /** Takes the pin's impulses from the joint's rows. */
    void load() {
        if (pin >= 0) {
            impulseX = joint.rows[pin].impulse;
            impulseY = joint.rows[pin + 1].impulse;
        }
    }

    /** Gives them back. */
    void unload() {
        if (pin >= 0) {
            joint.rows[pin].impulse = impulseX;
            joint.rows[pin + 1].impulse = impulseY;
        }
    }

    /** As {@link JointConstraint#linearise}. */
    void linearise() {
        Vec ofA = a.axisAfter(a.turn);
        Vec ofB = b.axisAfter(b.turn);
        armBx = ofB.x() * localBx - ofB.y() * localBy;
        armBy = ofB.y() * localBx + ofB.x() * localBy;
        armAx = b.x - a.x + armBx + (b.dx - a.dx);
        armAy = b.y - a.y + armBy + (b.dy - a.dy);
        errorX = armAx - (ofA.x() * localAx - ofA.y() * localAy);
        errorY = armAy - (ofA.y() * localAx + ofA.x() * localAy);
        if (others.length > 0) {
            joint.linearise();
        }
    }

    void warmStart() {
        for (JointRow row : others) {
            row.apply(row.impulse);
        }
        apply(impulseX, impulseY);
    }

    /** Takes one iteration. Equalities come last, so that they prevail. */
    void solve(Mechanism mechanism, Softness softness, double substep, boolean relaxing) {
        for (int i = others.length - 1; i >= 0; i--) {
            JointRow row = others[i];
            joint.aim(row, mechanism, substep, relaxing);
            if (row.law == Law.EQUALITY || (row.law == Law.LIMIT && row.error <= 0)) {
                row.target = -softness.biasRate() * row.error;
                row.compliance = softness.compliance() * row.response;
            }
            row.solve();
        }
        if (pin >= 0) {
            solvePin(softness);
        }
    }

    private void solvePin(Softness softness) {
        double inverseMass = a.inverseMass + b.inverseMass;
        double kxx = inverseMass + a.inverseInertia * armAy * armAy + b.inverseInertia * armBy * armBy;
        double kyy = inverseMass + a.inverseInertia * armAx * armAx + b.inverseInertia * armBx * armBx;
        double kxy = -a.inverseInertia * armAx * armAy - b.inverseInertia * armBx * armBy;
        double needX = a.vx - b.vx + b.spin * armBy - a.spin * armAy - softness.biasRate() * errorX;
        double needY = a.vy - b.vy - b.spin * armBx + a.spin * armAx - softness.biasRate() * errorY;
        double kept = 1 / (1 + softness.compliance());
        double scale = kept / (kxx * kyy - kxy * kxy);
        double moreX = scale * (kyy * needX - kxy * needY) - (1 - kept) * impulseX;
        double moreY = scale * (kxx * needY - kxy * needX) - (1 - kept) * impulseY;
        impulseX += moreX;
        impulseY += moreY;
        apply(moreX, moreY);
    }

    private void apply(double x, double y) {
        a.push(-x, -y, armAy * x - armAx * y);
        b.push(x, y, armBx * y - armBy * x);
    }
}
