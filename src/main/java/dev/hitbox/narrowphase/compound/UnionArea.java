package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.area.IntersectionArea;

/** The area of a compound, and the area that it shares with another shape. What parts share counts once. */
public final class UnionArea {
    private UnionArea() {}

    public static double of(PreparedShape compound, Budget budget) {
        Components components = compound.components(budget);
        if (components.list().size() == 1 || !components.hasRound()) {
            return components.list().stream()
                    .mapToDouble(component -> component.area(budget))
                    .reduce(0, Double::sum);
        }
        double slack = Tolerance.ROUNDING.at(compound.bounds().magnitude());
        return new UnionBoundary(components, slack, new Effort(budget)).area(compound.bounds());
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
        if (ofA.hasRound() || ofB.hasRound()) {
            double slack = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
            sum[0] = new UnionBoundary(ofA, slack, effort)
                    .intersectionArea(
                            new UnionBoundary(ofB, slack, effort), a.bounds().intersection(b.bounds()));
        } else {
            ofA.searchPairs(ofB, Vec.ZERO, 0, effort, (i, j, limit) -> {
                sum[0] += IntersectionArea.of(ofA.get(i), ofB.get(j), budget);
                return limit;
            });
        }
        return Math.max(0, Math.min(smaller, sum[0]));
    }
}
