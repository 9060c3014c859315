package dev.hitbox.query.separate;

/**
 * Minimizes the quadratic penalty function {@code Σ (move − anchor)² + stiffness · Σ violation²} over some half-planes, by
 * nonlinear conjugate gradients (Polak–Ribière) with a Newton line search. The function is convex and piecewise
 * quadratic.
 */
final class PenaltySolver {
    /** It stops once the squared gradient has fallen by this factor. */
    private static final double CONVERGED = 1e-6;

    /**
     * A stiffer penalty would move shapes out of the range in which the half-planes hold, and needs iterations in
     * proportion to its root. Beyond this, or what the iterations allow, the anchors are drawn toward the present moves
     * instead (a proximal term), which has the same fixed points.
     */
    private static final double MAX_STIFFNESS = 1000;

    private static final int MAX_NEWTON_STEPS = 32;

    private final HalfPlanes planes;
    private final double[] moves;
    private final double[] anchors;
    private final double stiffness;
    private final double[] direction;

    /** For each half-plane: its violation, margin included, and how fast that falls along the direction. */
    private final double[] violations;

    private final double[] rates;

    private PenaltySolver(HalfPlanes planes, double[] moves, double[] anchors, double stiffness) {
        this.anchors = anchors;
        this.planes = planes;
        this.moves = moves;
        this.stiffness = stiffness;
        direction = new double[moves.length];
        violations = new double[planes.size()];
        rates = new double[planes.size()];
        for (int k = 0; k < violations.length; k++) {
            violations[k] = planes.violation(k, moves) + planes.margin(k);
        }
    }

    static void minimize(HalfPlanes planes, Placement placement, double stiffness, int iterations, Gaps effort) {
        double[] moves = placement.coordinates();
        double most = Math.min(stiffness, Math.max(MAX_STIFFNESS, iterations * iterations / 2.5));
        double[] anchors = placement.anchors().clone();
        for (int i = 0; i < moves.length; i++) {
            anchors[i] += (moves[i] - anchors[i]) * (1 - most / stiffness);
        }
        new PenaltySolver(planes, moves, anchors, most).run(iterations, effort);
    }

    private void run(int iterations, Gaps effort) {
        double[] force = new double[moves.length];
        double[] before = new double[moves.length];
        double first = 0;
        double previous = 0;
        for (int iteration = 0; iteration < iterations; iteration++) {
            effort.spend(16 + 3L * planes.size() + moves.length);
            double[] spare = before;
            before = force;
            force = negativeGradient(spare);
            double squared = dot(force, force);
            first = iteration == 0 ? squared : first;
            if (squared <= CONVERGED * first) {
                return;
            }
            double beta = iteration == 0 ? 0 : Math.max(0, (squared - dot(force, before)) / previous);
            for (int i = 0; i < moves.length; i++) {
                direction[i] = force[i] + beta * direction[i];
            }
            previous = squared;
            advance(lineSearch());
        }
    }

    private double[] negativeGradient(double[] force) {
        for (int i = 0; i < moves.length; i++) {
            force[i] = anchors[i] - moves[i];
        }
        for (int k = 0; k < violations.length; k++) {
            if (violations[k] > 0) {
                planes.push(k, stiffness * violations[k], force);
            }
        }
        return force;
    }

    /** Newton's method on the derivative along the direction, kept within a bracket of its root. */
    private double lineSearch() {
        for (int k = 0; k < rates.length; k++) {
            rates[k] = planes.dot(k, direction);
        }
        double along = dot(moves, direction) - dot(anchors, direction);
        double length = dot(direction, direction);
        double step = 0;
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
            double pull = 0;
            double curvature = 0;
            for (int k = 0; k < rates.length; k++) {
                double violation = violations[k] - step * rates[k];
                // 1 or 0 without a branch, which would be mispredicted half of the time.
                double rate = rates[k] * (0.5 + Math.copySign(0.5, violation));
                pull += rate * violation;
                curvature += rate * rate;
            }
            double change = (stiffness * pull - along - step * length) / (length + stiffness * curvature);
            if (!Double.isFinite(change) || (i == 0 && change < 0)) {
                return step;
            }
            if (Math.abs(change) <= 0.15 * step) {
                return step + change;
            }
            low = change > 0 ? step : low;
            high = change > 0 ? high : step;
            step = step + change > low && step + change < high ? step + change : (low + high) / 2;
        }
        return low;
    }

    private void advance(double step) {
        for (int i = 0; i < moves.length; i++) {
            moves[i] += step * direction[i];
        }
        for (int k = 0; k < violations.length; k++) {
            violations[k] -= step * rates[k];
        }
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
