package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import java.util.Arrays;

/**
 * Finds the pushes, never pulls, with which all contacts hold together. Plain Gauss-Seidel sweeps would need a number
 * in the square of a pile's depth, and starting from the last step's pushes would be hidden state. So each sweep is
 * followed by a conjugate step: the nonsmooth nonlinear conjugate gradient method.
 */
final class ContactSolver {
    private static final int MAX_SWEEPS = 60;

    /** A sweep that changes no closing speed by more than this share of a step's fall is the last. */
    private static final double CONVERGED = 1e-5;

    private final ContactConstraints contacts;
    private final Budget budget;

    /** The closing speed that each contact has taken away: in all, in the last sweep, and in the conjugate step. */
    private double[] total = {};

    private double[] change = {};
    private double[] direction = {};
    private double largestChange;

    ContactSolver(ContactConstraints contacts, Budget budget) {
        this.contacts = contacts;
        this.budget = budget;
    }

    void solve(double fallSpeed) {
        reset();
        double previous = 0;
        for (int sweeps = 1; ; sweeps++) {
            budget.spend(4L * contacts.size());
            double energy = sweep();
            if (largestChange <= CONVERGED * fallSpeed || sweeps == MAX_SWEEPS) {
                return;
            }
            extrapolate(energy < previous ? energy / previous : 0);
            previous = energy;
        }
    }

    private void reset() {
        if (total.length < contacts.size()) {
            total = new double[contacts.size()];
            change = new double[contacts.size()];
            direction = new double[contacts.size()];
        }
        Arrays.fill(total, 0);
        Arrays.fill(direction, 0);
    }

    /** Returns the squared size of the changes, weighted by mass. */
    private double sweep() {
        double energy = 0;
        double largest = 0;
        for (int k = 0; k < contacts.size(); k++) {
            double excess = contacts.excess(k);
            double relief = excess > -total[k] ? excess : -total[k];
            apply(k, relief);
            change[k] = relief;
            energy += contacts.mass(k) * relief * relief;
            largest = Math.abs(relief) > largest ? Math.abs(relief) : largest;
        }
        largestChange = largest;
        return energy;
    }

    private void extrapolate(double momentum) {
        for (int k = 0; k < contacts.size(); k++) {
            double onward = momentum * direction[k];
            apply(k, onward);
            direction[k] = onward + change[k];
        }
    }

    private void apply(int k, double relief) {
        total[k] += relief;
        contacts.relieve(k, relief);
    }
}
