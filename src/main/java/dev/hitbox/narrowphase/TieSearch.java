package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/**
 * Among the pushes that are within a caller's tolerance of the shortest, finds the one whose direction {@linkplain
 * Gap#precedes comes first}. As for convex shapes, only a push straight off an edge competes.
 */
final class TieSearch {
    private final Push push;
    private final OutlinePair pair;
    private final double longest;
    private Vec best;

    private TieSearch(Push push, Vec shortest, double tolerance) {
        this.push = push;
        this.pair = push.pairs().get(0);
        this.longest = shortest.length() + tolerance;
        this.best = shortest;
    }

    /** For a push of a single pair, with what is left of its effort. */
    static Vec preferred(Push push, Vec shortest, double tolerance) {
        return tolerance > push.slack() ? new TieSearch(push, shortest, tolerance).run() : shortest;
    }

    private Vec run() {
        pair.searchPairs(longest + pair.radius(), (i, j, limit) -> {
            Slides.forEach(pair, i, j, this::offer);
            return push.isExhausted() ? EdgeTree.STOP : limit;
        });
        return best;
    }

    private void offer(Slide slide) {
        Vec move = slide.touching(pair.radius()).nearestTo(Vec.ZERO);
        boolean straight = move.dot(slide.normal()) > 0 && Math.abs(move.cross(slide.normal())) <= pair.slack();
        if (straight
                && move.length() <= longest
                && Gap.precedes(slide.normal(), best.unit())
                && push.blocker(move) == null) {
            best = move;
        }
    }
}
