package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;
import java.util.List;

/** Two shapes of which one is concave or has very many vertices, compared edge by edge. */
record OutlineEncounter(Collider a, Collider b, Outlines outlines) implements Encounter {
    @Override
    public Relation relation(double tolerance) {
        return new Verdict(outlines, tolerance).relation();
    }

    @Override
    public double distance(double limit) {
        return outlines.coreDistance(limit + outlines.radius() + outlines.slack()) - outlines.radius();
    }

    @Override
    public Separation separation(Relation relation, double tolerance) {
        if (relation != Relation.OVERLAPPING) {
            return Slides.nearestPoints(outlines, relation == Relation.SEPARATE || outlines.radius() > tolerance);
        }
        Vec push = new Push(List.of(outlines), tolerance).shortestWithin(a.hull(), b.hull());
        Separation freed = Slides.nearestPoints(outlines.moved(push), outlines.radius() > outlines.slack());
        Vec normal = push.isZero() ? freed.normal() : push.unit();
        return new Separation(
                -push.length(), normal, freed.pointA(), freed.pointA().minus(push));
    }
}
