package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * Solves {@link Row rows} together: a linear complementarity problem with bounds. Projected Gauss-Seidel alone needs as
 * many sweeps as masses and levers differ, so the direct method alternates it with subspace minimisation (Silcowitz et
 * al., 2010): a sweep picks the rows that are within their bounds, and an LDLᵀ factorisation solves those exactly.
 *
 * <p>The factor is stored by its envelope, so rows should be added breadth first. A chain then takes linear time.
 */
final class RowSystem {
    private static final int BYTES_PER_ROW = 192;

    /** Rows leave the subspace one at a time for so many steps, which cannot add energy, and then all that would. */
    private static final int CAREFUL_STEPS = 12;

    static final int MAX_ROUNDS = 8;

    private final Budget budget;
    private final List<Row> rows = new ArrayList<>();
    private final List<Row> pool = new ArrayList<>();
    private int pooled;

    /** By body: its first row among those being laid out. */
    private final int[] firstRowOf;

    /** The rows of the subspace, and whether the factor is theirs. */
    private Row[] free = {};

    private int size;
    private boolean factored;

    /** Row i of the factor begins at column {@code firstColumn[i]}, and its column k is at {@code offset[i] + k}. */
    private int[] firstColumn = {};

    private int[] offset = {};
    private double[] factor = {};
    private double[] inversePivot = {};
    private double[] step = {};

    RowSystem(RigidWorld world) {
        budget = world.budget;
        firstRowOf = world.firstRowOf;
    }

    List<Row> rows() {
        return rows;
    }

    void clear() {
        rows.clear();
        pooled = 0;
        factored = false;
    }

    void add(Row row) {
        rows.add(row);
    }

    /** Adds a row that only pushes. It is the caller's until {@link #clear}. */
    Row newRow(RigidBody a, RigidBody b) {
        if (pooled == pool.size()) {
            budget.reserve(BYTES_PER_ROW);
            pool.add(new Row(a, b));
        }
        Row row = pool.get(pooled++).reset(a, b);
        rows.add(row);
        return row;
    }

    /** To be called when a row's Jacobian or compliance has changed. */
    void invalidate() {
        factored = false;
    }

    /** Whether a factorisation of all rows takes at most so many times the work that is normally allowed. */
    boolean isAffordable(double times) {
        select(true);
        factored = false;
        return layOut() <= times * (Tolerances.FACTOR_WORK + Tolerances.FACTOR_WORK_PER_ROW * size);
    }

    /** Sweeps until no speed changes by more than the tolerance, and returns whether so many sweeps sufficed. */
    boolean iterate(double tolerance, int sweeps) {
        for (int sweep = 0; sweep < sweeps; sweep++) {
            budget.spend(4L * rows.size());
            double change = 0;
            for (int i = 0; i < rows.size(); i++) {
                double own = rows.get(i).solve();
                change = own > change ? own : change;
            }
            if (change <= tolerance) {
                return true;
            }
        }
        return false;
    }

    /** Solves to the tolerance. If friction keeps it from that, the rows within their bounds still hold exactly. */
    void solve(double tolerance) {
        solve(tolerance, MAX_ROUNDS);
    }

    void solve(double tolerance, int rounds) {
        for (int round = 0; round < rounds && !iterate(tolerance, 1); round++) {
            int steps = 0;
            while (!minimise(steps++ < CAREFUL_STEPS)) {
                budget.spend(size);
            }
        }
    }

    /** Steps toward the solution of the rows within their bounds, and returns false if one has reached a bound. */
    private boolean minimise(boolean stopAtBound) {
        select(false);
        if (!factored) {
            factorise();
        }
        substitute();
        double fraction = 1;
        int blocking = -1;
        for (int i = 0; i < size; i++) {
            double room = (step[i] > 0 ? free[i].max : free[i].min) - free[i].impulse;
            if (Math.abs(room) < fraction * Math.abs(step[i])) {
                fraction = room / step[i];
                blocking = i;
            }
        }
        for (int i = 0; i < size; i++) {
            free[i].pushTo(free[i].impulse + (stopAtBound && i != blocking ? fraction : 1) * step[i]);
        }
        return blocking < 0;
    }

