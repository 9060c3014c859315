package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.constraint.JointRow.Stop;
import java.util.Arrays;
import java.util.List;

/**
 * Solves one joint's rows as a block. Each row pushes along its Jacobian less the parts that the equalities before it
 * forbid (Gram-Schmidt, by inverse mass). So no row undoes those, and one pass is exact however long the levers are.
 */
public final class JointConstraint {
    private static final double SUBSTEPS_PER_PERIOD = 4;
    private static final double DAMPING_RATIO = 2;

    /** A row with less than this share of its response left over is implied by the equalities. */
    private static final double REDUNDANT = 1e-14;

    public final Joint joint;
    public final RigidBody body;
    public final RigidBody base;

    private final double[] forces;
    private final double[] impulses;
    private final Jacobian[] free;
    private final double[] mass;

    /** Row i's free direction is its Jacobian less {@code parts[i][k]} times the free direction of each equality k. */
    private final double[][] parts;

    private List<JointRow> rows;
    private int equalities;
    private double substep;
    private Softness softness = Softness.RIGID;

    JointConstraint(Joint joint, RigidBody body, RigidBody base) {
        this.joint = joint;
        this.body = body;
        this.base = base;
        rows = JointRows.of(joint, body, base);
        int count = rows.size();
        forces = new double[count];
        impulses = new double[count];
        free = new Jacobian[count];
        mass = new double[count];
        parts = new double[count][count];
    }

    public boolean isActive() {
        return !body.removed && !base.removed && (body.isDynamic() || base.isDynamic());
    }

    void prepare(double substep) {
        this.substep = substep;
        softness = Softness.of(SUBSTEPS_PER_PERIOD, DAMPING_RATIO, substep);
        Arrays.setAll(impulses, i -> forces[i] * substep);
        linearize();
    }

    /** Takes the rows at the bodies' present poses. */
    void linearize() {
        rows = JointRows.of(joint, body, base);
        equalities = 0;
        for (int i = 0; i < rows.size(); i++) {
            Jacobian row = rows.get(i).jacobian();
            free[i] = row;
            for (int k = 0; k < equalities; k++) {
                parts[i][k] = free[i].response(free[k]) * mass[k];
                free[i] = free[i].minus(free[k], parts[i][k]);
            }
            double response = free[i].response(free[i]);
            mass[i] = response > REDUNDANT * row.response(row) ? 1 / response : 0;
            equalities += rows.get(i).law() == Stop.EQUALITY ? 1 : 0;
        }
    }

    void warmStart() {
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).jacobian().apply(impulses[i]);
        }
    }

    /** One iteration. Only with {@code correct} do springs act, and errors of position shrink. */
    void solve(boolean correct) {
        Softness soft = correct ? softness : Softness.RIGID;
        for (int i = 0; i < equalities; i++) {
            JointRow row = rows.get(i);
            push(i, -mass[i] * (row.jacobian().speed() + soft.biasRate() * row.error()));
        }
        for (int i = 0; i < equalities && correct; i++) {
            double yielded = impulses[i] * soft.compliance() / (1 + soft.compliance());
            rows.get(i).jacobian().apply(-yielded);
            impulses[i] -= yielded;
        }
        for (int i = equalities; i < rows.size(); i++) {
            if (correct || !(rows.get(i).law() instanceof JointRow.Elastic)) {
                push(i, wanted(i, soft) - impulses[i]);
            }
        }
    }

    /** The accumulated impulse that a motor, spring or limit calls for. */
    private double wanted(int i, Softness soft) {
        JointRow row = rows.get(i);
        double stopping = impulses[i] - mass[i] * row.jacobian().speed();
        if (row.law() instanceof JointRow.Drive motor) {
            double most = motor.maxForce() * substep;
            return Math.max(-most, Math.min(most, stopping + mass[i] * motor.speed()));
        }
        if (row.law() instanceof JointRow.Elastic elastic) {
            // A slow spring is integrated symplectically, and keeps its energy; a fast one implicitly, and is stable.
            double phase = 2 * Math.PI * elastic.spring().hertz() * substep;
            double damping = 2 * elastic.spring().dampingRatio() * phase + Math.min(1, phase * phase) * phase * phase;
            return (damping * stopping - mass[i] * phase * phase * row.error() / substep) / (1 + damping);
        }
        return Math.max(
                0,
                row.error() > 0
                        ? stopping - mass[i] * row.error() / substep
                        : (stopping - mass[i] * soft.biasRate() * row.error()) / (1 + soft.compliance()));
    }

    private void push(int i, double impulse) {
        free[i].apply(impulse);
        accumulate(i, impulse);
    }

    /** Adds an impulse along a free direction to the accumulated impulses of the rows that make up that direction. */
    private void accumulate(int i, double impulse) {
        impulses[i] += impulse;
        for (int k = 0; k < Math.min(i, equalities); k++) {
            accumulate(k, -parts[i][k] * impulse);
        }
    }

    /** Takes the rows that resist an instant impulse. */
    @FunctionalInterface
    public interface RowVisitor {
        void visit(Jacobian direction, double minImpulse, double maxImpulse);
    }

    /** Visits the equalities, the limits that are reached, and a motor with what it can give in a substep. */
    public void forEachRigidRow(RowVisitor visitor) {
        for (int i = 0; i < rows.size(); i++) {
            JointRow row = rows.get(i);
            if (mass[i] > 0 && row.law() == Stop.EQUALITY) {
                visitor.visit(free[i], Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
            } else if (mass[i] > 0 && row.law() == Stop.LIMIT && (impulses[i] > 0 || row.error() <= 0)) {
                visitor.visit(free[i], 0, Double.POSITIVE_INFINITY);
            } else if (mass[i] > 0 && row.law() instanceof JointRow.Drive motor) {
                double most = motor.maxForce() * substep;
                visitor.visit(free[i], -most - impulses[i], most - impulses[i]);
            }
        }
    }

    /** Whether a motor is turning the joint, however slowly, rather than holding it or being stalled. */
    public boolean isDriven() {
        for (int i = equalities; i < rows.size(); i++) {
            if (rows.get(i).law() instanceof JointRow.Drive motor && motor.speed() != 0) {
                return Math.abs(rows.get(i).jacobian().speed()) > Math.abs(motor.speed()) / 2;
            }
        }
        return false;
    }

    /** As {@link Contacts#store}. */
    boolean store(boolean balanced) {
        boolean changed = false;
        if (!balanced || !isLoaded()) {
            Arrays.setAll(forces, i -> impulses[i] / substep + 0.0);
            changed = !balanced || isLoaded();
        }
        return changed;
    }

    public boolean isLoaded() {
        return Arrays.stream(forces).anyMatch(force -> force != 0);
    }

    public List<Double> forces() {
        return Arrays.stream(forces).boxed().toList();
    }

    /** Takes the forces that an answer carried, unless the joint has other rows by now. */
    public void restore(List<Double> carried) {
        if (carried.size() == forces.length) {
            Arrays.setAll(forces, carried::get);
        }
    }
}
