package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.StaticScene;
import dev.hitbox.simulation.Stepper;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.SimulationResult.Stats;
import java.util.List;

/** Semi-implicit Euler integration of bodies that only translate: forces change the velocities, then bodies move. */
public abstract class WorldStepper implements Stepper {
    protected final World world;
    protected final Bodies bodies;

    protected WorldStepper(SimulationRequest request, StaticScene scene, EventLog log, Budget budget) {
        world = World.of(request, scene, log, budget);
        bodies = world.bodies();
    }

    /** Moves the bodies through one step, and resolves their collisions. */
    protected abstract void advance();

    @Override
    public final void step(int number) {
        accelerate();
        advance();
        bodies.endStep(number);
    }

    /** Applies one step's gravity and deceleration. */
    protected final void accelerate() {
        SimulationRequest request = world.request();
        bodies.accelerate(request.gravity().times(request.dt()), request.deceleration() * request.dt());
    }

    @Override
    public boolean isAtRest() {
        return bodies.areAtRest();
    }

    @Override
    public final List<Body> snapshot(int steps) {
        return bodies.snapshot(steps);
    }

    @Override
    public final Stats stats() {
        double energy = 0;
        double momentumX = 0;
        double momentumY = 0;
        for (int i = 0; i < bodies.count; i++) {
            energy += bodies.mass[i] * (bodies.vx[i] * bodies.vx[i] + bodies.vy[i] * bodies.vy[i]) / 2;
            momentumX += bodies.mass[i] * bodies.vx[i];
            momentumY += bodies.mass[i] * bodies.vy[i];
        }
        return new Stats(world.log().collisions(), energy, new Vec(momentumX, momentumY));
    }
}
