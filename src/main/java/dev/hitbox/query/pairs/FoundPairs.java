package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.PairList;
import dev.hitbox.budget.Budget;
import java.util.Arrays;

/** A list of pairs, with the shared areas that were costly to find, so that a field need not compute them again. */
final class FoundPairs {
    private final Budget budget;
    private final PairList pairs;

    /** A pair, then the bits of its area, and so on. */
    private final PairList measured;

    /** By position, once the pairs are sorted; empty if no area is known. */
    private double[] areas = {};

    FoundPairs(Budget budget) {
        this.budget = budget;
        pairs = new PairList(budget);
        measured = new PairList(budget);
    }

    void add(long pair, double area) {
        pairs.add(pair);
        if (!Double.isNaN(area)) {
            measured.add(pair);
            measured.add(Double.doubleToRawLongBits(area));
        }
    }

    FoundPairs addAll(FoundPairs batch) {
        pairs.addAll(batch.pairs);
        measured.addAll(batch.measured);
        return this;
    }

    void clear() {
        pairs.clear();
        measured.clear();
    }

    void close() {
        pairs.close();
        measured.close();
    }

    FoundPairs sorted() {
        pairs.sort();
        if (measured.size() > 0) {
            budget.reserve((long) Double.BYTES * size());
            areas = new double[size()];
            Arrays.fill(areas, Double.NaN);
        }
        for (int k = 0; k < measured.size(); k += 2) {
            budget.spend(32);
            areas[pairs.lowerBound(measured.get(k))] = Double.longBitsToDouble(measured.get(k + 1));
        }
        return this;
    }

    int size() {
        return pairs.size();
    }

    PairList pairs() {
        return pairs;
    }

    /** The shared area of the pair at a position of the sorted list, or NaN if it is not known. */
    double area(int position) {
        return areas.length == 0 ? Double.NaN : areas[position];
    }
}
