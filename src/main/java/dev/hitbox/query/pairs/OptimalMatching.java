package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The one-to-one matching of the greatest total IoU, by the Hungarian method in its sparse form: each shape of the first
 * list in turn enters by a shortest augmenting path, which Dijkstra's search finds on reduced costs. A path ends at a free
 * partner, or by leaving some shape without one. The search follows pairs only, so it never leaves its island.
 */
final class OptimalMatching {
    private static final int NONE = -1;

    /** Weights are whole multiples of 2^-50, so that sums are exact and no rounding can misorder the search. */
    private static final double UNITS_PER_IOU = 0x1p50;

    private static final int BYTES_PER_PARTNER = 48;
    private static final int BYTES_PER_STEP = 40;

    /** A way to a partner that is taken. */
    private record Step(long cost, int b) implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return cost != other.cost ? Long.compare(cost, other.cost) : Integer.compare(b, other.b);
        }
    }

    private final PairList pairs;
    private final IntToDoubleFunction iou;
    private final BitSet amongA;
    private final BitSet amongB;
    private final Budget budget;
    private final Reservation heldByQueue;

    /** For each shape of either list, the position of its pair in the matching. */
    private final int[] pairOfA;

    private final int[] pairOfB;

    /** The dual variables: what each partner is worth to the shapes that compete for it. */
    private final long[] price;

    // One search: the least cost of taking each partner from its shape, and the pair that takes it.
    private final long[] cost;
    private final int[] takenBy;
    private final List<Integer> reached = new ArrayList<>();
    private final PriorityQueue<Step> queue = new PriorityQueue<>();

    // The cheapest end so far: the shape that moves last, and its new pair if it gets one.
    private long endCost;
    private int endShape;
    private int endPair;

    /** The pairs are sorted, and {@code iou} is by their positions. Only the shapes in the two sets take part. */
    OptimalMatching(PairList pairs, IntToDoubleFunction iou, BitSet amongA, BitSet amongB, Budget budget) {
        int sizeA = amongA.length();
        int sizeB = amongB.length();
        budget.reserve((long) Integer.BYTES * sizeA + (long) BYTES_PER_PARTNER * sizeB);
        this.pairs = pairs;
        this.iou = iou;
        this.amongA = amongA;
        this.amongB = amongB;
        this.budget = budget;
        heldByQueue = budget.hold(0);
        pairOfA = new int[sizeA];
        pairOfB = new int[sizeB];
        price = new long[sizeB];
        cost = new long[sizeB];
        takenBy = new int[sizeB];
        Arrays.fill(pairOfA, NONE);
        Arrays.fill(pairOfB, NONE);
        Arrays.fill(cost, Long.MAX_VALUE);
    }

    /** The positions of the pairs that are chosen, rising. */
    IntStream solve() {
        for (int a = amongA.nextSetBit(0); a >= 0; a = amongA.nextSetBit(a + 1)) {
            budget.spend(32);
            search(a);
            augment(a);
        }
        return IntStream.of(pairOfA).filter(pair -> pair != NONE);
    }

    private void search(int start) {
        endCost = Long.MAX_VALUE;
        expand(start, 0);
        for (Step step = queue.poll(); step != null && step.cost < endCost; step = queue.poll()) {
            if (step.cost == cost[step.b]) {
                int pair = pairOfB[step.b];
                expand(Pair.first(pairs.get(pair)), step.cost + profit(pair));
            }
        }
        queue.clear();
        for (int b : reached) {
            price[b] += Math.max(0, endCost - cost[b]);
            cost[b] = Long.MAX_VALUE;
        }
        reached.clear();
    }

    /** Tries each way on for a shape that has been left without a partner at this cost. */
    private void expand(int a, long alone) {
        offerEnd(alone, a, NONE);
        for (int k = pairs.lowerBound(Pair.of(a, 0)); k < pairs.size() && Pair.first(pairs.get(k)) == a; k++) {
            budget.spend(8);
            int b = Pair.second(pairs.get(k));
            if (!amongB.get(b)) {
                continue;
            }
            long total = alone - profit(k);
            if (pairOfB[b] == NONE) {
                offerEnd(total, a, k);
            } else if (total < Math.min(endCost, cost[b])) {
                if (cost[b] == Long.MAX_VALUE) {
                    reached.add(b);
                }
                cost[b] = total;
                takenBy[b] = k;
                queue.add(new Step(total, b));
            }
        }
        heldByQueue.resize(Math.max(heldByQueue.bytes(), (long) BYTES_PER_STEP * queue.size()));
    }

    private void offerEnd(long total, int a, int pair) {
        if (total < endCost) {
            endCost = total;
            endShape = a;
            endPair = pair;
        }
    }

    /** Goes back along the path, handing each partner that is given up to the shape that reached it. */
    private void augment(int start) {
        for (int a = endShape, pair = endPair; ; a = Pair.first(pairs.get(pair))) {
            int before = pairOfA[a];
            pairOfA[a] = pair;
            if (pair != NONE) {
                pairOfB[Pair.second(pairs.get(pair))] = pair;
            }
            if (a == start) {
                return;
            }
            pair = takenBy[Pair.second(pairs.get(before))];
        }
    }

    /** A pair's weight less its partner's price. Each weighs one unit more than its IoU, so that those of no area match too. */
    private long profit(int pair) {
        return Math.round(UNITS_PER_IOU * iou.applyAsDouble(pair)) + 1 - price[Pair.second(pairs.get(pair))];
    }
}
