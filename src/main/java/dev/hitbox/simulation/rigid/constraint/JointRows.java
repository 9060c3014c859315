package dev.hitbox.simulation.rigid.constraint;

import static dev.hitbox.simulation.rigid.body.RigidBody.RADIANS_PER_DEGREE;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.constraint.JointRow.Stop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** States each type of joint as rows, equalities first. A joint always has the same rows, in the same order. */
final class JointRows {
    private final RigidBody body;
    private final RigidBody base;
    private final Vec onBody;
    private final Vec onBase;

    /** From the base's anchor to the body's. */
    private final Vec apart;

    private final List<JointRow> rows = new ArrayList<>(5);

    private JointRows(Joint.Anchors anchors, RigidBody body, RigidBody base) {
        this.body = body;
        this.base = base;
        onBody = body.turned(anchors.onA());
        onBase = base.turned(anchors.onB());
        apart = new Vec(body.x - base.x, body.y - base.y)
                .plus(onBody.minus(onBase))
                .plus(new Vec(body.dx - base.dx, body.dy - base.dy));
    }

    /** The rows of a joint whose a is {@code body}, and whose b is {@code base}. */
    static List<JointRow> of(Joint joint, RigidBody body, RigidBody base) {
        var builder = new JointRows(joint.anchors(), body, base);
        if (joint instanceof Joint.Revolute hinge) {
            builder.revolute(hinge);
        } else if (joint instanceof Joint.Distance link) {
            builder.distance(link);
        } else if (joint instanceof Joint.Prismatic slider) {
            builder.prismatic(slider);
        } else if (joint instanceof Joint.Weld weld) {
            builder.lockAngle(weld.angleDegrees());
            builder.pin();
        }
        return builder.rows;
    }

    private void revolute(Joint.Revolute hinge) {
        pin();
        freedom(angular(), degrees(), hinge.limits(), hinge.motor(), RADIANS_PER_DEGREE);
    }

    private void distance(Joint.Distance link) {
        Jacobian row = linear(apart.unit());
        if (link.length() != null) {
            JointRow.Law law = link.spring() == null ? Stop.EQUALITY : new JointRow.Elastic(link.spring());
            rows.add(new JointRow(law, row, apart.length() - link.length()));
        }
        freedom(row, apart.length(), new Joint.Limits(Double.NEGATIVE_INFINITY, link.maxLength()), null, 1);
    }

    private void prismatic(Joint.Prismatic slider) {
        Vec axis = base.turned(slider.axis());
        lockAngle(slider.angleDegrees());
        hold(axis.left());
        freedom(linear(axis), apart.dot(axis), slider.limits(), slider.motor(), 1);
    }

    private void pin() {
        hold(Vec.X);
        hold(Vec.X.left());
    }

    private void hold(Vec direction) {
        rows.add(new JointRow(Stop.EQUALITY, linear(direction), apart.dot(direction)));
    }

    /** Whole turns between the bodies are no error. */
    private void lockAngle(double wanted) {
        double error = degrees() - wanted;
        rows.add(new JointRow(Stop.EQUALITY, angular(), (error - 360 * Math.rint(error / 360)) * RADIANS_PER_DEGREE));
    }

    /** The motor and the limits of a free coordinate, which is stated in so many of the row's units. */
    private void freedom(Jacobian row, double at, Joint.Limits limits, Joint.@Nullable Motor motor, double unit) {
        if (motor != null) {
            rows.add(new JointRow(new JointRow.Drive(motor.speed() * unit, motor.maxForce()), row, 0));
        }
        if (Double.isFinite(limits.lower())) {
            rows.add(new JointRow(Stop.LIMIT, row, (at - limits.lower()) * unit));
        }
        if (Double.isFinite(limits.upper())) {
            rows.add(new JointRow(Stop.LIMIT, row.minus(row, 2), (limits.upper() - at) * unit));
        }
    }

    private double degrees() {
        return body.angleDegrees() - base.angleDegrees() + (body.turn - base.turn) / RADIANS_PER_DEGREE;
    }

    private Jacobian angular() {
        return new Jacobian(base, body, 0, 0, 1, 1);
    }

    /** Both bodies are pushed at the body's anchor, which keeps the angular momentum. */
    private Jacobian linear(Vec direction) {
        return new Jacobian(
                base, body, direction.x(), direction.y(), onBase.plus(apart).cross(direction), onBody.cross(direction));
    }
}
