package dev.hitbox.simulation.world;

import dev.hitbox.geometry.Vec;

/**
 * Visits the candidate pairs in the order of the plain double loop: (0, 1), (0, 2), … (1, 2), ….
 * A visitor may move its two bodies by any distance: one that leaves its fat AABB gets a new one, so no pair is missed.
 */
public final class PairLoop {
    /** How much a fat AABB is enlarged, as a fraction of the body's size. A refitted one gets twice that. */
    private static final double BOX_MARGIN = 0.3;

    /** Refitting one body in this many costs about as much as the broad phase does for all. */
    private static final int BODIES_PER_REFIT = 8;

    @FunctionalInterface
    public interface Visitor {
        /** Returns whether either body moved. */
        boolean visit(int a, int b);
    }

    private final Bodies bodies;
    private final NeighbourLists neighbours;
    private final double reach;
    /** Room for the bodies that have left their boxes, while they are few enough to refit. */
    private final int[] escaped;

    /** How many more boxes are worth refitting before all are rebuilt. */
    private int refitsLeft;

    /** The loop covers the pairs whose gap is at most {@code reach} times the sum of their sizes. */
    public PairLoop(World world, double reach) {
        this.bodies = world.bodies();
        this.neighbours = world.neighbours();
        this.reach = reach;
        world.budget().reserve((long) Integer.BYTES * bodies.count / BODIES_PER_REFIT);
        escaped = new int[bodies.count / BODIES_PER_REFIT];
    }

    /** This or {@link #update} must be called once the bodies have moved other than through this loop. */
    public void rebuild() {
        rebuild(0);
    }

    /**
     * Keeps the last step's lists while few bodies have left their boxes. The pairs that touch, and their order, do not
     * depend on the boxes, so a run that is resumed is still the same.
     *
     * @param seconds how far ahead to sweep the boxes of slow bodies, if all are rebuilt
     */
    public void update(double seconds) {
        int count = 0;
        for (int i = 0; i < bodies.count && count < refitsLeft; i++) {
            if (!bodies.removed[i] && isOutside(i)) {
                escaped[count++] = i;
            }
        }
        if (count >= refitsLeft) {
            rebuild(seconds);
        } else {
            for (int k = 0; k < count; k++) {
                refitIfOutside(escaped[k]);
            }
        }
    }

    private void rebuild(double seconds) {
        neighbours.reset();
        for (int i = 0; i < bodies.count; i++) {
            // A fast body's swept box would have more neighbours than it saves refits.
            Vec travel = bodies.velocity(i).times(seconds);
            boolean slow = travel.dot(travel) <= bodies.size[i] * bodies.size[i];
            neighbours.setBox(
                    i,
                    bodies.x[i],
                    bodies.y[i],
                    slow ? travel.x() : 0,
                    slow ? travel.y() : 0,
                    margin(i, reach + BOX_MARGIN));
        }
        neighbours.rebuild();
        refitsLeft = bodies.count / BODIES_PER_REFIT;
    }

    /** Returns whether any body moved. */
    public boolean run(Visitor visitor) {
        boolean moved = false;
        for (int a = 0; a < bodies.count; a++) {
            moved |= !bodies.removed[a] && runRow(a, visitor);
        }
        return moved;
    }

    private boolean runRow(int a, Visitor visitor) {
        boolean moved = false;
        IntList row = neighbours.later(a, a);
        int next = 0;
        while (next < row.size()) {
            int b = row.get(next++);
            if (visitor.visit(a, b)) {
                moved = true;
                refitIfOutside(b);
                if (refitIfOutside(a)) {
                    row = neighbours.later(a, b);
                    next = 0;
                }
            }
        }
        return moved;
    }

    /** Returns whether the body needed a new box. */
    private boolean refitIfOutside(int i) {
        if (!isOutside(i)) {
            return false;
        }
        refitsLeft--;
        neighbours.refit(i, margin(i, reach + 2 * BOX_MARGIN));
        return true;
    }

    private boolean isOutside(int i) {
        return !neighbours.boxContains(i, margin(i, reach));
    }

    private double margin(int i, double fraction) {
        return fraction * bodies.size[i] + bodies.tolerance(i);
    }
}