    /** Picks all rows, or those within their bounds. The last comes first, as in the reverse Cuthill-McKee order. */
    private void select(boolean all) {
        if (free.length < rows.size()) {
            int capacity = rows.size() + rows.size() / 2;
            budget.reserve(32L * (capacity - free.length));
            free = new Row[capacity];
            firstColumn = new int[capacity];
            offset = new int[capacity];
            inversePivot = new double[capacity];
            step = new double[capacity];
        }
        int count = 0;
        for (int i = rows.size() - 1; i >= 0; i--) {
            Row row = rows.get(i);
            if (all || (row.min < row.impulse && row.impulse < row.max && row.response > 0)) {
                if (free[count] != row) {
                    free[count] = row;
                    factored = false;
                }
                count++;
            }
        }
        factored &= count == size;
        size = count;
    }

    /** Finds the envelope, and returns the multiplications that factorising takes, at most. */
    private long layOut() {
        long work = 0;
        for (int i = 0; i < size; i++) {
            firstColumn[i] = Math.min(firstRow(free[i].a, i), firstRow(free[i].b, i));
            long width = (long) i - firstColumn[i];
            work += width * width / 2 + 4 * width;
        }
        for (int i = 0; i < size; i++) {
            firstRowOf[free[i].a.index] = firstRowOf[free[i].b.index] = -1;
        }
        return work;
    }

    private int firstRow(RigidBody body, int row) {
        if (firstRowOf[body.index] < 0 || !body.isDynamic()) {
            firstRowOf[body.index] = row;
        }
        return firstRowOf[body.index];
    }

    private void factorise() {
        budget.spend(layOut() / 2);
        int entries = 0;
        for (int i = 0; i < size; i++) {
            offset[i] = entries - firstColumn[i];
            entries += i - firstColumn[i];
        }
        if (factor.length < entries) {
            budget.reserve(Double.BYTES * (2L * entries - factor.length));
            factor = new double[2 * entries];
        }
        for (int i = 0; i < size; i++) {
            eliminate(i);
        }
        factored = true;
    }

    /** Computes row i of L and of D. The proximal term keeps redundant rows solvable, and moves no solution. */
    private void eliminate(int i) {
        Row row = free[i];
        int own = offset[i];
        for (int k = firstColumn[i]; k < i; k++) {
            double sum = row.coupling(free[k]);
            for (int j = Math.max(firstColumn[i], firstColumn[k]); j < k; j++) {
                sum -= factor[own + j] * factor[offset[k] + j];
            }
            factor[own + k] = sum;
        }
        double least = Tolerances.SYSTEM_PROXIMAL * row.response;
        double pivot = row.response + row.compliance + least;
        for (int k = firstColumn[i]; k < i; k++) {
            double scaled = factor[own + k] * inversePivot[k];
            pivot -= scaled * factor[own + k];
            factor[own + k] = scaled;
        }
        inversePivot[i] = 1 / Math.max(pivot, least);
    }

    /** Leaves in {@link #step} the impulses that cancel the residuals. */
    private void substitute() {
        for (int i = 0; i < size; i++) {
            double sum = free[i].residual();
            for (int k = firstColumn[i]; k < i; k++) {
                sum -= factor[offset[i] + k] * step[k];
            }
            step[i] = sum;
        }
        for (int i = 0; i < size; i++) {
            step[i] *= inversePivot[i];
        }
        for (int i = size - 1; i > 0; i--) {
            for (int k = firstColumn[i]; k < i; k++) {
                step[k] -= factor[offset[i] + k] * step[i];
            }
        }
    }
}
