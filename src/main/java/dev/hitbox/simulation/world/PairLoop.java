package dev.hitbox.simulation.world;

import dev.hitbox.simulation.world.neighbours.IntList;
import dev.hitbox.simulation.world.neighbours.NeighbourLists;

/**
 * Visits the candidate pairs in the order of the plain double loop: (0, 1), (0, 2), … (1, 2), ….
 * A visitor may move its two bodies by any distance: one that leaves its fat AABB gets a new one, so no pair is missed.
 */
public final class PairLoop {
    /** How much a fat AABB is enlarged, as a share of the body's size. A refitted one gets twice that. */
    private static final double BOX_MARGIN = 0.3;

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
    public void rebuild() {
        neighbours.reset();
        for (int i = 0; i < bodies.count; i++) {
            neighbours.setBox(i, bodies.x[i], bodies.y[i], 0, 0, margin(i, reach + BOX_MARGIN));
        }
        neighbours.rebuild();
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
        if (neighbours.boxContains(i, margin(i, reach))) {
            return false;
        }
        neighbours.refit(i, margin(i, reach + 2 * BOX_MARGIN));
        return true;
    }

    private double margin(int i, double share) {
        return share * bodies.size[i] + bodies.tolerance(i);
    }
}
