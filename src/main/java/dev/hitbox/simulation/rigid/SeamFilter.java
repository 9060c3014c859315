package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.List;

/**
 * Removes ghost collisions. Where pieces are flush, as tiles or the pieces of a concave shape are, one of them alone
 * can give a normal that their union does not have: that of a face which a neighbour covers, or of a corner that a
 * neighbour continues. Such a manifold is replaced by one on an exposed face, or dropped.
 */
final class SeamFilter {
    private final RigidWorld world;

    SeamFilter(RigidWorld world) {
        this.world = world;
    }

    /** Corrects a manifold whose normal points out of {@code own}, with the two fixtures placed as those hulls. */
    void correct(Fixture own, Hull hull, Fixture other, Hull otherHull, double size, Manifold manifold) {
        PieceSet set = own.siblings;
        if (set == null || manifold.count == 0 || !isGhost(set, own.piece, hull, other, manifold)) {
            return;
        }
        double nx = manifold.normalX;
        double ny = manifold.normalY;
        double distance = manifold.distance;
        int across = otherHull.size() / 2;
        boolean buried = hull.coreContains(
                (otherHull.x(0) + otherHull.x(across)) / 2, (otherHull.y(0) + otherHull.y(across)) / 2, 0);
        double best = buried ? Double.NEGATIVE_INFINITY : Math.min(0, distance) - Tolerances.SEAM_EXTRA_DEPTH * size;
        int bestFace = -1;
        for (int face = 0; face < hull.size() && hull.size() > 1; face++) {
            world.budget.spend(4L * otherHull.size());
            manifold.clip(hull, face, otherHull);
            double gap = manifold.count == 0 ? best : manifold.separation[manifold.deepest()];
            if (gap > best && !isGhost(set, own.piece, hull, other, manifold)) {
                best = gap;
                bestFace = face;
            }
        }
        if (bestFace < 0) {
            manifold.reset(nx, ny, distance, Manifold.Reference.NEITHER);
        } else {
            manifold.clip(hull, bestFace, otherHull);
            manifold.distance = best;
        }
    }

    private boolean isGhost(PieceSet set, Piece own, Hull hull, Fixture other, Manifold manifold) {
        int deepest = manifold.deepest();
        return isCovered(set, own, hull, other, manifold, deepest, deepest)
                && (manifold.reference != Manifold.Reference.A
                        || isCovered(set, own, hull, other, manifold, 0, manifold.count - 1));
    }

    /**
     * Whether a neighbour holds the place on the piece that is midway between two points of the manifold, and goes on
     * from there along the normal. The union's outline then does not face that way.
     */
    private boolean isCovered(PieceSet set, Piece own, Hull hull, Fixture other, Manifold manifold, int i, int k) {
        double tolerance = set.tolerance();
        double toCore = (manifold.separation[i] + manifold.separation[k]) / 4 + hull.radius();
        var normal = new Vec(manifold.normalX, manifold.normalY);
        var middle = new Vec((manifold.x[i] + manifold.x[k]) / 2, (manifold.y[i] + manifold.y[k]) / 2);
        Vec place = hull.localPoint(middle.plus(normal, -toCore));
        Vec outward = hull.localDirection(normal);
        double beyond = (manifold.reference == Manifold.Reference.A ? 1 : Tolerances.SEAM_AT_CORNER) * tolerance;
        double level = outward.dot(place) + beyond;

        List<Piece> neighbours = set.neighbours(own, world.budget);
        for (int n = 0; n < neighbours.size(); n++) {
            Piece neighbour = neighbours.get(n);
            Hull beside = neighbour.hull();
            world.budget.spend(beside.size());
            if (Math.abs(beside.radius() - hull.radius()) <= tolerance
                    && neighbour.bounds().grown(tolerance).intersects(Bounds.at(place))
                    && beside.coreContains(place.x(), place.y(), tolerance)
                    && beside.coreExtent(outward.x(), outward.y()) > level
                    && world.tagsMeet(neighbour, other.piece)
                    && (world.isOneWay(own) || !world.isOneWay(neighbour) || isAbove(other.body, beside))) {
                return true;
            }
        }
        return false;
    }

    /** A one-way obstacle hides a solid one's side only from what lies on top of it. */
    private boolean isAbove(RigidBody body, Hull obstacle) {
        return world.up.dot(body.positionAt(0)) > obstacle.extent(world.up.x(), world.up.y());
    }
}
