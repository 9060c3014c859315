package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import org.jspecify.annotations.Nullable;

/**
 * The surface that several shapes make together where a ray hits a corner. Of the edges that meet there, the two on
 * either side of the ray are what it sees. If they run in one line, the corner is only a seam in a flat surface.
 */
public final class Seam {
    private final RayHit hit;
    private final Vec back;
    private final Effort effort;

    /** Along the nearest edges, counter-clockwise and clockwise from the way back along the ray. */
    private @Nullable Vec left;

    private @Nullable Vec right;

    public Seam(RayHit hit, Vec direction, Budget budget) {
        this.hit = hit;
        this.back = direction.negated();
        this.effort = new Effort(budget);
    }

    /** Adds the straight edges of a shape that pass within {@code reach} of the hit. */
    public void add(PreparedShape shape, double reach) {
        Bounds near = Bounds.at(hit.point()).grown(reach);
        shape.forEachComponent(
                near,
                effort.budget(),
                part -> part.outline().forEachNear(near, effort, edge -> {
                    if (!part.hasRadius() && edge.distanceTo(hit.point()) <= reach) {
                        addArm(edge.to(), edge.vector(), reach);
                        addArm(edge.from(), edge.vector().negated(), reach);
                    }
                }));
    }

    private void addArm(Vec end, Vec along, double reach) {
        if (end.minus(hit.point()).length() <= reach) {
            return;
        }
        Vec arm = along.unit();
        if (back.cross(arm) > -RayCast.FLAT && (left == null || arm.dot(back) > left.dot(back))) {
            left = arm;
        }
        if (back.cross(arm) < RayCast.FLAT && (right == null || arm.dot(back) > right.dot(back))) {
            right = arm;
        }
    }

    /** The hit, with the surface's normal if that is flat. */
    public RayHit resolved() {
        if (left == null
                || right == null
                || left.plus(right).length() >= RayCast.FLAT
                || Math.abs(back.cross(left)) < RayCast.FLAT
                || left.right().minus(back).isZero()) {
            return hit;
        }
        return new RayHit(hit.distance(), hit.point(), left.right(), false, false);
    }
}
