package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.Joint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A joint as {@link Row rows}, equalities first. Each row watches one coordinate of the two bodies, under one law. A
 * {@link Mechanism} solves them directly, unless it is too large; then each is a {@link SoftJoint}.
 */
final class JointConstraint {
    /** What a row measures: the offset from the base's anchor to the body's in some direction, or their angle. */
    enum Coordinate {
        X,
        Y,
        ALONG_AXIS,
        ACROSS_AXIS,
        DISTANCE,
        ANGLE,
        /** Whole turns count as none. */
        WRAPPED_ANGLE
    }

    /** What a row demands of its error. */
    enum Law {
        /** It is 0. */
        EQUALITY,
        /** It is not negative. */
        LIMIT,
        /** It changes at the motor's speed, if the motor is strong enough. */
        MOTOR,
        /** It meets a force in proportion to it. */
        SPRING
    }

    /** A row whose error is {@code sign * (coordinate - origin)}; the origin of an angle is in degrees. */
    static final class JointRow extends Row {
        final Coordinate coordinate;
        final Law law;
        private final double sign;
        private final double origin;

        /** At the bodies' present poses, and where their velocities take them by the end of the substep. */
        double error;

        double errorAhead;

        /** The error that the substep should end with. */
        private double goal;

        /** What it bore at the end of the last tick. */
        private double force;

        private JointRow(RigidBody base, RigidBody body, Coordinate coordinate, Law law, double sign, double origin) {
            super(base, body);
            this.coordinate = coordinate;
            this.law = law;
            this.sign = sign;
            this.origin = origin;
        }

        boolean isAngular() {
            return coordinate == Coordinate.ANGLE || coordinate == Coordinate.WRAPPED_ANGLE;
        }

        /** By how much an equality is missed or a limit is passed; not positive if neither is. */
        double violation() {
            return law == Law.EQUALITY ? Math.abs(error) : law == Law.LIMIT ? -error : 0;
        }

        boolean holdsPosition() {
            return law == Law.EQUALITY || law == Law.LIMIT;
        }
    }

    final int index;
    final Joint.Anchors anchors;

    /** The joint's a and b. */
    final RigidBody body;

    final RigidBody base;
    final JointRow[] rows;

    /** What its tolerances are fractions of: the radius of the smaller body. */
    final double length;

    boolean broken;

    /** The last search that came by. */
    long visit;

    private final Vec onBody;
    private final Vec onBase;
    private final double armLength;
    private final double baseArmLength;
    private Vec axis = Vec.X;

    /** In radians or lengths a second. */
    private double motorSpeed;

    private double motorForce;

    /** The spring's angular frequency, its damping ratio, and the mass that it would swing at that frequency. */
    private double frequency;

    private double dampingRatio;
    private double springMass;

    /** The impulse that it has given the body in this tick, if it can break. */
    private Vec borne = Vec.ZERO;

    JointConstraint(int index, Joint joint, RigidBody body, RigidBody base) {
        this.index = index;
        this.body = body;
        this.base = base;
        anchors = joint.anchors();
        onBody = anchors.onA();
        onBase = anchors.onB();
        armLength = onBody.length();
        baseArmLength = onBase.length();
        length = base.isDynamic() ? Math.min(body.radius, base.radius) : body.radius;
        rows = joint.match(new RowBuilder()).toArray(JointRow[]::new);
    }

    /** States each type of joint as rows. Saved forces are matched to them by their order. */
    private final class RowBuilder implements Joint.Cases<List<JointRow>> {
        private final List<JointRow> built = new ArrayList<>();

        @Override
        public List<JointRow> revolute(Joint.Revolute hinge) {
            return hold(Coordinate.X, 0)
                    .hold(Coordinate.Y, 0)
                    .drive(Coordinate.ANGLE, hinge.motor())
                    .limit(Coordinate.ANGLE, hinge.limits());
        }

        @Override
        public List<JointRow> distance(Joint.Distance link) {
            if (link.length() != null && link.spring() == null) {
                hold(Coordinate.DISTANCE, link.length());
            } else if (link.length() != null) {
                spring(Coordinate.DISTANCE, link.length(), link.spring(), 0);
            }
            return limit(Coordinate.DISTANCE, new Joint.Limits(Double.NEGATIVE_INFINITY, link.maxLength()));
        }

