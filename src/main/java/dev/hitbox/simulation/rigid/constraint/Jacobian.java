package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.simulation.rigid.body.RigidBody;

/**
 * One row of a constraint between two bodies: a direction, and each body's lever arm across it. With no direction and
 * levers of 1 it constrains their angle.
 */
public record Jacobian(RigidBody a, RigidBody b, double nx, double ny, double leverA, double leverB) {
    /** How fast b moves from a along this row. */
    public double speed() {
        return (b.vx - a.vx) * nx + (b.vy - a.vy) * ny + b.spin * leverB - a.spin * leverA;
    }

    /** Pushes b along the row, and a against it. */
    public void apply(double impulse) {
        a.vx -= impulse * a.inverseMass * nx;
        a.vy -= impulse * a.inverseMass * ny;
        a.spin -= impulse * a.inverseInertia * leverA;
        b.vx += impulse * b.inverseMass * nx;
        b.vy += impulse * b.inverseMass * ny;
        b.spin += impulse * b.inverseInertia * leverB;
    }

    /** The speed along this row that a unit impulse along another row of the same bodies causes. */
    public double response(Jacobian other) {
        return (a.inverseMass + b.inverseMass) * (nx * other.nx + ny * other.ny)
                + a.inverseInertia * leverA * other.leverA
                + b.inverseInertia * leverB * other.leverB;
    }

    Jacobian minus(Jacobian other, double factor) {
        return new Jacobian(
                a,
                b,
                nx - factor * other.nx,
                ny - factor * other.ny,
                leverA - factor * other.leverA,
                leverB - factor * other.leverB);
    }
}
