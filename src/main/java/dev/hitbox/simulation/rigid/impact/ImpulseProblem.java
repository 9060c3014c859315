package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.simulation.rigid.constraint.Jacobian;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that take part in one impact, solved by projected Gauss-Seidel under Poisson's law. Compression stops the
 * rows from closing. Expansion gives each its restitution times that impulse again, which cannot add energy while the
 * restitution is at most 1. Friction comes last, and can only take energy away.
 */
final class ImpulseProblem {
    /** Bounds the rows solved in one phase, so that a small problem gets the more iterations. */
    private static final int MAX_WORK = 512;

    /** Iteration ends when no row's speed changes by more than this share of the greatest change so far. */
    private static final double CONVERGED = 1e-10;

    private final List<Row> rows = new ArrayList<>();
    private final List<Friction> frictions = new ArrayList<>();

    /** A row with the impulse that it has given so far. */
    static final class Row {
        final Jacobian jacobian;
        double impulse;
        private final double response;
        private double restitution;
        private double target;
        private double min;
        private double max;

        private Row(Jacobian jacobian, double target, double min, double max) {
            this.jacobian = jacobian;
            this.response = jacobian.response(jacobian);
            this.target = target;
            this.min = min;
            this.max = max;
        }

        /** Returns the size of the change in the row's speed. */
        private double solve() {
            double wanted = Math.max(min, Math.min(max, impulse + (target - jacobian.speed()) / response));
            double change = wanted - impulse;
            jacobian.apply(change);
            impulse = wanted;
            return Math.abs(change) * response;
        }
    }

    private record Friction(Row row, double coefficient, List<Row> normals) {
        double solve() {
            row.max = 0;
            for (Row normal : normals) {
                row.max += coefficient * normal.impulse;
            }
            row.min = -row.max;
            return row.solve();
        }
    }

    int size() {
        return rows.size();
    }

    /** A joint's row, which keeps the speed that it has. */
    void addJoint(Jacobian jacobian, double minImpulse, double maxImpulse) {
        boolean limit = minImpulse == 0 && Double.isInfinite(maxImpulse);
        rows.add(new Row(jacobian, limit ? 0 : jacobian.speed(), minImpulse, maxImpulse));
    }

    /** A contact point, which counts as stopped when its speed is {@code target}. */
    Row addNormal(Jacobian jacobian, double target, double restitution) {
        var row = new Row(jacobian, target, 0, Double.POSITIVE_INFINITY);
        row.restitution = restitution;
        rows.add(row);
        return row;
    }

    Row addFriction(Jacobian jacobian, double coefficient, List<Row> normals) {
        var row = new Row(jacobian, 0, 0, 0);
        if (coefficient > 0) {
            frictions.add(new Friction(row, coefficient, normals));
        }
        return row;
    }

    /** Changes the bodies' velocities, and returns the number of rows that it solved on the way. */
    int solve() {
        int work = 0;
        if (rows.stream().anyMatch(row -> row.restitution > 0)) {
            work += iterate(List.of());
            rows.forEach(ImpulseProblem::expand);
        }
        return work + iterate(frictions);
    }

    private static void expand(Row row) {
        if (row.restitution > 0) {
            row.jacobian.apply(row.restitution * row.impulse);
            row.impulse *= 1 + row.restitution;
            row.min = row.impulse;
            row.target = 0;
        }
    }

    private int iterate(List<Friction> withFriction) {
        double greatest = 0;
        int iterations = 0;
        double change;
        do {
            change = 0;
            for (Row row : rows) {
                change = Math.max(change, row.solve());
            }
            for (Friction friction : withFriction) {
                change = Math.max(change, friction.solve());
            }
            greatest = Math.max(greatest, change);
        } while (++iterations * rows.size() < MAX_WORK && change > CONVERGED * greatest);
        return iterations * (rows.size() + withFriction.size());
    }
}
