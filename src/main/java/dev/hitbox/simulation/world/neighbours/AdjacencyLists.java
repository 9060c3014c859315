package dev.hitbox.simulation.world.neighbours;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import java.util.Arrays;

/** The broad phase's pairs of bodies, as adjacency lists: a row of higher indices for each body. */
final class AdjacencyLists {
    /** Beyond this the pairs are not kept, so that a crowd on one spot needs no memory in its square. */
    private static final int MAX_PAIRS_PER_BODY = 12;

    private final BroadPhase broadPhase;
    private final boolean[] removed;
    private final Budget budget;

    /** Where each row's first entry is, or 0. An entry is a partner and then where the next entry is. */
    private final int[] rows;

    private int[] entries;
    private int end;
    private boolean overflowed;

    AdjacencyLists(BroadPhase broadPhase, boolean[] removed, Budget budget) {
        this.broadPhase = broadPhase;
        this.removed = removed;
        this.budget = budget;
        budget.reserve(2L * Integer.BYTES * MAX_PAIRS_PER_BODY * removed.length);
        rows = new int[removed.length];
        entries = new int[2 + 2 * removed.length];
    }

    /** Finds the pairs among the bodies in play, or returns false if they are too many. */
    boolean fill(Boxes boxes) {
        Arrays.fill(rows, 0);
        end = 2;
        overflowed = false;
        int[] inPlay = inPlay();
        Boxes searched = inPlay.length == boxes.size() ? boxes : select(boxes, inPlay);
        broadPhase.within(searched, budget, unused -> (pairs, count) -> add(pairs, count, inPlay));
        return !overflowed;
    }

    /** Adds a body's row to a list, in no particular order. */
    void read(int body, IntList row) {
        for (int at = rows[body]; at != 0; at = entries[at + 1]) {
            row.add(entries[at]);
        }
    }

    private int[] inPlay() {
        var indices = new int[removed.length];
        int count = 0;
        for (int i = 0; i < removed.length; i++) {
            if (!removed[i]) {
                indices[count++] = i;
            }
        }
        return count == indices.length ? indices : Arrays.copyOf(indices, count);
    }

    private static Boxes select(Boxes boxes, int[] indices) {
        var selected = new Boxes(indices.length);
        for (int i = 0; i < indices.length; i++) {
            selected.set(i, boxes.get(indices[i]));
        }
        return selected;
    }

    private synchronized void add(long[] pairs, int count, int[] inPlay) {
        int capacity = 2 * MAX_PAIRS_PER_BODY * rows.length;
        int needed = end + 2 * count;
        overflowed |= needed > capacity;
        if (overflowed) {
            return;
        }
        if (needed > entries.length) {
            entries = Arrays.copyOf(entries, Math.min(capacity, 2 * needed));
        }
        for (int i = 0; i < count; i++, end += 2) {
            int first = inPlay[Pair.first(pairs[i])];
            entries[end] = inPlay[Pair.second(pairs[i])];
            entries[end + 1] = rows[first];
            rows[first] = end;
        }
    }
}
