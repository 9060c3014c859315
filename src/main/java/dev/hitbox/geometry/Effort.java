package dev.hitbox.geometry;

import dev.hitbox.budget.Budget;

/**
 * Counts the steps of a search, so that one that gives up does so at the same place on every machine. The weights
 * below are therefore part of the answer. Steps are charged to the budget too, but nothing is read back from it.
 */
public final class Effort {
    public static final int VISIT = 4;
    public static final int MINKOWSKI_EDGE = 8;
    public static final int TEST = 16;
    public static final int INSERT = 64;

    private final Budget budget;
    private long count;

    public Effort(Budget budget) {
        this.budget = budget;
    }

    public void add(long steps) {
        count += steps;
        budget.spend(steps);
    }

    public long count() {
        return count;
    }

    /** For work that is charged but must not count, such as filling a cache that another thread may have filled. */
    public Effort uncounted() {
        return new Effort(budget);
    }

    public Budget budget() {
        return budget;
    }
}
