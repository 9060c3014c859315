package dev.hitbox.simulation.world;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.SimulationRequest;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bodies whose boxes overlap, from step to step: Verlet neighbour lists over fat AABBs. Each body is given a
 * tight box, and keeps a fat one round that. Its list holds at least the bodies that it can collide with and whose fat
 * boxes overlap its own. Only the tight boxes decide what {@linkplain #meet meets}, so a resumed run is the same.
 *
 * <p>A body that leaves its fat box gets a new one, and is looked up in a {@link LooseGrid}. Once many have, the broad
 * phase makes all lists anew.
 */
public final class NeighbourLists {
    /** How much a fat AABB is enlarged, as a fraction of the body's size. */
    private static final double MARGIN = 0.4;

    /** The most steps by which a slow body's box is swept ahead. */
    private static final int STEPS_AHEAD = 8;

    /** A box with this many times the perimeter that its body needs is replaced. */
    private static final double OVERSIZE = 3;

    /** Looking up one body in this many costs about as much as the broad phase does for all. */
    private static final int BODIES_PER_LOOKUP = 8;

    /** A longer list is not kept, so that a crowd on one spot needs no memory in its square. */
    private static final int MAX_KEPT = 32;

    /** Up to this many bodies, each list simply has all the others. */
    private static final int BRUTE_FORCE_LIMIT = 32;

    private static final int[] NONE = {};

    @FunctionalInterface
    public interface PairVisitor {
        /** Returns whether either body moved. */
        boolean visit(int a, int b);
    }

    private final Bodies bodies;
    private final BroadPhase broadPhase;
    private final Budget budget;
    private final double secondsAhead;
    private final Boxes tight;
    private final Boxes fat;
    private final LooseGrid grid;

    /** Each in ascending order; null for one that has to be looked up. */
    private final int[] @Nullable [] lists;

    /** Room for the bodies that have left their fat boxes, while they are few enough to look up. */
    private final int[] escaped;

    private int lookupsLeft;

    NeighbourLists(Bodies bodies, SimulationRequest request, Budget budget) {
        this.bodies = bodies;
        this.budget = budget;
        broadPhase = request.broadPhase();
        secondsAhead = request.dt() * Math.min(STEPS_AHEAD, request.steps() - 1);
        budget.reserve((long) Integer.BYTES * MAX_KEPT * bodies.count);
        tight = new Boxes(bodies.count);
        fat = new Boxes(bodies.count);
        grid = new LooseGrid(fat, bodies, budget);
        lists = new int[bodies.count][];
        escaped = new int[bodies.count / BODIES_PER_LOOKUP + 1];
        if (bodies.count <= BRUTE_FORCE_LIMIT) {
            Arrays.setAll(
                    lists,
                    i -> IntStream.range(0, bodies.count)
                            .filter(j -> j != i && bodies.canCollide(i, j))
                            .toArray());
        }
    }

    /** Gives each body in play a new tight box. */
    public void setAll(IntFunction<Bounds> boxOf) {
        int count = 0;
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                tight.set(i, boxOf.apply(i));
                if (count <= lookupsLeft && needsRefit(i)) {
                    escaped[count++] = i;
                }
            }
        }
        if (count > lookupsLeft) {
            rebuild();
        } else {
            Arrays.stream(escaped, 0, count).forEach(this::refit);
        }
    }

    /** Gives one body a new tight box, and returns whether that has changed its list. */
    public boolean set(int i, Bounds box) {
        tight.set(i, box);
        boolean refits = needsRefit(i);
        if (refits) {
            refit(i);
        }
        return refits;
    }

    /** At least the bodies that one meets, in ascending order. */
    public int[] of(int i) {
        int[] list = lists[i] == null ? lookUp(i) : lists[i];
        budget.spend(4L * list.length);
        return list;
    }

    /** Whether a body in another's list is in play, and their tight boxes overlap. */
    public boolean meet(int owner, int neighbour) {
        return tight.overlap(owner, tight, neighbour) && !bodies.removed[neighbour];
    }

    /**
     * Visits at least the pairs whose gap is within {@code reach} times the sum of their sizes, in the order of the
     * plain double loop: (0, 1), (0, 2), … (1, 2), …. The visitor may move its two bodies by any distance, and still no
     * pair is missed. Returns whether any moved.
     */
    public boolean forEachPair(double reach, PairVisitor visitor) {
        setAll(i -> boundsOf(i, reach));
        boolean moved = false;
        for (int a = 0; a < bodies.count; a++) {
            int[] list = bodies.removed[a] ? NONE : of(a);
            int last = a;
            int next = 0;
            while (next < list.length) {
                int b = list[next++];
                if (b > last && meet(a, b) && visitor.visit(a, b)) {
                    moved = true;
                    last = b;
                    set(b, boundsOf(b, reach));
                    if (set(a, boundsOf(a, reach))) {
                        list = of(a);
                        next = 0;
                    }
                }
            }
        }
        return moved;
    }

    private Bounds boundsOf(int i, double reach) {
        return bodies.localBounds(i).translated(bodies.position(i)).grown(reach * bodies.size[i] + bodies.tolerance(i));
    }

    private boolean needsRefit(int i) {
        Bounds inner = tight.get(i);
        Bounds outer = fat.get(i);
        return bodies.count > BRUTE_FORCE_LIMIT
                && (!outer.contains(inner)
                        || outer.width() + outer.height() > OVERSIZE * (inner.width() + inner.height()));
    }

    private void refit(int i) {
        lookupsLeft = Math.max(0, lookupsLeft - 1);
        fatten(i);
        for (int other : lookUp(i)) {
            insert(other, i);
        }
    }

    private void fatten(int i) {
        Bounds box = tight.get(i).grown(MARGIN * bodies.size[i]);
        Vec travel = bodies.velocity(i).times(secondsAhead);
        // A fast body's swept box would have more neighbours than it saves lookups.
        boolean slow = travel.dot(travel) <= bodies.size[i] * bodies.size[i];
        grid.move(i, box.union(box.translated(travel.times(slow ? 1 : 0))));
    }

    private int[] lookUp(int i) {
        int[] list = grid.overlapping(i);
        lists[i] = list.length <= MAX_KEPT ? list : null;
        return list;
    }

    private void rebuild() {
        lookupsLeft = bodies.count / BODIES_PER_LOOKUP;
        grid.clear();
        bodies.forEachInPlay(this::fatten);
        if (grid.hasGroups()) {
            // The broad phase would pair all the groups that lie on top of each other.
            Arrays.fill(lists, null);
            return;
        }
        int[] inPlay =
                IntStream.range(0, bodies.count).filter(i -> !bodies.removed[i]).toArray();
        var searched = new Boxes(inPlay.length);
        for (int k = 0; k < inPlay.length; k++) {
            searched.set(k, fat.get(inPlay[k]));
        }
        Arrays.fill(lists, NONE);
        broadPhase.within(searched, budget, unused -> (pairs, count) -> insertAll(pairs, count, inPlay));
    }

    private synchronized void insertAll(long[] pairs, int count, int[] inPlay) {
        for (int k = 0; k < count; k++) {
            int a = inPlay[Pair.first(pairs[k])];
            int b = inPlay[Pair.second(pairs[k])];
            if (bodies.canCollide(a, b)) {
                insert(a, b);
                insert(b, a);
            }
        }
    }

    /** Replaces the list, since a caller may be reading it. */
    private void insert(int owner, int neighbour) {
        int[] list = lists[owner];
        int at = list == null ? -1 : ~Arrays.binarySearch(list, neighbour);
        if (list != null && at >= 0) {
            int[] longer = Arrays.copyOf(list, list.length + 1);
            System.arraycopy(list, at, longer, at + 1, list.length - at);
            longer[at] = neighbour;
            lists[owner] = longer.length <= MAX_KEPT ? longer : null;
        }
    }
}
