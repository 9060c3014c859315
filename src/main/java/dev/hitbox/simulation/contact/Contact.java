package dev.hitbox.simulation.contact;

import dev.hitbox.simulation.world.Bodies;

/**
 * A non-penetration constraint: a limit on the speed at which body a closes on b along a normal.
 *
 * @param b another body, or {@link #STATIC}
 * @param nx with {@code ny}, the unit normal from a to b
 * @param maxClosing 0 or, for a speculative contact, the speed that just takes up the gap in one step
 */
public record Contact(int a, int b, double nx, double ny, double maxClosing) {
    /** Stands for a wall or an obstacle. */
    public static final int STATIC = -1;

    public boolean isStatic() {
        return b == STATIC;
    }

    public double closingSpeed(Bodies bodies) {
        return isStatic() ? bodies.vx[a] * nx + bodies.vy[a] * ny : bodies.closingSpeed(a, b, nx, ny);
    }

    void reduceClosingSpeed(Bodies bodies, double change) {
        if (isStatic()) {
            bodies.addVelocity(a, nx, ny, -change);
        } else {
            bodies.applyImpulse(a, b, nx, ny, change);
        }
    }
}
