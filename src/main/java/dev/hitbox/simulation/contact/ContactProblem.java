package dev.hitbox.simulation.contact;

import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;

/**
 * One island's quadratic program: find the change of velocities v that minimises vᵀMv subject to Jv ≤ bound, where M
 * holds the masses and J the contacts' normals.
 *
 * <p>Speeds are in units of the largest violation at v = 0, and masses in units of the heaviest, so the problem is the
 * same in metres and in pixels. A vector has x and y for each body in elimination order, and then for static geometry.
 */
final class ContactProblem {
    /** A lighter body counts as this heavy, since rounding would lose its mass in the matrix. */
    private static final double MIN_MASS = 1e-9;

    final int contacts;
    final double[] bound;

    /** The impulse that would change a contact's closing speed by 1 if it were the only one. */
    final double[] effectiveMass;

    private final int[] body;
    private final double[] mass;
    private final int[] a;
    private final int[] b;
    private final double[] nx;
    private final double[] ny;

    /** The matrix entry that joins a contact's two bodies. */
    private final int[] entry;

    private final BlockCholesky matrix;
    private final double speedUnit;

    /** At least one of the contacts must close too fast. */
    ContactProblem(Island island, EliminationOrder order, Bodies bodies) {
        matrix = new BlockCholesky(order);
        body = new int[island.bodies().length];
        for (int node = 0; node < body.length; node++) {
            body[order.rank()[node]] = island.bodies()[node];
        }
        double heaviest =
                Arrays.stream(body).mapToDouble(i -> bodies.mass[i]).max().orElseThrow();
        mass = Arrays.stream(body)
                .mapToDouble(i -> Math.max(MIN_MASS, bodies.mass[i] / heaviest))
                .toArray();
        contacts = island.contacts().size();
        bound = new double[contacts];
        effectiveMass = new double[contacts];
        a = new int[contacts];
        b = new int[contacts];
        nx = new double[contacts];
        ny = new double[contacts];
        entry = new int[contacts];
        for (int k = 0; k < contacts; k++) {
            Contact contact = island.contacts().get(k);
            a[k] = order.rank()[island.node(contact.a())];
            b[k] = contact.isStatic() ? body.length : order.rank()[island.node(contact.b())];
            load(k, contact, bodies);
        }
        speedUnit = -Arrays.stream(bound).min().orElseThrow();
        Arrays.setAll(bound, k -> bound[k] / speedUnit);
    }

    private void load(int k, Contact contact, Bodies bodies) {
        nx[k] = contact.nx();
        ny[k] = contact.ny();
        bound[k] = contact.maxClosing() - contact.closingSpeed(bodies);
        effectiveMass[k] = mass[a[k]];
        if (!contact.isStatic()) {
            effectiveMass[k] *= mass[b[k]] / (mass[a[k]] + mass[b[k]]);
            entry[k] = matrix.entry(a[k], b[k]);
        }
    }

    double totalMass() {
        double total = 0;
        for (double each : mass) {
            total += each;
        }
        return total;
    }

    double[] newVector() {
        return new double[2 * body.length + 2];
    }

    /** A row of J times a vector. */
    double closingSpeed(int k, double[] v) {
        return (v[2 * a[k]] - v[2 * b[k]]) * nx[k] + (v[2 * a[k] + 1] - v[2 * b[k] + 1]) * ny[k];
    }

    /** Factors M + JᵀDJ for a diagonal D. */
    void factor(double[] diagonal) {
        matrix.clear();
        for (int node = 0; node < body.length; node++) {
            matrix.add(matrix.diagonal(node), mass[node], 0, mass[node]);
        }
        for (int k = 0; k < contacts; k++) {
            double xx = diagonal[k] * nx[k] * nx[k];
            double xy = diagonal[k] * nx[k] * ny[k];
            double yy = diagonal[k] * ny[k] * ny[k];
            matrix.add(matrix.diagonal(a[k]), xx, xy, yy);
            if (b[k] < body.length) {
                matrix.add(matrix.diagonal(b[k]), xx, xy, yy);
                matrix.add(entry[k], -xx, -xy, -yy);
            }
        }
        matrix.factor(mass);
    }

    /** Solves the factored system for the right-hand side −(Mv + Jᵀ·impulses). */
    void solve(double[] v, double[] impulses, double[] result) {
        for (int i = 0; i < 2 * body.length; i++) {
            result[i] = -mass[i / 2] * v[i];
        }
        for (int k = 0; k < contacts; k++) {
            result[2 * a[k]] -= impulses[k] * nx[k];
            result[2 * a[k] + 1] -= impulses[k] * ny[k];
            result[2 * b[k]] += impulses[k] * nx[k];
            result[2 * b[k] + 1] += impulses[k] * ny[k];
        }
        Arrays.fill(result, 2 * body.length, result.length, 0);
        matrix.solve(result);
    }

    /** The work of one {@link #factor} and two {@link #solve}s, in a budget's units. */
    long iterationWork() {
        return matrix.work() + 32L * contacts;
    }

    void addTo(Bodies bodies, double[] v) {
        for (int node = 0; node < body.length; node++) {
            bodies.addVelocity(body[node], v[2 * node], v[2 * node + 1], speedUnit);
        }
    }
}
