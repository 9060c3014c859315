package dev.hitbox.simulation.rigid;

/**
 * A constraint as a stiff damped spring, integrated implicitly over a substep (Catto, "Solver2D", 2024).
 *
 * @param biasRate the fraction of an error that is removed per second
 * @param compliance the speed that an impulse may leave unopposed, as a fraction of the speed that it causes
 */
record Softness(double biasRate, double compliance) {
    static final Softness RIGID = new Softness(0, 0);

    /** A spring that takes so many substeps for one period, so that its stiffness follows the substep. */
    static Softness of(double substepsPerPeriod, double dampingRatio, double substep) {
        double phase = 2 * Math.PI / substepsPerPeriod;
        double damping = 2 * dampingRatio + phase;
        return new Softness(phase / (substep * damping), 1 / (phase * damping));
    }
}
