package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.query.PairMeasure;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.scene.Scene;

/**
 * Decides the commonest candidates, two boxes that overlap by more than the tolerance, from the scenes' columns alone.
 * Its verdicts are those of {@link PairMeasure}, bit for bit.
 */
record BoxPairFilter(Scene first, Scene second, Criteria criteria) {
    /** Adds each candidate that it can decide to {@code accepted} if it holds, and the others to {@code undecided}. */
    void sift(PairList candidates, FoundPairs accepted, PairList undecided) {
        double[] areas = sharedAreas(candidates);
        for (int k = 0; k < areas.length; k++) {
            long pair = candidates.get(k);
            if (Double.isNaN(areas[k])) {
                undecided.add(pair);
            } else if (reachesThresholds(pair, areas[k])) {
                accepted.add(pair, Double.NaN);
            }
        }
    }

    /** Candidates come in spatial order, so their rows are scattered. A short loop overlaps the cache misses. */
    private double[] sharedAreas(PairList candidates) {
        var areas = new double[candidates.size()];
        for (int k = 0; k < areas.length; k++) {
            long pair = candidates.get(k);
            areas[k] = first.boxOverlapArea(Pair.first(pair), second, Pair.second(pair), criteria.tolerance());
        }
        return areas;
    }

    private boolean reachesThresholds(long pair, double shared) {
        return (criteria.minArea() == 0 && criteria.minIou() == 0)
                || PairMeasure.reaches(
                        shared,
                        first.boxArea(Pair.first(pair)) + second.boxArea(Pair.second(pair)),
                        criteria.minArea(),
                        criteria.minIou());
    }
}
