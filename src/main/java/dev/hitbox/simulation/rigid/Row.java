package dev.hitbox.simulation.rigid;

import org.jspecify.annotations.Nullable;

/**
 * One scalar constraint between two bodies. Its Jacobian is a direction, and each body's lever arm across that; with no
 * direction and levers of 1 it constrains their angle. It asks that {@code speed() + compliance * impulse} be {@code
 * target}, as far as an impulse between {@code min} and {@code max} can make it so.
 */
sealed class Row permits JointConstraint.JointRow {
    RigidBody a;
    RigidBody b;
    double nx;
    double ny;
    double leverA;
    double leverB;

    /** What it has given so far. */
    double impulse;

    /** The speed along it that a unit impulse causes; 0 if it can move nothing. */
    double response;

    double target;
    double compliance;
    double min;
    double max;

    /** The length that makes its speed comparable with the others': 1 unless it is angular. */
    double unit = 1;

    /** For friction: the rows whose impulses, times the coefficient, bound its own. */
    private @Nullable Row first;

    private @Nullable Row second;
    private double coefficient;

    Row(RigidBody a, RigidBody b) {
        this.a = a;
        this.b = b;
    }

    /** Becomes a row between these bodies that only pushes, and has not yet. */
    Row reset(RigidBody from, RigidBody to) {
        a = from;
        b = to;
        impulse = target = compliance = min = 0;
        max = Double.POSITIVE_INFINITY;
        unit = 1;
        first = null;
        return this;
    }

    /** Sets the Jacobian. */
    Row along(double x, double y, double ofA, double ofB) {
        nx = x;
        ny = y;
        leverA = ofA;
        leverB = ofB;
        response = (a.inverseMass + b.inverseMass) * (x * x + y * y)
                + a.inverseInertia * ofA * ofA
                + b.inverseInertia * ofB * ofB;
        return this;
    }

    /** Makes it a row of friction. */
    Row boundBy(double factor, Row normal, @Nullable Row otherNormal) {
        coefficient = factor;
        first = normal;
        second = otherNormal;
        return this;
    }

    void setCoefficient(double factor) {
        coefficient = factor;
    }

    /** How fast b moves from a along it. */
    double speed() {
        return (b.vx - a.vx) * nx + (b.vy - a.vy) * ny + b.spin * leverB - a.spin * leverA;
    }

    /** By how much its speed falls short. */
    double residual() {
        return target - speed() - compliance * impulse;
    }

    /** Pushes b along it, and a against it, without counting that. */
    void apply(double amount) {
        a.push(-amount * nx, -amount * ny, -amount * leverA);
        b.push(amount * nx, amount * ny, amount * leverB);
    }

    /** Changes the impulse to this, or to the bound that is nearest, and returns the size of the change in speed. */
    double pushTo(double wanted) {
        double bounded = wanted < min ? min : wanted > max ? max : wanted;
        double change = bounded - impulse;
        if (change != 0) {
            apply(change);
            impulse = bounded;
        }
        return Math.abs(change) * response * unit;
    }

    /** Takes a step of projected Gauss-Seidel, and returns the size of the change in speed. */
    double solve() {
        if (first != null) {
            max = coefficient * (first.impulse + (second == null ? 0 : second.impulse));
            min = -max;
        }
        return response > 0 ? pushTo(impulse + residual() / (response + compliance)) : 0;
    }

    /** The speed along it that a unit impulse along another row causes, through the bodies that they share. */
    double coupling(Row other) {
        double sum = 0;
        double cosine = nx * other.nx + ny * other.ny;
        if (a == other.a || a == other.b) {
            double through =
                    a.inverseMass * cosine + a.inverseInertia * leverA * (a == other.a ? other.leverA : other.leverB);
            sum += a == other.a ? through : -through;
        }
        if (b == other.b || b == other.a) {
            double through =
                    b.inverseMass * cosine + b.inverseInertia * leverB * (b == other.b ? other.leverB : other.leverA);
            sum += b == other.b ? through : -through;
        }
        return sum;
    }
}