        @Override
        public List<JointRow> prismatic(Joint.Prismatic slider) {
            axis = slider.axis();
            return hold(Coordinate.WRAPPED_ANGLE, slider.angleDegrees())
                    .hold(Coordinate.ACROSS_AXIS, 0)
                    .drive(Coordinate.ALONG_AXIS, slider.motor())
                    .limit(Coordinate.ALONG_AXIS, slider.limits());
        }

        @Override
        public List<JointRow> wheel(Joint.Wheel wheel) {
            axis = wheel.axis();
            return hold(Coordinate.ACROSS_AXIS, 0)
                    .spring(Coordinate.ALONG_AXIS, 0, wheel.spring(), onBase.cross(axis))
                    .drive(Coordinate.ANGLE, wheel.motor())
                    .limit(Coordinate.ALONG_AXIS, wheel.limits());
        }

        @Override
        public List<JointRow> weld(Joint.Weld weld) {
            return hold(Coordinate.WRAPPED_ANGLE, weld.angleDegrees())
                    .hold(Coordinate.X, 0)
                    .hold(Coordinate.Y, 0)
                    .built;
        }

        private RowBuilder hold(Coordinate coordinate, double at) {
            return add(coordinate, Law.EQUALITY, 1, at);
        }

        private RowBuilder drive(Coordinate coordinate, Joint.@Nullable Motor motor) {
            if (motor == null) {
                return this;
            }
            motorSpeed = motor.speed() * (coordinate == Coordinate.ANGLE ? RigidBody.RADIANS_PER_DEGREE : 1);
            motorForce = motor.maxForce();
            return add(coordinate, Law.MOTOR, 1, 0);
        }

        /** The stiffness does not depend on the pose, or the spring would not keep its energy. */
        private RowBuilder spring(
                Coordinate coordinate, double rest, Joint.@Nullable Spring spring, double leverOnBase) {
            if (spring == null) {
                return this;
            }
            frequency = 2 * Math.PI * spring.hertz();
            dampingRatio = spring.dampingRatio();
            springMass = 1 / (body.inverseMass + base.inverseMass + base.inverseInertia * leverOnBase * leverOnBase);
            return add(coordinate, Law.SPRING, 1, rest);
        }

        private List<JointRow> limit(Coordinate coordinate, Joint.Limits limits) {
            if (Double.isFinite(limits.lower())) {
                add(coordinate, Law.LIMIT, 1, limits.lower());
            }
            if (Double.isFinite(limits.upper())) {
                add(coordinate, Law.LIMIT, -1, limits.upper());
            }
            return built;
        }

        private RowBuilder add(Coordinate coordinate, Law law, double sign, double origin) {
            var row = new JointRow(base, body, coordinate, law, sign, origin);
            row.unit = row.isAngular() ? length : 1;
            built.add(row);
            return this;
        }
    }

    boolean holds() {
        return !broken && !body.removed && !base.removed && (body.isDynamic() || base.isDynamic());
    }

    RigidBody other(RigidBody end) {
        return end == body ? base : body;
    }

    /** The place of the first row that measures a coordinate; -1 if none does. */
    int rowOf(Coordinate coordinate) {
        return Arrays.stream(rows).map(row -> row.coordinate).toList().indexOf(coordinate);
    }

    /** How far the joint can reach between the centroids of its bodies, as far as its fields tell. */
    double span() {
        double span = armLength + (base.isDynamic() ? baseArmLength : 0);
        for (JointRow row : rows) {
            span += row.isAngular() ? 0 : Math.abs(row.origin);
        }
        return span;
    }

    /** The most that its motor exerts while it drives, as a force at the joint's length. */
    double drivingForce() {
        return Arrays.stream(rows)
                .filter(row -> row.law == Law.MOTOR && motorSpeed != 0)
                .mapToDouble(row -> motorForce / row.unit)
                .sum();
    }

    double motorImpulse(double substep) {
        return motorForce * substep;
    }

