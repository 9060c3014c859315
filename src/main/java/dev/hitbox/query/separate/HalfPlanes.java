package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Vec;
import java.util.Arrays;

/**
 * The convex subproblem of a {@link Descent}: the least moves that keep to some half-planes, {@code normal · (move b −
 * move a) ≥ offset}. It is solved roughly by a {@linkplain #minimizePenalty penalty}, or {@linkplain #solveExactly
 * exactly}.
 */
final class HalfPlanes implements AutoCloseable {
    /** Two slots and four numbers, and the solvers' two numbers. */
    private static final int BYTES_EACH = 2 * Integer.BYTES + 6 * Double.BYTES;

    private static final int MAX_SWEEPS = 20_000;

    /** Hildreth's method gives up if so many sweeps do not halve the largest step. */
    private static final int PATIENCE = 200;

    private final Reservation memory;
    private final Gaps effort;
    private int[] slots = {};
    private double[] numbers = {};
    private int size;

    HalfPlanes(Budget budget, Gaps effort) {
        memory = budget.hold(0);
        this.effort = effort;
    }

    /** The {@code margin} is what an iterative solver aims beyond the offset, so as to pass it in finite time. */
    void add(int a, int b, Vec normal, double offset, double margin) {
        if (2 * size == slots.length) {
            int capacity = 2 * size + 16;
            memory.resize((long) BYTES_EACH * capacity);
            slots = Arrays.copyOf(slots, 2 * capacity);
            numbers = Arrays.copyOf(numbers, 4 * capacity);
        }
        slots[2 * size] = 2 * a;
        slots[2 * size + 1] = 2 * b;
        numbers[4 * size] = normal.x();
        numbers[4 * size + 1] = normal.y();
        numbers[4 * size + 2] = offset;
        numbers[4 * size + 3] = margin;
        size++;
    }

    void clear() {
        size = 0;
    }

    /** The left side of constraint k for a vector of moves. */
    private double dot(int k, double[] moves) {
        int a = slots[2 * k];
        int b = slots[2 * k + 1];
        return numbers[4 * k] * (moves[b] - moves[a]) + numbers[4 * k + 1] * (moves[b + 1] - moves[a + 1]);
    }

    /** Positive if constraint k does not hold. */
    private double violation(int k, double[] moves) {
        return numbers[4 * k + 2] - dot(k, moves);
    }

    /** Adds a multiple of constraint k's gradient to a vector of moves, whose last slot stays at zero. */
    private void push(int k, double amount, double[] moves) {
        int a = slots[2 * k];
        int b = slots[2 * k + 1];
        double x = amount * numbers[4 * k];
        double y = amount * numbers[4 * k + 1];
        moves[a] -= x;
        moves[a + 1] -= y;
        if (b < moves.length - 2) {
            moves[b] += x;
            moves[b + 1] += y;
        }
    }

    /** The squared length of constraint k's gradient: 2, or 1 if b is the fixed slot. */
    private int movableEnds(int k, double[] moves) {
        return slots[2 * k + 1] < moves.length - 2 ? 2 : 1;
    }

    @Override
    public void close() {
        memory.close();
    }

    /**
     * Hildreth's method, which is coordinate ascent on the dual. It is exact to rounding, with no margin, but slow on long
     * chains of contacts. Overwrites the moves, and returns whether they converged.
     */
    boolean solveExactly(double[] moves) {
        Arrays.fill(moves, 0);
        double[] multipliers = new double[size];
        double earlier = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            effort.spend(4 + 2L * size);
            double largest = 0;
            double scale = 0;
            for (int k = 0; k < multipliers.length; k++) {
                double step = Math.max(-multipliers[k], violation(k, moves) / movableEnds(k, moves));
                if (step != 0) {
                    multipliers[k] += step;
                    push(k, step, moves);
                    largest = Math.max(largest, Math.abs(step));
                }
                scale = Math.max(scale, multipliers[k]);
            }
            if (largest <= Math.ulp(scale) / 2) {
                return true;
            }
            if (sweep % PATIENCE == 0) {
                if (largest > earlier / 2) {
                    return largest < 1e-12 * scale;
                }
                earlier = largest;
            }
        }
        return false;
    }

    /** Improves the placement by at most so many iterations of the {@link PenaltySolver}. */
    void minimizePenalty(Placement placement, double stiffness, int iterations) {
        double[] moves = placement.coordinates();
        double most = Math.min(stiffness, Math.max(PenaltySolver.MAX_STIFFNESS, iterations * iterations / 2.5));
        double[] anchors = placement.anchors().clone();
        for (int i = 0; i < moves.length; i++) {
            anchors[i] += (moves[i] - anchors[i]) * (1 - most / stiffness);
        }
        new PenaltySolver(moves, anchors, most).run(iterations);
    }

    /**
     * Minimizes the quadratic penalty function {@code Σ (move − anchor)² + stiffness · Σ violation²} over the half-planes, by
     * nonlinear conjugate gradients (Polak–Ribière) with a Newton line search. The function is convex and piecewise
     * quadratic.
     */
    private final class PenaltySolver {
        /** It stops once the squared gradient has fallen by this factor. */
        private static final double CONVERGED = 1e-6;

        /**
         * A stiffer penalty would move shapes out of the range in which the half-planes hold, and needs iterations in
         * proportion to its root. Beyond this, or what the iterations allow, the anchors are drawn toward the present moves
         * instead (a proximal term), which has the same fixed points.
         */
        private static final double MAX_STIFFNESS = 1000;

        private static final int MAX_NEWTON_STEPS = 32;

        private final double[] moves;
        private final double[] anchors;
        private final double stiffness;
        private final double[] direction;

        /** For each half-plane: its violation, margin included, and how fast that falls along the direction. */
        private final double[] violations;

        private final double[] rates;

        private PenaltySolver(double[] moves, double[] anchors, double stiffness) {
            this.anchors = anchors;

            this.moves = moves;
            this.stiffness = stiffness;
            direction = new double[moves.length];
            violations = new double[size];
            rates = new double[size];
            for (int k = 0; k < violations.length; k++) {
                violations[k] = violation(k, moves) + numbers[4 * k + 3];
            }
        }

        private void run(int iterations) {
            double[] force = new double[moves.length];
            double[] before = new double[moves.length];
            double first = 0;
            double previous = 0;
            for (int iteration = 0; iteration < iterations; iteration++) {
                effort.spend(16 + 3L * size + moves.length);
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
                    push(k, stiffness * violations[k], force);
                }
            }
            return force;
        }

        /** Newton's method on the derivative along the direction, kept within a bracket of its root. */
        private double lineSearch() {
            for (int k = 0; k < rates.length; k++) {
                rates[k] = HalfPlanes.this.dot(k, direction);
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
}
