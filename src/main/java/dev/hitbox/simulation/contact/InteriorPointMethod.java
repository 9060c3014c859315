package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Mehrotra's predictor-corrector interior-point method for an {@link Island}. It keeps each contact's slack and
 * impulse positive, and takes Newton steps that drive their product to 0. That needs 10 to 20 iterations from a cold
 * start, almost whatever the pile's depth and masses.
 *
 * <p>Speeds are in units of the largest violation at the start, so the problem is the same in metres and in pixels.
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

    private final Island island;
    private final BlockCholesky matrix;
    private final int contacts;
    private final double speedUnit;
    private final double[] bound;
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

    /** At least one of the contacts must close too fast. The matrix has the pattern of the island's graph. */
    InteriorPointMethod(Island island, BlockCholesky matrix) {
        this.island = island;
        this.matrix = matrix;
        contacts = island.bound.length;
        speedUnit = -Arrays.stream(island.bound).min().orElseThrow();
        bound = Arrays.stream(island.bound).map(speed -> speed / speedUnit).toArray();
        velocity = new double[2 * island.mass.length];
        velocityStep = new double[2 * island.mass.length];
        slack = new double[contacts];
        slackStep = new double[contacts];
        impulse = new double[contacts];
        impulseStep = new double[contacts];
        stiffness = new double[contacts];
        targetSlack = new double[contacts];
        minBarrier = TOLERANCE
                * TOLERANCE
                / 100
                * Arrays.stream(island.effectiveMass).min().orElseThrow();
        // The depth of a square pile, which is about the load on a contact.
        double load = Math.sqrt(Arrays.stream(island.mass).reduce(0, Double::sum));
        Arrays.setAll(slack, k -> Math.max(INITIAL_SLACK, bound[k]));
        Arrays.setAll(impulse, k -> load * INITIAL_SLACK / slack[k]);
    }

    /** Returns the change of velocities, or null if the method did not converge. */
    double @Nullable [] solve(Budget budget) {
        for (int i = 0; i < MAX_ITERATIONS && error() > TOLERANCE; i++) {
            budget.spend(matrix.work() + 32L * contacts);
            iterate();
        }
        return error() <= LOOSE_TOLERANCE
                ? Arrays.stream(velocity).map(speed -> speed * speedUnit).toArray()
                : null;
    }

    /** The worst violation of feasibility or of complementarity, as a speed. */
    private double error() {
        double error = 0;
        for (int k = 0; k < contacts; k++) {
            double residual = island.closingSpeed(k, velocity) + slack[k] - bound[k];
            double unsettled = Math.min(slack[k], impulse[k] / island.effectiveMass[k]);
            error = Math.max(error, Math.max(Math.abs(residual), unsettled));
        }
        return error;
    }

    private void iterate() {
        matrix.reset(island.mass);
        for (int k = 0; k < contacts; k++) {
            stiffness[k] = 1 / (slack[k] / impulse[k] + REGULARIZATION / island.effectiveMass[k]);
            matrix.addSpring(island.a[k], island.b[k], island.contacts().get(k).normal(), stiffness[k]);
        }
        matrix.factor(island.mass);

        Arrays.fill(targetSlack, 0);
        findDirection();
        double predicted = stepLength(1);
        double barrier = barrier(predicted);
        for (int k = 0; k < contacts; k++) {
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
        for (int k = 0; k < contacts; k++) {
            sum += (slack[k] + length * slackStep[k]) * (impulse[k] + length * impulseStep[k]);
        }
        return sum / contacts;
    }

    /** Solves the Newton system, reduced to the velocities: its matrix is M + JᵀDJ, where D holds the stiffnesses. */
    private void findDirection() {
        Arrays.setAll(velocityStep, i -> -island.mass[i / 2] * velocity[i]);
        for (int k = 0; k < contacts; k++) {
            double excess = island.closingSpeed(k, velocity) + targetSlack[k] - bound[k];
            double push = impulse[k] + stiffness[k] * excess;
            island.push(k, velocityStep, push, push);
        }
        matrix.solve(velocityStep);
        for (int k = 0; k < contacts; k++) {
            double excess = island.closingSpeed(k, velocity) + targetSlack[k] - bound[k];
            impulseStep[k] = stiffness[k] * (excess + island.closingSpeed(k, velocityStep));
            slackStep[k] = targetSlack[k] - slack[k] - slack[k] / impulse[k] * impulseStep[k];
        }
    }

    /** The longest step, up to 1, that takes at most that fraction of any slack or impulse. */
    private double stepLength(double fraction) {
        double length = 1;
        for (int k = 0; k < contacts; k++) {
            if (fraction * slack[k] + length * slackStep[k] < 0) {
                length = -fraction * slack[k] / slackStep[k];
            }
            if (fraction * impulse[k] + length * impulseStep[k] < 0) {
                length = -fraction * impulse[k] / impulseStep[k];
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