    /** Starts from the last tick's forces, as impulses of a substep of this length. */
    void prepare(double substep) {
        borne = Vec.ZERO;
        for (JointRow row : rows) {
            row.impulse = row.force * substep;
        }
    }

    /** Takes the rows' Jacobians and errors at the bodies' present poses. */
    void linearise() {
        measure(0, true);
    }

    /** Takes the errors that the rows will have after so long. */
    void lookAhead(double time) {
        measure(time, false);
    }

    /** Both bodies are pushed at the body's anchor, which keeps their angular momentum. */
    private void measure(double time, boolean linearise) {
        double bodyTurn = body.turn + body.spin * time;
        double baseTurn = base.turn + base.spin * time;
        Vec ofBody = body.axisAfter(bodyTurn);
        Vec ofBase = base.axisAfter(baseTurn);
        Vec arm = onBody.rotated(ofBody.x(), ofBody.y());
        Vec baseArm = onBase.rotated(ofBase.x(), ofBase.y());
        double apartX = body.x - base.x + (arm.x() - baseArm.x()) + (body.dx - base.dx + (body.vx - base.vx) * time);
        double apartY = body.y - base.y + (arm.y() - baseArm.y()) + (body.dy - base.dy + (body.vy - base.vy) * time);
        for (JointRow row : rows) {
            double x = 0;
            double y = 0;
            switch (row.coordinate) {
                case X -> x = 1;
                case Y -> y = 1;
                case ALONG_AXIS -> {
                    x = ofBase.x() * axis.x() - ofBase.y() * axis.y();
                    y = ofBase.y() * axis.x() + ofBase.x() * axis.y();
                }
                case ACROSS_AXIS -> {
                    x = -ofBase.y() * axis.x() - ofBase.x() * axis.y();
                    y = ofBase.x() * axis.x() - ofBase.y() * axis.y();
                }
                case DISTANCE -> {
                    double distance = Vec.length(apartX, apartY);
                    x = distance > 0 ? apartX / distance : 1;
                    y = distance > 0 ? apartY / distance : 0;
                }
                case ANGLE, WRAPPED_ANGLE -> {}
            }
            double sign = row.sign;
            double error = sign
                    * (row.isAngular() ? angleError(row, bodyTurn - baseTurn) : apartX * x + apartY * y - row.origin);
            if (!linearise) {
                row.errorAhead = error;
                continue;
            }
            row.error = error;
            if (row.isAngular()) {
                row.along(0, 0, sign, sign);
            } else {
                double onA = (baseArm.x() + apartX) * y - (baseArm.y() + apartY) * x;
                row.along(sign * x, sign * y, sign * onA, sign * (arm.x() * y - arm.y() * x));
            }
        }
    }

    private double angleError(JointRow row, double turned) {
        double degrees = body.degreesAfter(0) - base.degreesAfter(0) - row.origin;
        double wholeTurns = row.coordinate == Coordinate.WRAPPED_ANGLE ? 360 * Math.rint(degrees / 360) : 0;
        return (degrees - wholeTurns) * RigidBody.RADIANS_PER_DEGREE + turned;
    }

    void scaleImpulses(double factor) {
        for (JointRow row : rows) {
            row.impulse *= factor;
        }
    }

    /** Applies the last substep's impulses. */
    void warmStart() {
        for (JointRow row : rows) {
            row.apply(row.impulse);
        }
    }

    /**
     * Sets what the rows ask of a substep.
     *
     * @param relaxing whether the bodies have moved already. Then no error is undone, springs rest, and a limit that is
     *     not reached is left to the next substep.
     */
    void aim(Mechanism mechanism, double substep, boolean relaxing) {
        for (JointRow row : rows) {
            aim(row, mechanism, substep, relaxing);
        }
    }

