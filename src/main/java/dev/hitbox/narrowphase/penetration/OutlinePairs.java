package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The pairs of outlines that one push must part. Each has a component of the shape that moves as its b.
 *
 * @param first one from which to take the scale of the search
 * @param span no longer move leaves the shapes in contact
 */
public record OutlinePairs(OutlinePair first, boolean isSingle, double slack, double span, Search search) {
    @FunctionalInterface
    interface Search {
        /** Whether some pair passes a test, of at least those within {@code reach} once b has moved. They come unmoved. */
        boolean anyNear(Vec move, double reach, Predicate<OutlinePair> test);
    }

    /** At least one pair, all with one {@link Effort}. */
    public static OutlinePairs of(OutlinePair... pairs) {
        double slack = 0;
        double span = 0;
        for (OutlinePair pair : pairs) {
            slack = Math.max(slack, pair.slack());
            span = Math.max(
                    span, pair.boundsOfAForB().union(pair.b().tree().bounds()).diagonal() + pair.radius());
        }
        Search all = (move, reach, test) ->
                pairs.length == 1 ? test.test(pairs[0]) : Stream.of(pairs).anyMatch(test);
        return new OutlinePairs(pairs[0], pairs.length == 1, slack, span, all);
    }

    /** Every component of a with every one of b, found through their BVHs. Neither is empty, and the bounds hold both. */
    public static OutlinePairs of(Components a, Components b, Bounds bounds, Effort effort) {
        double slack = Tolerance.ROUNDING.at(bounds.magnitude());
        Search near = (move, reach, test) -> a.anyPair(
                b, move, reach + slack, effort, (i, j) -> test.test(OutlinePair.of(a.get(i), b.get(j), slack, effort)));
        return new OutlinePairs(
                OutlinePair.of(a.get(0), b.get(0), slack, effort), false, slack, bounds.diagonal(), near);
    }
}
