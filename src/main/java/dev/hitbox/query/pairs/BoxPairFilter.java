package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.scene.Scene;

/**
 * Short cuts for the commonest shapes, boxes, from the scenes' columns alone. Its verdicts are those of {@link
 * PairMeasure}, bit for bit.
 */
record BoxPairFilter(Scene first, Scene second, Criteria criteria) {
    /** Below 1 by more than the relative error of an area that has not underflowed. */
    private static final double SAFETY = 0.99;

    /** Boxes of less area are left alone, since their areas may have underflowed. */
    private static final double MIN_AREA = 1e-290;

    /**
     * Size filtering, as in a similarity join: shrinks the bounds of the rows that are boxes, so that fewer of the pairs
     * that cannot reach the least IoU become candidates. To reach it, a box must share that fraction of its width, and
     * of its height. Two that do so still meet when each has given up half that fraction on every side.
     */
    void shrink(Boxes bounds, Scene scene, int[] rows) {
        inset(bounds, scene, rows, leastIou() / 2);
    }

    /**
     * The same for a search of an index, whose bounds stay whole. The boxes give up the whole fraction, up to a half: a
     * convex bounding volume that misses what is left covers less than that fraction of the box.
     */
    void shrinkProbes(Boxes bounds, Scene scene, int[] rows) {
        inset(bounds, scene, rows, Math.min(leastIou(), SAFETY / 2));
    }

    private double leastIou() {
        return SAFETY * (criteria.minIou() - PairMeasure.THRESHOLD_ROUNDING);
    }

    private static void inset(Boxes bounds, Scene scene, int[] rows, double fraction) {
        for (int k = 0; fraction > 0 && !scene.isLonLat() && k < rows.length; k++) {
            if (scene.type(rows[k]) == ShapeType.AABB && scene.boxArea(rows[k]) > MIN_AREA) {
                Bounds box = scene.bounds(rows[k]);
                double dx = fraction * box.width();
                double dy = fraction * box.height();
                bounds.set(k, bounds.minX(k) + dx, bounds.minY(k) + dy, bounds.maxX(k) - dx, bounds.maxY(k) - dy);
            }
        }
    }

    /**
     * Removes the candidates that are two boxes and overlap by more than the tolerance, and adds those of them that hold
     * to {@code accepted}.
     */
    void sift(PairList candidates, FoundPairs accepted) {
        double[] areas = sharedAreas(candidates);
        candidates.removeIf((k, pair) -> {
            boolean isDecided = !Double.isNaN(areas[k]);
            if (isDecided && reachesThresholds(pair, areas[k])) {
                accepted.add(pair, Double.NaN);
            }
            return isDecided;
        });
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
