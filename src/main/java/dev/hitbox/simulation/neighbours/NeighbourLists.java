package dev.hitbox.simulation.neighbours;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which bodies could meet. Each body claims a box that it will stay in, and its neighbours are exactly the bodies in
 * play whose claims overlap its own and whose layer it meets, however they are found.
 *
 * <p>The broad phase {@linkplain #survey surveys} all the claims at once. A claim that changes afterwards is looked up
 * in a {@link LooseGrid}, which is filled only if that happens.
 */
public final class NeighbourLists {
    /** Up to this many bodies, testing every claim beats any index. */
    private static final int FEW = 32;

    private final Bodies bodies;
    private final Budget budget;
    private final Boxes claims;
    private final PairTable survey;

    /** Rows of the survey that may lack a partner. */
    private final boolean[] outdated;

    private final IntList found = new IntList();
    private final IntList row = new IntList();
    private final IntList around = new IntList();
    private @Nullable LooseGrid grid;
    private boolean surveyed;
    private boolean gridIsFilled;

    public NeighbourLists(Bodies bodies, BroadPhase broadPhase, Budget budget) {
        this.bodies = bodies;
        this.budget = budget;
        claims = new Boxes(bodies.count);
        survey = new PairTable(broadPhase, bodies.removed, budget);
        outdated = new boolean[bodies.count];
    }

    /** Drops all claims. Each body in play must make a new one before the next {@link #survey}. */
    public void reset() {
        surveyed = false;
        gridIsFilled = false;
    }

    /** Claims room for a body to travel by (dx, dy) from an anchor position, with a margin all round. */
    public void claim(int i, double x, double y, double dx, double dy, double margin) {
        boolean filed = gridIsFilled;
        if (filed) {
            grid().remove(i);
        }
        claims.set(
                i,
                x + (dx < 0 ? dx : 0) - bodies.left(i) - margin,
                y + (dy < 0 ? dy : 0) - bodies.below(i) - margin,
                x + (dx > 0 ? dx : 0) + bodies.right(i) + margin,
                y + (dy > 0 ? dy : 0) + bodies.above(i) + margin);
        if (filed) {
            grid().add(i);
        }
    }

    /** Whether a body is inside its claim with that margin to spare. */
    public boolean holds(int i, double margin) {
        return claims.minX(i) <= bodies.x[i] - bodies.left(i) - margin
                && claims.minY(i) <= bodies.y[i] - bodies.below(i) - margin
                && claims.maxX(i) >= bodies.x[i] + bodies.right(i) + margin
                && claims.maxY(i) >= bodies.y[i] + bodies.above(i) + margin;
    }

    public void survey() {
        surveyed = bodies.count > FEW && survey.take(claims);
        Arrays.fill(outdated, false);
    }

    /** Claims a margin round the body where it is now, and keeps {@link #later} true to that. */
    public void reclaim(int i, double margin) {
        Bounds before = claims.get(i);
        claim(i, bodies.x[i], bodies.y[i], 0, 0, margin);
        if (surveyed) {
            search(i, 0);
            for (int k = 0; k < found.size(); k++) {
                outdated[Math.min(i, found.get(k))] |= !before.intersects(claims.get(found.get(k)));
            }
        }
    }

    /** A body's neighbours after some index, itself or later, in order. The list is valid until the next such call. */
    public IntList later(int i, int after) {
        if (surveyed && !outdated[i]) {
            found.clear();
            survey.read(i, found);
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
            if (j > after && !bodies.removed[j] && claims.overlap(i, claims, j) && bodies.meet(i, j)) {
                kept.add(j);
            }
        }
        return kept;
    }

    /** Finds at least the other claims from that index on that overlap this body's. */
    private void search(int i, int from) {
        found.clear();
        if (bodies.count > FEW) {
            filledGrid().findAround(i, found);
            return;
        }
        for (int j = from; j < bodies.count; j++) {
            if (j != i && claims.overlap(i, claims, j)) {
                found.add(j);
            }
        }
    }

    private LooseGrid filledGrid() {
        LooseGrid filled = grid();
        if (!gridIsFilled) {
            gridIsFilled = true;
            filled.clear();
            for (int i = 0; i < bodies.count; i++) {
                if (!bodies.removed[i]) {
                    filled.add(i);
                }
            }
        }
        return filled;
    }

    private LooseGrid grid() {
        if (grid == null) {
            grid = new LooseGrid(claims, budget);
        }
        return grid;
    }
}
