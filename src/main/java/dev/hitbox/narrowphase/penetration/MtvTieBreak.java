package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.outline.OutlinePair;

/**
 * Among the pushes that are within a caller's tolerance of the shortest, finds the one whose direction {@linkplain
 * SignedDistance#precedes comes first}. As for convex shapes, only a push straight off an edge competes.
 */
public final class MtvTieBreak {
    private final PenetrationSolver solver;
    private final double longest;
    private Vec best;

    private MtvTieBreak(PenetrationSolver solver, Vec shortest, double tolerance) {
        this.solver = solver;
        this.longest = shortest.length() + tolerance;
        this.best = shortest;
    }

    /** With what is left of the solver's effort. */
    public static Vec preferred(PenetrationSolver solver, Vec shortest, double tolerance) {
        return tolerance > solver.slack() ? new MtvTieBreak(solver, shortest, tolerance).run() : shortest;
    }

    private Vec run() {
        solver.pairs()
                .anyNear(
                        Vec.ZERO,
                        longest,
                        pair -> pair.searchPairs(longest + pair.radius(), (i, j, limit) -> {
                                    Convolution.forEach(pair, i, j, segment -> offer(pair, segment));
                                    return solver.isExhausted() ? EdgeBvh.STOP : limit;
                                })
                                == EdgeBvh.STOP);
        return best;
    }

    private void offer(OutlinePair pair, ConvolutionSegment segment) {
        Vec move = segment.touching(pair.radius()).nearestTo(Vec.ZERO);
        boolean straight = move.dot(segment.normal()) > 0 && Math.abs(move.cross(segment.normal())) <= pair.slack();
        if (straight
                && move.length() <= longest
                && SignedDistance.precedes(segment.normal(), best.unit())
                && solver.overlapAt(move) == null) {
            best = move;
        }
    }
}
