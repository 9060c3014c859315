package dev.hitbox.query.move;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.query.move.MovePath.Vertex;
import dev.hitbox.query.move.MoveQuery.Hit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;

/** The shapes that a mover enters along a path, each at its first touch. */
final class Crossings {
    private Crossings() {}

    /**
     * By fraction, then index. A shape that the mover starts in is not entered, and one that it only reaches is left to
     * the next move, so a chain of moves reports each entry once.
     */
    static List<Hit> along(MovePath path, MoverCast cast) {
        Obstacles shapes = cast.obstacles();
        var entered = new HashSet<>(shapes.overlapping(cast.mover(), cast.tolerance(), cast.magnitude(), i -> true));
        double minDepth = Math.max(cast.slack(), cast.tolerance().absolute());
        var hits = new ArrayList<Hit>();
        for (int i = 1; i < path.vertices().size(); i++) {
            Vertex from = path.vertices().get(i - 1);
            Vertex to = path.vertices().get(i);
            Vec delta = to.offset().minus(from.offset());
            if (delta.length() <= minDepth) {
                continue;
            }
            for (ShapeCastHit hit : shapes.castAll(cast.mover(), from.offset(), delta, k -> !entered.contains(k))) {
                if (hit.distance() < delta.length() - minDepth) {
                    entered.add(hit.obstacle());
                    double share = hit.distance() / delta.length();
                    hits.add(shapes.describe(hit, from.fraction() + share * (to.fraction() - from.fraction())));
                }
            }
        }
        hits.sort(Comparator.comparingDouble(Hit::fraction).thenComparingInt(Hit::index));
        return hits;
    }
}
