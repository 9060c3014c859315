package dev.hitbox.narrowphase.area;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.narrowphase.Containment;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * The area of intersection of two shapes, by signed trapezoids and without clipping either.
 *
 * <p>A region is the signed sum of the trapezoids under its edges: plus under an upper edge, minus under a lower one.
 * The shared area is therefore the signed sum, over pairs of edges, of the trapezoid under both. Each term is
 * continuous in the coordinates, so edges that coincide or meet at vertices need no care.
 */
public final class IntersectionArea {
    /** The error allowed for one shape's arcs, as a fraction of the smaller area. */
    private static final double ARC_ERROR = 2e-5;

    private IntersectionArea() {}

    /** The trapezoid under an edge, from {@code left} to {@code right}, with heights above a common base. */
    private record Trapezoid(double left, double right, double leftHeight, double slope, double sign) {
        double heightAt(double x) {
            return leftHeight + (x - left) * slope;
        }
    }

    /** For shapes that are no compounds. */
    public static double of(PreparedShape a, PreparedShape b, Budget budget) {
        double smaller = Math.min(a.area(budget), b.area(budget));
        if (smaller <= 0 || !a.bounds().intersects(b.bounds())) {
            return 0;
        }
        if (a.shape() instanceof Aabb && b.shape() instanceof Aabb) {
            Bounds shared = a.bounds().intersection(b.bounds());
            return shared.width() * shared.height();
        }
        if (a.shape() instanceof Circle one && b.shape() instanceof Circle other) {
            return Math.min(smaller, CircleIntersection.area(one, other));
        }
        double rounding = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
        if (Containment.holds(a, b, rounding, budget) || Containment.holds(b, a, rounding, budget)) {
            return smaller;
        }
        Bounds window = a.bounds().intersection(b.bounds());
        // Arcs inside the window are no longer than its perimeter, which is under three diagonals.
        double sagitta = Math.max(ARC_ERROR * smaller / (2 * window.diagonal()), 1e-9 * window.diagonal());
        double sum =
                sumOverPairs(trapezoids(a, window, sagitta, budget), trapezoids(b, window, sagitta, budget), budget);
        return Math.max(0, Math.min(smaller, sum));
    }

    /** Sorted by left end. An edge below the window is below all of the other shape, where its terms cancel. */
    private static List<Trapezoid> trapezoids(PreparedShape shape, Bounds window, double sagitta, Budget budget) {
        var trapezoids = new ArrayList<Trapezoid>();
        Consumer<Edge> add = edge -> addTrapezoid(edge, window.minY(), trapezoids);
        var above = new Bounds(window.minX(), window.minY(), window.maxX(), Double.POSITIVE_INFINITY);
        Curve.forEachNear(
                shape.outline(), above, new Effort(budget), curve -> curve.forEachChord(window, sagitta, add));
        budget.spend(32L * trapezoids.size());
        trapezoids.sort(Comparator.comparingDouble(Trapezoid::left));
        return trapezoids;
    }

    private static void addTrapezoid(Edge edge, double base, List<Trapezoid> trapezoids) {
        boolean upper = edge.x2() < edge.x1();
        Vec left = upper ? edge.to() : edge.from();
        double slope = (edge.y2() - edge.y1()) / (edge.x2() - edge.x1());
        if (Double.isFinite(slope)) {
            trapezoids.add(
                    new Trapezoid(left.x(), Math.max(edge.x1(), edge.x2()), left.y() - base, slope, upper ? 1 : -1));
        }
    }

    /** Each trapezoid, in order of left ends, meets those of the other list that start within it. */
    private static double sumOverPairs(List<Trapezoid> a, List<Trapezoid> b, Budget budget) {
        double sum = 0;
        for (int i = 0, j = 0; i < a.size() && j < b.size(); ) {
            sum += a.get(i).left <= b.get(j).left
                    ? sumAgainst(a.get(i++), b, j, budget)
                    : sumAgainst(b.get(j++), a, i, budget);
        }
        return sum;
    }

    private static double sumAgainst(Trapezoid trapezoid, List<Trapezoid> others, int first, Budget budget) {
        double sum = 0;
        int k = first;
        for (; k < others.size() && others.get(k).left < trapezoid.right; k++) {
            sum += others.get(k).sign * underBoth(trapezoid, others.get(k));
        }
        budget.spend(2L * (k - first));
        return trapezoid.sign * sum;
    }

    private static double underBoth(Trapezoid earlier, Trapezoid later) {
        double right = earlier.right < later.right ? earlier.right : later.right;
        double start = earlier.heightAt(later.left);
        double end = earlier.heightAt(right);
        double laterEnd = later.heightAt(right);
        double leadAtStart = start - later.leftHeight;
        double leadAtEnd = end - laterEnd;
        double lowStart = leadAtStart < 0 ? start : later.leftHeight;
        double lowEnd = leadAtEnd < 0 ? end : laterEnd;
        double twiceMean = lowStart + lowEnd;
        if (leadAtStart * leadAtEnd < 0) {
            double fraction = leadAtStart / (leadAtStart - leadAtEnd);
            twiceMean = start + fraction * (end - start) + fraction * lowStart + (1 - fraction) * lowEnd;
        }
        return twiceMean * (right - later.left) / 2;
    }
}