    void aim(JointRow row, Mechanism mechanism, double substep, boolean relaxing) {
        double most = mechanism.strength * substep * (row.isAngular() ? mechanism.length : 1);
        switch (row.law) {
            case EQUALITY, LIMIT -> {
                boolean open = row.law == Law.LIMIT && row.error > 0;
                boolean kept = relaxing || Math.abs(row.error) > slop(row, mechanism);
                row.goal = open ? 0 : kept ? row.error : row.error * (1 - mechanism.recovery(substep));
                row.compliance = row.isAngular() ? 0 : mechanism.compliance(substep);
                row.target = (row.goal - row.error) / substep + (relaxing ? row.compliance * row.impulse : 0);
                row.max = open && relaxing && row.impulse == 0 ? 0 : Tolerances.MAX_JOINT * most;
                row.min = row.law == Law.LIMIT ? 0 : -row.max;
            }
            case MOTOR -> {
                row.target = speedWithinLimits(row, substep);
                row.max = Math.min(
                        motorForce * substep, (motorSpeed == 0 ? Tolerances.MAX_JOINT : Tolerances.MAX_MOTOR) * most);
                row.min = -row.max;
            }
            case SPRING -> aimSpring(row, substep, relaxing);
        }
    }

    /** The greatest error of a row that is undone by velocity. */
    double slop(JointRow row, Mechanism mechanism) {
        return row.isAngular()
                ? Tolerances.JOINT_SLOP
                : (mechanism.give > 0 ? Tolerances.LOOP_SLOP : Tolerances.JOINT_SLOP) * length;
    }

    /** A motor asks for no more than its own limits allow, so however strong it is, it cannot break through them. */
    private double speedWithinLimits(JointRow motor, double substep) {
        double speed = motorSpeed;
        for (JointRow row : rows) {
            if (row.law == Law.LIMIT && row.coordinate == motor.coordinate) {
                speed = row.sign * Math.max(row.sign * speed, -Math.max(0, row.error) / substep);
            }
        }
        return speed;
    }

    /** A spring that the substep resolves is integrated symplectically, and keeps its energy; a faster one implicitly. */
    private void aimSpring(JointRow row, double substep, boolean relaxing) {
        double stiffness = springMass * frequency * frequency * substep;
        double unresolved = stiffness * substep - Tolerances.MAX_PHASE * Tolerances.MAX_PHASE / row.response;
        double damping = 2 * dampingRatio * springMass * frequency * substep + 4 * Math.max(0, unresolved);
        boolean fixed = relaxing || damping * row.response < Tolerances.SYSTEM_PROXIMAL;
        row.compliance = fixed ? 0 : 1 / damping;
        row.target = -stiffness * row.error * row.compliance;
        row.max = relaxing ? row.impulse : fixed ? -stiffness * row.error : Double.POSITIVE_INFINITY;
        row.min = fixed ? row.max : Double.NEGATIVE_INFINITY;
    }

    /**
     * Takes a step of Newton's method: asks the rows for the speeds that would end the substep at their goals, though
     * the bodies move on straight lines and the anchors on arcs. Returns the greatest change, in the joint's lengths.
     */
    double aimAhead(double substep) {
        lookAhead(substep);
        double change = 0;
        for (JointRow row : rows) {
            if (row.holdsPosition() && !row.isAngular()) {
                double target = row.speed() + (row.goal - row.errorAhead) / substep;
                if (row.law == Law.EQUALITY || row.impulse > 0 || row.errorAhead < row.goal) {
                    change = Math.max(change, Math.abs(target - row.target));
                }
                row.target = target;
            }
        }
        return change * substep / length;
    }

