package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.area.Curve;
import dev.hitbox.narrowphase.area.IntersectionArea;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** The area of a compound, and the area that it shares with another shape. What parts share counts once. */
public final class UnionArea {
    private UnionArea() {}

    public static double of(PreparedShape compound, Budget budget) {
        Components components = compound.components(budget);
        if (components.list().size() == 1 || !compound.hasRadius()) {
            return components.list().stream()
                    .mapToDouble(component -> component.area(budget))
                    .reduce(0, Double::sum);
        }
        double slack = Tolerance.ROUNDING.at(compound.bounds().magnitude());
        return new Boundary(components, slack, new Effort(budget)).area(compound.bounds());
    }

    public static double shared(PreparedShape a, PreparedShape b, Budget budget) {
        double smaller = Math.min(a.area(budget), b.area(budget));
        if (smaller <= 0 || !a.bounds().intersects(b.bounds())) {
            return 0;
        }
        Components ofA = a.components(budget);
        Components ofB = b.components(budget);
        var effort = new Effort(budget);
        double[] sum = {0};
        if (a.hasRadius() || b.hasRadius()) {
            double slack = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
            var first = new Boundary(ofA, slack, effort);
            var second = new Boundary(ofB, slack, effort);
            Bounds window = a.bounds().intersection(b.bounds());
            // The outline of the intersection is what each outline has inside the other union.
            sum[0] = first.areaInside(second, window, true) + second.areaInside(first, window, false);
        } else {
            ofA.searchPairs(ofB, Vec.ZERO, 0, effort, (i, j, limit) -> {
                sum[0] += IntersectionArea.of(ofA.get(i), ofB.get(j), budget);
                return limit;
            });
        }
        return Math.max(0, Math.min(smaller, sum[0]));
    }

    /**
     * The outline of a union whose components may overlap, as exact segments and arcs. Areas follow from it by Green's
     * theorem. A piece is judged by probes just to either side of its middle, so outlines that coincide count once
     * where they face the same way, and not at all where they form a seam.
     */
    record Boundary(Components components, double slack, Effort effort) {
        /** Visits at least the pieces that meet a region. */
        void forEachNear(Bounds region, Consumer<Curve> visitor) {
            components.forEachNear(region, effort, own -> {
                if (hasArea(own)) {
                    Outline outline = components.get(own).outline();
                    Curve.forEachNear(
                            outline,
                            region,
                            effort,
                            curve -> exposed(curve, own).forEach(visitor));
                }
            });
        }

        /** The pieces of a component's curve that no other covers. Polygons among them do not overlap each other. */
        private List<Curve> exposed(Curve curve, int own) {
            boolean round = components.get(own).hasRadius();
            IntPredicate mayCover = other -> other != own
                    && (round ? hasArea(other) : components.get(other).hasRadius());
            CurveClipper.PieceTest covers =
                    (piece, other) -> holdsProbe(other, piece, 1) || (other < own && holdsProbe(other, piece, -1));
            return new CurveClipper(curve, slack, effort)
                    .clip(components, 0, mayCover, covers)
                    .remaining();
        }

        double area(Bounds bounds) {
            double[] sum = {0};
            forEachNear(bounds.grown(slack), piece -> sum[0] += piece.areaFrom(bounds.center()));
            return sum[0];
        }

        private double areaInside(Boundary other, Bounds window, boolean countsCoinciding) {
            double[] sum = {0};
            CurveClipper.PieceTest isInside =
                    (piece, i) -> other.holdsProbe(i, piece, -1) && (countsCoinciding || other.holdsProbe(i, piece, 1));
            forEachNear(window.grown(slack), curve -> {
                var clipper =
                        new CurveClipper(curve, slack, effort).clip(other.components, 0, other::hasArea, isInside);
                clipper.removed().forEach(piece -> sum[0] += piece.areaFrom(window.center()));
            });
            return sum[0];
        }

        private boolean hasArea(int index) {
            return components.get(index).shape().hasArea();
        }

        /** Whether a component holds the point just outside (1) or just inside (−1) the middle of a piece. */
        private boolean holdsProbe(int index, Curve piece, int side) {
            Vec probe = piece.at(0.5).plus(piece.outwardAt(0.5), side * slack / 2);
            Outline outline = components.get(index).outline();
            return outline.radius() > 0
                    ? outline.edge(0).distanceTo(probe) < outline.radius()
                    : outline.encloses(probe, effort);
        }
    }
}
