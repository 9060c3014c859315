package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.query.pairs.PairsQuery.Criteria;
import dev.hitbox.scene.RasterApproximations;
import dev.hitbox.scene.Scene;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for points against the polygons of a shared scene, from its {@link RasterApproximations}. Its verdicts are
 * those of {@link PairMeasure}.
 *
 * @param reach a point that is farther than this from an outline is inside it, or else is no match
 */
record RasterPairFilter(Scene probes, RasterApproximations rasters, boolean probesFirst, double reach) {
    /** Null if neither list has rasters, or if the query asks for a shared area or, on the Earth, for a length. */
    static @Nullable RasterPairFilter of(PairsQuery query) {
        Criteria criteria = query.criteria();
        boolean probesFirst = hasRasters(query.second());
        Scene shared = probesFirst ? query.second() : query.shapes();
        double length = criteria.clearance() + criteria.tolerance().absolute();
        if (!hasRasters(shared)
                || criteria.minArea() > 0
                || criteria.minIou() > 0
                || (shared.isLonLat() && length > 0)) {
            return null;
        }
        double magnitude = 4 * (Objects.requireNonNull(shared.extent()).magnitude() + length);
        double reach = criteria.clearance() + criteria.tolerance().at(magnitude) + 2 * Tolerance.ROUNDING.at(magnitude);
        return new RasterPairFilter(
                probesFirst ? query.shapes() : query.second(), shared.rasters(), probesFirst, reach);
    }

    private static boolean hasRasters(Scene scene) {
        return scene.isShared() && !scene.rasters().isEmpty();
    }

    /** Removes the candidates that it can decide, and adds those of them that hold to {@code accepted}. */
    void sift(PairList candidates, FoundPairs accepted) {
        byte[] kinds = kindsOfCell(candidates);
        candidates.removeIf((k, pair) -> {
            if (kinds[k] == RasterApproximations.INSIDE) {
                accepted.add(pair, Double.NaN);
            }
            return kinds[k] != RasterApproximations.BOUNDARY;
        });
    }

    private byte[] kindsOfCell(PairList candidates) {
        var cells = new long[candidates.size()];
        for (int k = 0; k < cells.length; k++) {
            int a = Pair.first(candidates.get(k));
            int b = Pair.second(candidates.get(k));
            cells[k] = cellOf(probesFirst ? a : b, probesFirst ? b : a);
        }
        var kinds = new byte[cells.length];
        for (int k = 0; k < cells.length; k++) {
            kinds[k] = (byte) rasters.kindOf(cells[k]);
        }
        return kinds;
    }

    private long cellOf(int probe, int shape) {
        double x = probes.x(probe);
        double y = probes.y(probe);
        return probes.type(probe) != ShapeType.POINT || (probes.isLonLat() && isNearSeam(x, y))
                ? RasterApproximations.NO_CELL
                : rasters.cellAt(x, y, reach, shape);
    }

    /** At the antimeridian and the poles, places that differ in degrees may be the same. */
    private static boolean isNearSeam(double longitude, double latitude) {
        return Math.abs(longitude) > 179 || Math.abs(latitude) > 89;
    }
}
