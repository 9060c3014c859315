package dev.hitbox.simulation.world;

import dev.hitbox.simulation.neighbours.IntList;
import dev.hitbox.simulation.neighbours.NeighbourLists;

/**
 * The plain double loop over the bodies, (0, 1), (0, 2), … (1, 2), …, less the pairs that are too far apart to matter.
 * A visitor may move its two bodies by any distance: one that leaves its claim makes a new one, so no pair is missed.
 */
public final class PairLoop {
    /** The share of a body's size by which it can be pushed before it needs a new claim, which has twice that. */
    private static final double LEEWAY = 0.3;

    @FunctionalInterface
    public interface Visitor {
        /** Returns whether either body moved. */
        boolean visit(int a, int b);
    }

    private final Bodies bodies;
    private final NeighbourLists neighbours;
    private final double reach;

    /** The loop covers the pairs whose gap is at most {@code reach} times the sum of their sizes. */
    public PairLoop(World world, double reach) {
        this.bodies = world.bodies();
        this.neighbours = world.neighbours();
        this.reach = reach;
    }

    /** Must be called once the bodies have moved other than through this loop. */
    public void survey() {
        neighbours.reset();
        for (int i = 0; i < bodies.count; i++) {
            neighbours.claim(i, bodies.x[i], bodies.y[i], 0, 0, margin(i, reach + LEEWAY));
        }
        neighbours.survey();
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
                follow(b);
                if (follow(a)) {
                    row = neighbours.later(a, b);
                    next = 0;
                }
            }
        }
        return moved;
    }

    /** Returns whether the body needed a new claim. */
    private boolean follow(int i) {
        if (neighbours.holds(i, margin(i, reach))) {
            return false;
        }
        neighbours.reclaim(i, margin(i, reach + 2 * LEEWAY));
        return true;
    }

    private double margin(int i, double share) {
        return share * bodies.size[i] + bodies.rounding(i);
    }
}
