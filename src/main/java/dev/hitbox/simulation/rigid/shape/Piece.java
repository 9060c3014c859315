package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.simulation.result.Event;
import java.util.ArrayList;

/**
 * A convex piece of a wall, an obstacle or a body: in the world's frame, or with the body's centroid at the origin.
 *
 * @param id its number among all of the scene's: walls first, then obstacles, then bodies
 * @param reach the distance of the core's farthest vertex from the origin, which bounds what turning can move
 * @param inradius the distance from the mean of the vertices to the outline
 */
public record Piece(int id, Owner owner, Hull hull, Bounds bounds, double reach, double inradius) {
    public static final int WALLS = 4;

    /** A turn, in radians, that counts as none. */
    private static final double STRAIGHT = 1e-7;

    /** What a piece is part of, as events name it. */
    public record Owner(Event.Kind kind, int index, Tags tags) {}

    static Piece of(int id, Owner owner, Convex convex) {
        var hull = new Hull(corners(convex.vertices()), convex.radius());
        Vec mean = Vec.ZERO;
        double reach = 0;
        for (int i = 0; i < hull.size(); i++) {
            var vertex = new Vec(hull.x(i), hull.y(i));
            mean = mean.plus(vertex, 1.0 / hull.size());
            reach = Math.max(reach, vertex.length());
        }
        double inradius = hull.size() > 2 ? Double.POSITIVE_INFINITY : 0;
        for (int face = 0; face < hull.size(); face++) {
            inradius = Math.min(inradius, Math.abs(hull.above(face, mean.x(), mean.y())));
        }
        Bounds bounds = convex.bounds();
        return new Piece(id, owner, hull, bounds, reach, inradius + convex.radius());
    }

    /** Drops the vertices at which a ring all but goes straight on, since rounding could not tell their faces apart. */
    private static Points corners(Points ring) {
        if (ring.size() <= 3) {
            return ring;
        }
        var corners = new ArrayList<Vec>(ring.size());
        Vec last = ring.get(ring.size() - 1);
        for (int i = 0; i < ring.size(); i++) {
            Vec in = ring.get(i).minus(last);
            Vec out = ring.get((i + 1) % ring.size()).minus(ring.get(i));
            if (in.cross(out) > STRAIGHT * in.dot(out)) {
                last = ring.get(i);
                corners.add(last);
            }
        }
        return corners.size() < 2 ? ring : Points.of(corners);
    }

    /** Wall 0, 1, 2 or 3 of an enclosure: minX, maxX, minY or maxY. */
    static Piece wall(int index, Bounds inside) {
        double far = Double.POSITIVE_INFINITY;
        Vec axis = index < 2 ? Vec.X : Vec.X.left();
        Hull hull = index % 2 == 0
                ? Hull.halfPlane(axis.times(index < 2 ? inside.minX() : inside.minY()), axis)
                : Hull.halfPlane(axis.times(index < 2 ? inside.maxX() : inside.maxY()), axis.negated());
        var beyond = new Bounds(
                index == 1 ? inside.maxX() : -far,
                index == 3 ? inside.maxY() : -far,
                index == 0 ? inside.minX() : far,
                index == 2 ? inside.minY() : far);
        return new Piece(index, new Owner(Event.Kind.WALL, index, Tags.NONE), hull, beyond, 0, far);
    }

    /** An upper estimate of the heap that the piece of such a shape takes. */
    static long bytes(Convex convex) {
        return 288 + 32L * convex.size();
    }
}
