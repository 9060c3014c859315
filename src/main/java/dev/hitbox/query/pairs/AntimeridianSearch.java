package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import java.util.stream.IntStream;

/** Finds the boxes in longitude and latitude that meet only once one of them is moved by a whole turn. */
final class AntimeridianSearch {
    static final double TURN_DEGREES = 360;

    private AntimeridianSearch() {}

    /**
     * Finds the pairs of a box of {@code moved}, taken a turn to the west, and one of {@code fixed}, as indices in those.
     * Returns the number of box tests.
     */
    static long run(Boxes moved, Boxes fixed, Budget budget, Candidates candidates) {
        double west = fixed.union(0, fixed.size()).minX();
        int[] eastern = IntStream.range(0, moved.size())
                .filter(k -> moved.maxX(k) - TURN_DEGREES >= west)
                .toArray();
        if (eastern.length == 0) {
            return 0;
        }
        try (var held = budget.hold(Bvh.bytes(eastern.length))) {
            var tree = new Bvh(moved, eastern.length, k -> eastern[k], budget);
            long checks = 0;
            for (int k = 0; k < fixed.size(); k++) {
                int partner = k;
                checks += tree.overlapping(fixed.get(k).translated(new Vec(TURN_DEGREES, 0)), 0, budget, found -> {
                    if (!moved.overlap(eastern[found], fixed, partner)) {
                        candidates.add(eastern[found], partner);
                    }
                });
            }
            return checks;
        }
    }
}
