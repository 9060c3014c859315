package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.convex.NormalCone;
import dev.hitbox.narrowphase.outline.Outline;
import org.jspecify.annotations.Nullable;

/** The normal cones of an outline's vertices, which tell what features can touch. */
final class VertexNormals {
    private VertexNormals() {}

    /** Whether this vertex is a local support point: no neighbour reaches farther in that unit direction. */
    static boolean isSupport(Outline outline, int i, Vec direction, double slack) {
        Edge in = outline.edge(outline.previous(i));
        Edge out = outline.edge(i);
        if ((outline.previous(i) != i && in.vector().dot(direction) < -slack)
                || out.vector().dot(direction) > slack) {
            return false;
        }
        // A reflex vertex passes the first test too, but in directions that point into the region.
        return !outline.isFilled() || in.outward().plus(out.outward()).dot(direction) > -1e-9;
    }

    /** Whether the normal cone of vertex i opposes that of vertex j of a core that, if this is filled, has no area. */
    static boolean sharesNormal(Outline outline, int i, Outline other, int j, double slack) {
        // The other cone spans half a turn or more, so it shares no direction without sharing an end of this one.
        return !outline.isFilled()
                || isSupport(
                        other, j, outline.edge(outline.previous(i)).outward().negated(), slack)
                || isSupport(other, j, outline.edge(i).outward().negated(), slack);
    }

    /** The direction in a vertex's normal cone that is nearest to this one; null at a reflex vertex. */
    static @Nullable Vec nearestNormal(Outline outline, int i, Vec direction) {
        if (!outline.isFilled()) {
            return direction;
        }
        var normals = new NormalCone(
                outline.edge(outline.previous(i)).outward(), outline.edge(i).outward());
        if (normals.first().cross(normals.last()) < 0) {
            return null;
        }
        return normals.contains(direction) ? direction : normals.leastBlocking(direction);
    }
}
