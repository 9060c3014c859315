package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ray cast against one shape, through the BVH of its edges. */
public record RayCast(Outline outline, Vec origin, Vec direction, double tolerance, double slack, Effort effort) {
    /** Edges whose normals differ by less than this make one flat surface. */
    static final double FLAT = 1e-9;

    /** The first hit along a unit direction, up to and including {@code limit}. */
    public static @Nullable RayHit first(
            PreparedShape target, Vec origin, Vec direction, double limit, Tolerance tolerance, Budget budget) {
        budget.spend(64);
        Bounds from = Bounds.at(origin);
        double margin = tolerance.between(target.bounds(), from);
        double slack = Tolerance.ROUNDING.between(target.bounds(), from);
        var effort = new Effort(budget);
        if (!target.isCompound()) {
            return new RayCast(target.outline(), origin, direction, margin, slack, effort).first(limit);
        }
        Components components = target.components(budget);

        var best = new @Nullable RayHit[1];
        components.search(TraversalMetric.along(from.grown(margin + slack), direction), limit, effort, (i, rest) -> {
            RayHit hit =
                    new RayCast(components.get(i).outline(), origin, direction, margin, slack, effort).first(limit);
            if (hit == null || (best[0] != null && !precedes(hit, best[0], slack))) {
                return rest;
            }
            best[0] = hit;
            return hit.inside() ? EdgeBvh.STOP : Math.min(limit, hit.distance() + slack);
        });
        return best[0];
    }

    /** Whether a hit comes before another. At one distance a smooth surface wins, as a corner may lie in it. */
    private static boolean precedes(RayHit hit, RayHit other, double slack) {
        boolean together = Math.abs(hit.distance() - other.distance()) <= slack;
        return hit.inside()
                || ((together && hit.corner() != other.corner()) ? other.corner() : hit.distance() < other.distance());
    }

    private @Nullable RayHit first(double limit) {
        double reach = outline.radius() + tolerance;
        double toEdges = outline.distanceTo(origin, reach, effort);
        boolean onOutline = Math.abs(toEdges - outline.radius()) <= tolerance && toEdges <= reach;
        if (!onOutline && (toEdges < outline.radius() || outline.encloses(origin, effort))) {
            return new RayHit(0, origin, direction.negated(), true, false);
        }
        if (onOutline && !headsAway()) {
            return hitAt(0);
        }
        double distance = nextEdge(limit + tolerance);
        return distance <= limit + tolerance && Double.isFinite(distance) ? hitAt(Math.min(distance, limit)) : null;
    }

    /** For a ray that starts on the outline: whether it goes neither into the shape nor along it. */
    private boolean headsAway() {
        if (outline.radius() > tolerance) {
            return roundNormal(origin).dot(direction) * outline.radius() > slack;
        }
        if (edgesWithin(origin, outline.radius() + tolerance).stream()
                .anyMatch(edge -> runsAlong(edge) || entersThrough(edge))) {
            return false;
        }
        double next = nextEdge(Double.POSITIVE_INFINITY);
        return !(Double.isFinite(next) && outline.encloses(origin.plus(direction, next / 2), effort));
    }

    private boolean runsAlong(Edge edge) {
        return LineClip.through(edge, 0, 0, origin, direction).depth() <= tolerance
                && (liesAhead(edge.from()) || liesAhead(edge.to()));
    }

    /** Whether the ray goes in through an edge at its start. A wall thinner than the tolerance has no later edge to tell by. */
    private boolean entersThrough(Edge edge) {
        return outline.isFilled()
                && edge.outward().dot(direction) < 0
                && edge.distanceTo(origin) > slack
                && LineClip.through(edge, 0, 0, origin, direction).exit() > 0;
    }

    private boolean liesAhead(Vec vertex) {
        Vec relative = vertex.minus(origin);
        return direction.dot(relative) > tolerance && Math.abs(direction.cross(relative)) <= Math.max(tolerance, slack);
    }

    /** The distance to the first edge that the ray does not start on, if within the limit; else something greater. */
    private double nextEdge(double limit) {
        double reach = outline.radius() + tolerance;
        TraversalMetric along = TraversalMetric.along(Bounds.at(origin).grown(reach + slack), direction);
        return outline.tree().search(along, Math.nextUp(limit), effort, (i, nearest) -> {
            Edge edge = outline.edge(i);
            LineClip clip = LineClip.through(edge, outline.radius(), tolerance, origin, direction);
            boolean ahead = clip.exit() >= 0 && edge.distanceTo(origin) > reach;
            return ahead ? Math.min(nearest, Math.max(0, clip.enter())) : nearest;
        });
    }

    private RayHit hitAt(double distance) {
        Vec point = origin.plus(direction, distance);
        Vec normal = outline.radius() > slack ? roundNormal(point) : flatNormal(point);
        return new RayHit(distance, point, normal == null ? direction.negated() : normal, false, normal == null);
    }

    private Vec roundNormal(Vec point) {
        return point.minus(outline.edge(0).nearestTo(point)).unit();
    }

    /** Null where the outline has no single normal. */
    private @Nullable Vec flatNormal(Vec point) {
        double nearest = outline.distanceTo(point, Double.POSITIVE_INFINITY, effort);
        List<Edge> edges = edgesWithin(point, nearest + slack);
        Vec normal = edges.get(0).outward();
        boolean flat = edges.stream()
                .allMatch(e -> !e.isPoint() && Math.abs(e.outward().cross(normal)) < FLAT);
        boolean atStart = !outline.isFilled() && outline.vertex(0).minus(point).length() <= nearest + slack;
        double facing = normal.dot(direction);
        if (!flat || atStart || (!outline.isFilled() && Math.abs(facing) < FLAT)) {
            return null;
        }
        return facing > 0 && !outline.isFilled() ? normal.negated() : normal;
    }

    private List<Edge> edgesWithin(Vec point, double distance) {
        var edges = new ArrayList<Edge>();
        outline.forEachNear(Bounds.at(point).grown(distance + slack), effort, edge -> {
            if (edge.distanceTo(point) <= distance) {
                edges.add(edge);
            }
        });
        return edges;
    }
}
