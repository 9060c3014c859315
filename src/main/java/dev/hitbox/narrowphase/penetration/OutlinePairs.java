package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.List;
import java.util.function.Predicate;

/** The pairs of outlines that one push must part. Each has a component of the shape that moves as its b. */
public sealed interface OutlinePairs {
    /** Whether some pair passes a test, of at least those within {@code reach} once b has moved. They come unmoved. */
    boolean anyNear(Vec move, double reach, Predicate<OutlinePair> test);

    /** One from which to take the scale of the search. */
    OutlinePair first();

    boolean isSingle();

    double slack();

    /** No longer move leaves the shapes in contact. */
    double span();

    static OutlinePairs of(OutlinePair pair) {
        return new Listed(List.of(pair));
    }

    /** At least one pair, all with one {@link Effort}. */
    record Listed(List<OutlinePair> pairs) implements OutlinePairs {
        @Override
        public boolean anyNear(Vec move, double reach, Predicate<OutlinePair> test) {
            for (OutlinePair pair : pairs) {
                if (test.test(pair)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public OutlinePair first() {
            return pairs.get(0);
        }

        @Override
        public boolean isSingle() {
            return pairs.size() == 1;
        }

        @Override
        public double slack() {
            return pairs.stream().mapToDouble(OutlinePair::slack).max().orElseThrow();
        }

        @Override
        public double span() {
            return pairs.stream()
                    .mapToDouble(pair ->
                            pair.boundsOfAForB().union(pair.b().tree().bounds()).diagonal() + pair.radius())
                    .max()
                    .orElseThrow();
        }
    }

    /**
     * Every component of a with every one of b, found through their BVHs. Neither is empty.
     *
     * @param bounds of both together
     */
    record Indexed(Components a, Components b, Bounds bounds, Effort effort) implements OutlinePairs {
        @Override
        public boolean anyNear(Vec move, double reach, Predicate<OutlinePair> test) {
            return a.searchPairs(
                            b,
                            move,
                            reach + slack(),
                            effort,
                            (i, j, limit) -> test.test(pair(i, j)) ? EdgeBvh.STOP : limit)
                    == EdgeBvh.STOP;
        }

        public OutlinePair pair(int i, int j) {
            return new OutlinePair(a.get(i).outline(), b.get(j).outline(), Vec.ZERO, slack(), effort);
        }

        @Override
        public OutlinePair first() {
            return pair(0, 0);
        }

        @Override
        public boolean isSingle() {
            return false;
        }

        @Override
        public double slack() {
            return Tolerance.ROUNDING.at(bounds.magnitude());
        }

        @Override
        public double span() {
            return bounds.diagonal();
        }
    }
}
