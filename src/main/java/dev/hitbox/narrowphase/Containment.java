package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.compound.UnionContainment;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.outline.EdgeClassifier;
import dev.hitbox.narrowphase.outline.OutlinePair;

/** Whether no part of one shape lies outside another. */
public final class Containment {
    private Containment() {}

    public static boolean holds(PreparedShape outer, PreparedShape inner, double tolerance, Budget budget) {
        if (!outer.bounds().grown(tolerance).contains(inner.bounds())) {
            return false;
        }
        if (inner.shape().isEmpty()) {
            return false;
        }
        if (outer.isCompound() || inner.isCompound()) {
            return outer.shape().equals(inner.shape()) || UnionContainment.holds(outer, inner, tolerance, budget);
        }
        if (outer.prefersHull(0)) {
            return inConvex(outer.hull(), inner.hull(), tolerance, budget);
        }
        return inOutline(OutlinePair.of(outer, inner, new Effort(budget)), tolerance);
    }

    private static boolean inConvex(Convex outer, Convex inner, double tolerance, Budget budget) {
        MinkowskiDifference region = MinkowskiDifference.of(outer, Convex.ORIGIN, budget);
        Points vertices = inner.vertices();
        budget.spend(4L * vertices.size() * outer.size());
        for (int i = 0; i < vertices.size(); i++) {
            if (region.distance(vertices.get(i)) + inner.radius() > tolerance) {
                return false;
            }
        }
        return true;
    }

    /** Whether the pair's a holds its b. It has no radius, since round shapes are convex. */
    private static boolean inOutline(OutlinePair pair, double tolerance) {
        double margin = pair.b().radius() - tolerance;
        if (margin > 0) {
            return pair.a().encloses(pair.vertexOfB(0), pair.effort()) && pair.coreDistance(margin) >= margin;
        }
        double band = EdgeClassifier.band(-margin, pair.slack());
        if (new EdgeClassifier(pair, band).edgesLeave()) {
            return false;
        }
        return !pair.b().isFilled()
                || (!new EdgeClassifier(pair.swapped(), band).edgesEnter() && coversInterior(pair, band));
    }

    /** Whether a holds a point deep in b, which rules out a shape that exactly fills a hole, or a closed chain. */
    private static boolean coversInterior(OutlinePair pair, double band) {
        Vec point = pair.b().interiorPoint(pair.effort());
        return pair.a().encloses(point, pair.effort()) || pair.a().distanceTo(point, band, pair.effort()) <= band;
    }
}