    /**
     * The substeps a second that its quickest motion needs: the swing of its arms, their vibration under its tension,
     * or its spring, unless that is well damped or too quick even for the shortest substep.
     */
    double pace(double substep, double shortestSubstep) {
        double tension = 0;
        double swing = 0;
        double vibration = 0;
        double baseArm = base.radius == 0 ? 0 : baseArmLength;
        for (JointRow row : rows) {
            double force = row.isAngular() ? 0 : row.impulse / substep;
            tension += force * force;
            if (row.coordinate == Coordinate.DISTANCE && force != 0) {
                double distance = Math.max(length, row.sign * row.error + row.origin);
                swing = Vec.length(body.vx - base.vx, body.vy - base.vy) / distance;
                vibration = Math.max(vibration, Math.abs(force) * (body.inverseMass + base.inverseMass) / distance);
            } else if (row.coordinate == Coordinate.ACROSS_AXIS && base.radius > 0) {
                baseArm += Math.abs(row.leverA);
            }
            if (row.law == Law.MOTOR && row.isAngular() && armLength > 0) {
                swing = Math.min(Math.abs(motorSpeed), motorForce * row.response * substep);
            }
            // A spring is given twice the substeps that keep it stable, so that it also keeps time.
            if (row.law == Law.SPRING && dampingRatio < Tolerances.MAX_PHASE) {
                double squared = springMass * frequency * frequency * row.response;
                vibration = Math.max(
                        vibration, Math.sqrt(squared) * shortestSubstep <= Tolerances.MAX_PHASE ? 4 * squared : 0);
            }
        }
        swing = Math.max(
                swing, Math.max(armLength > 0 ? Math.abs(body.spin) : 0, baseArm > 0 ? Math.abs(base.spin) : 0));
        vibration = Math.max(
                vibration,
                Math.sqrt(tension) * Math.max(agility(body, armLength, baseArm), agility(base, baseArm, armLength)));
        return Math.max(swing / Tolerances.MAX_SWING, Math.sqrt(vibration) / Tolerances.MAX_PHASE);
    }

    /** The most angular acceleration that a unit force at its anchor gives one end, which drags the other along. */
    private double agility(RigidBody end, double arm, double otherArm) {
        RigidBody other = other(end);
        double dragged = rows[0].coordinate == Coordinate.WRAPPED_ANGLE
                ? 1 / other.inverseInertia
                : rows[0].coordinate == Coordinate.X
                        ? arm * arm / (end.inverseMass + other.inverseMass + other.inverseInertia * otherArm * otherArm)
                        : 0;
        return arm / (1 / end.inverseInertia + dragged);
    }

    /** Whether a motor is turning the joint, however slowly, rather than holding it or being stalled. */
    boolean isDriven() {
        for (JointRow row : rows) {
            if (row.law == Law.MOTOR && motorSpeed != 0) {
                return Math.abs(row.speed()) > Math.abs(motorSpeed) / 2;
            }
        }
        return false;
    }

    /** Whether it has no error to undo. */
    boolean isSnug() {
        linearise();
        return Arrays.stream(rows).allMatch(row -> row.violation() * row.unit <= Tolerances.JOINT_SLOP * length);
    }

    /** How far its body must move to close it. */
    double misfit() {
        linearise();
        double distance = 0;
        for (JointRow row : rows) {
            distance = Vec.length(distance, row.isAngular() ? 0 : Math.max(0, row.violation()));
        }
        return distance;
    }

    boolean canBreak() {
        return anchors.breakForce() < Double.POSITIVE_INFINITY;
    }

    /** Counts a row's impulse toward breaking. */
    void bear(Row row) {
        borne = borne.plus(new Vec(row.nx, row.ny), row.impulse);
    }

    /** The impulse that it has given the body in this tick. */
    Vec borne() {
        return borne;
    }

    /** Whether its mean force over a tick of this length breaks it. */
    boolean isOverloaded(double tick) {
        return canBreak() && borne.length() > anchors.breakForce() * tick;
    }

    /** The body's anchor, in the world. */
    Vec point() {
        Vec ofBody = body.axisAfter(body.turn);
        return body.positionAt(0).plus(onBody.rotated(ofBody.x(), ofBody.y()));
    }

    /** As {@link Contact#store}. */
    void store(double perSubstep) {
        if (!(body.isHeld() && base.isHeld() && bearsForce())) {
            for (JointRow row : rows) {
                row.force = row.impulse * perSubstep + 0.0;
            }
        }
    }

    boolean bearsForce() {
        return Arrays.stream(rows).anyMatch(row -> row.force != 0);
    }

    List<Double> forces() {
        return Arrays.stream(rows).map(row -> row.force).toList();
    }

    /** Takes the forces that an answer carried, unless the joint has other rows by now. */
    void restore(List<Double> carried) {
        for (int i = 0; i < rows.length && carried.size() == rows.length; i++) {
            rows[i].force = carried.get(i);
        }
    }
}
