package dev.hitbox.narrowphase.convex;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;

/**
 * The support feature of a core in some direction: one vertex, or an edge from {@code low} to {@code high}.
 */
public record SupportFeature(Vec low, Vec high) {
    /** The points of two convex cores that face each other along {@code normal}, mid-way along any shared span. */
    public static Edge across(Points a, Points b, Vec normal, double slack) {
        Vec tangent = normal.left();
        SupportFeature onA = of(a, normal, tangent, slack);
        SupportFeature onB = of(b, normal.negated(), tangent, slack);
        double lowB = onB.low.minus(onA.low).dot(tangent);
        double middle = (Math.max(0, lowB) + Math.min(onA.span(tangent), lowB + onB.span(tangent))) / 2;
        return Edge.between(onA.at(middle, tangent), onB.at(middle - lowB, tangent));
    }

    private static SupportFeature of(Points core, Vec direction, Vec tangent, double slack) {
        Vec farthest = core.get(0);
        for (int i = 1; i < core.size(); i++) {
            farthest = core.get(i).minus(farthest).dot(direction) > 0 ? core.get(i) : farthest;
        }
        Vec low = farthest;
        Vec high = farthest;
        for (int i = 0; i < core.size(); i++) {
            Vec vertex = core.get(i);
            if (farthest.minus(vertex).dot(direction) <= slack) {
                low = vertex.minus(low).dot(tangent) < 0 ? vertex : low;
                high = vertex.minus(high).dot(tangent) > 0 ? vertex : high;
            }
        }
        return new SupportFeature(low, high);
    }

    private double span(Vec tangent) {
        return high.minus(low).dot(tangent);
    }

    private Vec at(double along, Vec tangent) {
        return along >= span(tangent) ? high : low.plus(high.minus(low).unit(), Math.max(0, along));
    }
}
