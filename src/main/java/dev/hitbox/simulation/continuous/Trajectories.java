package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;

/**
 * Where the bodies are during a step. A body's stored position is that of its last change of course, and it
 * has moved in a straight line since, unless it waits. Times count from the step's start.
 */
final class Trajectories {
    /**
     * A body's impacts are counted in runs of this many. A run that is over within {@link #SHORTEST_RUN} shows a jam,
     * whose impacts may never end, and the body waits out the step.
     */
    private static final int RUN = 100;

    /** As a fraction of the step. With {@link #RUN}, it limits a body to about 10,000 impacts in a step. */
    private static final double SHORTEST_RUN = 0.01;

    /** In place of a count of impacts. */
    private static final int WAITING = Integer.MAX_VALUE;

    /** So many impacts in a step are taken for an inelastic collapse, unless the scene is elastic. */
    private static final int CHATTER = 12;

    private final Bodies bodies;
    private final double[] since;
    private final int[] impacts;
    private final double[] runStart;
    private final double dt;

    Trajectories(Bodies bodies, double dt) {
        this.dt = dt;
        runStart = new double[bodies.count];
        this.bodies = bodies;
        since = new double[bodies.count];
        impacts = new int[bodies.count];
    }

    void reset() {
        Arrays.fill(since, 0);
        Arrays.fill(impacts, 0);
    }

    /** Rises with every change of course, so it also tells whether an event still holds. */
    int impacts(int i) {
        return impacts[i];
    }

    boolean chatters(int i) {
        return impacts[i] >= CHATTER;
    }

    boolean waits(int i) {
        return impacts[i] == WAITING;
    }

    /** The time of the stored position. */
    double since(int i) {
        return since[i];
    }

    /** The velocity at which the body really moves: one that waits keeps its own for later. */
    Vec velocity(int i) {
        boolean waits = waits(i);
        return new Vec(waits ? 0 : bodies.vx[i], waits ? 0 : bodies.vy[i]);
    }

    /** The speed or up to √2 times it, without a square root. */
    double speedBound(int i) {
        return Math.abs(velocity(i).x()) + Math.abs(velocity(i).y());
    }

    Vec position(int i, double time) {
        return bodies.position(i).plus(velocity(i), time - since[i]);
    }

    /** Brings the stored position up to a time. */
    void advance(int i, double time) {
        bodies.setPosition(i, position(i, time));
        since[i] = time;
    }

    /** Brings a body up to an impact, before its velocity changes. Returns whether it was still moving freely. */
    boolean arrive(int i, double time) {
        if (waits(i)) {
            return false;
        }
        advance(i, time);
        impacts[i]++;
        if (impacts[i] % RUN == 1) {
            runStart[i] = time;
        } else if (impacts[i] % RUN == 0 && time - runStart[i] < SHORTEST_RUN * dt) {
            makeWait(i);
        }
        return true;
    }

    /** For a body that has just arrived. */
    void makeWait(int i) {
        impacts[i] = WAITING;
    }
}
