package dev.hitbox.simulation.world.neighbours;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Verlet neighbour lists over fat AABBs. Each body is given a box that it will stay in, and its neighbours are exactly
 * the bodies in play whose boxes overlap its own and whose layer and group it meets, however they are found.
 *
 * <p>{@link #rebuild} runs the broad phase on all the boxes at once. A box that changes afterwards is looked up in a
 * {@link LooseGrid}, which is filled only if that happens. The broad phase knows no groups, so where there are several,
 * every box is looked up.
 */
public final class NeighbourLists {
    /** Up to this many bodies, testing every box beats any index. */
    private static final int BRUTE_FORCE_LIMIT = 32;

    private final Bodies bodies;
    private final Budget budget;
    private final Boxes boxes;
    private final AdjacencyLists table;

    /** Rows of the table that may lack a partner. */
    private final boolean[] stale;

    private final IntList found = new IntList();
    private final IntList row = new IntList();
    private final IntList around = new IntList();

    /** Each body's group as a number; {@link LooseGrid#SHARED} for none. */
    private final int[] groups;

    private final boolean hasSeveralGroups;

    /** Made when first needed: one that ignores groups, and then, if there are several, one that keeps them apart. */
    private LooseGrid[] grids = {};

    private boolean tableIsValid;
    private boolean gridIsFilled;

    public NeighbourLists(Bodies bodies, BroadPhase broadPhase, Budget budget) {
        this.bodies = bodies;
        this.budget = budget;
        boxes = new Boxes(bodies.count);
        table = new AdjacencyLists(broadPhase, bodies.removed, budget);
        stale = new boolean[bodies.count];
        var numbers = new HashMap<@Nullable String, Integer>();
        numbers.put(null, LooseGrid.SHARED);
        groups = new int[bodies.count];
        Arrays.setAll(groups, i -> numbers.computeIfAbsent(bodies.tags(i).group(), unused -> numbers.size()));
        hasSeveralGroups = numbers.size() > 2;
    }

    /** Drops all boxes. Each body in play must get a new one before the next {@link #rebuild}. */
    public void reset() {
        tableIsValid = false;
        gridIsFilled = false;
    }

    /** Sets the swept box of a body that travels by (dx, dy) from an anchor position, with a margin all round. */
    public void setBox(int i, double x, double y, double dx, double dy, double margin) {
        if (gridIsFilled) {
            for (LooseGrid grid : grids) {
                grid.remove(i);
            }
        }
        boxes.set(
                i,
                x + (dx < 0 ? dx : 0) - bodies.left(i) - margin,
                y + (dy < 0 ? dy : 0) - bodies.below(i) - margin,
                x + (dx > 0 ? dx : 0) + bodies.right(i) + margin,
                y + (dy > 0 ? dy : 0) + bodies.above(i) + margin);
        if (gridIsFilled) {
            for (LooseGrid grid : grids) {
                grid.add(i);
            }
        }
    }

    /** Whether a body is inside its box with that margin to spare. */
    public boolean boxContains(int i, double margin) {
        return boxes.minX(i) <= bodies.x[i] - bodies.left(i) - margin
                && boxes.minY(i) <= bodies.y[i] - bodies.below(i) - margin
                && boxes.maxX(i) >= bodies.x[i] + bodies.right(i) + margin
                && boxes.maxY(i) >= bodies.y[i] + bodies.above(i) + margin;
    }

    public void rebuild() {
        tableIsValid = bodies.count > BRUTE_FORCE_LIMIT && !hasSeveralGroups && table.fill(boxes);
        Arrays.fill(stale, false);
    }

    /** Centres the box on the body again, and keeps {@link #later} right. */
    public void refit(int i, double margin) {
        Bounds before = boxes.get(i);
        setBox(i, bodies.x[i], bodies.y[i], 0, 0, margin);
        if (tableIsValid) {
            search(i, 0);
            for (int k = 0; k < found.size(); k++) {
                stale[Math.min(i, found.get(k))] |= !before.intersects(boxes.get(found.get(k)));
            }
        }
    }

    /** A body's neighbours after some index, itself or later, in order. The list is valid until the next such call. */
    public IntList later(int i, int after) {
        if (tableIsValid && !stale[i]) {
            found.clear();
            table.read(i, found);
        } else {
            search(i, after);
        }
        filter(i, after, row).sort();
        return row;
    }

    /** All of a body's neighbours, in no particular order. The list is valid until the next such call. */
    public IntList around(int i) {
        search(i, 0);
        return filter(i, -1, around);
    }

    private IntList filter(int i, int after, IntList kept) {
        budget.spend(4L * found.size());
        kept.clear();
        for (int k = 0; k < found.size(); k++) {
            int j = found.get(k);
            if (j > after && !bodies.removed[j] && boxes.overlap(i, boxes, j) && bodies.canCollide(i, j)) {
                kept.add(j);
            }
        }
        return kept;
    }

    /** Finds at least the other boxes from that index on that overlap this body's. */
    private void search(int i, int from) {
        found.clear();
        if (bodies.count > BRUTE_FORCE_LIMIT) {
            if (!gridIsFilled) {
                fillGrids();
            }
            grids[groups[i] == LooseGrid.SHARED ? 0 : grids.length - 1].findAround(i, found);
            return;
        }
        for (int j = from; j < bodies.count; j++) {
            if (j != i && boxes.overlap(i, boxes, j)) {
                found.add(j);
            }
        }
    }

    private void fillGrids() {
        if (grids.length == 0) {
            var whole = new LooseGrid(boxes, new int[bodies.count], budget);
            grids = hasSeveralGroups
                    ? new LooseGrid[] {whole, new LooseGrid(boxes, groups, budget)}
                    : new LooseGrid[] {whole};
        }
        gridIsFilled = true;
        for (LooseGrid grid : grids) {
            grid.clear();
            for (int i = 0; i < bodies.count; i++) {
                if (!bodies.removed[i]) {
                    grid.add(i);
                }
            }
        }
    }
}
