package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Mehrotra's predictor-corrector interior-point method for a {@link ContactProblem}. It keeps each contact's slack and
 * impulse positive, and takes Newton steps that drive their product to 0. That needs 10 to 20 iterations from a cold
 * start, almost whatever the pile's depth and masses.
 */
final class InteriorPointMethod {
    private static final int MAX_ITERATIONS = 60;

    /** The error in a speed at which to stop. */
    private static final double TOLERANCE = 1e-6;

    /** The error that is still accepted when the iterations run out. */
    private static final double LOOSE_TOLERANCE = 1e-3;

    /** A proximal term that bounds the matrix, which a wedged body's slack of exactly 0 would make singular. */
    private static final double REGULARIZATION = 1e-12;

    /** How much of the way a step may go toward making a slack or an impulse 0. */
    private static final double STEP_TO_BOUNDARY = 0.995;

    private static final double INITIAL_SLACK = 0.1;

    private final ContactProblem problem;
    private final double[] velocity;
    private final double[] velocityStep;
    private final double[] slack;
    private final double[] slackStep;
    private final double[] impulse;
    private final double[] impulseStep;

    /** The impulse over the slack: how hard the Newton step holds a contact. */
    private final double[] stiffness;

    /** The slack that the step aims for if the impulse stays as it is. */
    private final double[] targetSlack;

    /** Small enough for the lightest contact to meet the tolerance. */
    private final double minBarrier;

    InteriorPointMethod(ContactProblem problem) {
        this.problem = problem;
        velocity = problem.newVector();
        velocityStep = problem.newVector();
        slack = new double[problem.contacts];
        slackStep = new double[problem.contacts];
        impulse = new double[problem.contacts];
        impulseStep = new double[problem.contacts];
        stiffness = new double[problem.contacts];
        targetSlack = new double[problem.contacts];
        minBarrier = TOLERANCE
                * TOLERANCE
                / 100
                * Arrays.stream(problem.effectiveMass).min().orElseThrow();
        // The depth of a square pile, which is about the load on a contact.
        double load = Math.sqrt(problem.totalMass());
        Arrays.setAll(slack, k -> Math.max(INITIAL_SLACK, problem.bound[k]));
        Arrays.setAll(impulse, k -> load * INITIAL_SLACK / slack[k]);
    }

    /** Returns the change of velocities, or null if the method did not converge. */
    double @Nullable [] solve(Budget budget) {
        for (int i = 0; i < MAX_ITERATIONS && error() > TOLERANCE; i++) {
            budget.spend(problem.iterationWork());
            iterate();
        }
        return error() <= LOOSE_TOLERANCE ? velocity : null;
    }

    /** The worst violation of feasibility or of complementarity, as a speed. */
    private double error() {
        double error = 0;
        for (int k = 0; k < problem.contacts; k++) {
            double residual = problem.closingSpeed(k, velocity) + slack[k] - problem.bound[k];
            double unsettled = Math.min(slack[k], impulse[k] / problem.effectiveMass[k]);
            error = Math.max(error, Math.max(Math.abs(residual), unsettled));
        }
        return error;
    }

    private void iterate() {
        for (int k = 0; k < problem.contacts; k++) {
            stiffness[k] = 1 / (slack[k] / impulse[k] + REGULARIZATION / problem.effectiveMass[k]);
        }
        problem.factor(stiffness);

        Arrays.fill(targetSlack, 0);
        findDirection();
        double predicted = stepLength(1);
        double barrier = barrier(predicted);
        for (int k = 0; k < problem.contacts; k++) {
            // The second-order term is trusted only as far as the predictor got; in full it can make the method cycle.
            targetSlack[k] = (barrier - predicted * slackStep[k] * impulseStep[k]) / impulse[k];
        }
        findDirection();

        double length = stepLength(STEP_TO_BOUNDARY);
        advance(velocity, velocityStep, length);
        advance(slack, slackStep, length);
        advance(impulse, impulseStep, length);
    }

    /** Mehrotra's rule: the further the predictor's step would close the duality gap, the smaller the next barrier. */
    private double barrier(double predicted) {
        double gap = dualityGap(0);
        double left = dualityGap(predicted) / gap;
        return Math.max(left * left * left * gap, minBarrier);
    }

    /** The mean product of slack and impulse after a step of that length. */
    private double dualityGap(double length) {
        double sum = 0;
        for (int k = 0; k < problem.contacts; k++) {
            sum += (slack[k] + length * slackStep[k]) * (impulse[k] + length * impulseStep[k]);
        }
        return sum / problem.contacts;
    }

    /** Solves the Newton system, reduced to the velocities. */
    private void findDirection() {
        for (int k = 0; k < problem.contacts; k++) {
            double excess = problem.closingSpeed(k, velocity) + targetSlack[k] - problem.bound[k];
            impulseStep[k] = impulse[k] + stiffness[k] * excess;
        }
        problem.solve(velocity, impulseStep, velocityStep);
        for (int k = 0; k < problem.contacts; k++) {
            double excess = problem.closingSpeed(k, velocity) + targetSlack[k] - problem.bound[k];
            impulseStep[k] = stiffness[k] * (excess + problem.closingSpeed(k, velocityStep));
            slackStep[k] = targetSlack[k] - slack[k] - slack[k] / impulse[k] * impulseStep[k];
        }
    }

    /** The longest step, up to 1, that takes at most that share of any slack or impulse. */
    private double stepLength(double share) {
        double length = 1;
        for (int k = 0; k < problem.contacts; k++) {
            if (share * slack[k] + length * slackStep[k] < 0) {
                length = -share * slack[k] / slackStep[k];
            }
            if (share * impulse[k] + length * impulseStep[k] < 0) {
                length = -share * impulse[k] / impulseStep[k];
            }
        }
        return length;
    }

    private static void advance(double[] values, double[] steps, double length) {
        for (int i = 0; i < values.length; i++) {
            values[i] += length * steps[i];
        }
    }
}
