package dev.hitbox.simulation.world;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Stepper;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.SimulationResult.Stats;
import java.util.List;
import java.util.stream.IntStream;

/** Steps bodies that only translate, by semi-implicit Euler integration: forces change the velocities, then they move. */
public abstract class WorldStepper implements Stepper {
    protected final World world;
    protected final Bodies bodies;

    protected WorldStepper(World world) {
        this.world = world;
        bodies = world.bodies();
    }

    /** Moves the bodies through one step, and resolves their collisions. */
    protected abstract void advance();

    @Override
    public final void step(int number) {
        accelerate();
        advance();
        for (int i = 0; i < bodies.count; i++) {
            bodies.endStep(i, number);
        }
    }

    /** Applies one step's gravity and deceleration. */
    protected final void accelerate() {
        SimulationRequest request = world.request();
        Vec gain = request.gravity().times(request.dt());
        double loss = request.deceleration() * request.dt();
        if (!gain.isZero() || loss > 0) {
            bodies.forEachInPlay(i -> {
                Vec free = bodies.velocity(i).plus(gain);
                double speed = free.length();
                bodies.setVelocity(i, speed <= loss ? Vec.ZERO : free.plus(free.unit(), -loss));
            });
        }
    }

    @Override
    public boolean isAtRest() {
        return IntStream.range(0, bodies.count).allMatch(i -> bodies.velocity(i).isZero());
    }

    @Override
    public final List<Body> snapshot(int steps) {
        return bodies.snapshot(steps);
    }

    @Override
    public final Stats stats() {
        double energy = 0;
        Vec momentum = Vec.ZERO;
        for (int i = 0; i < bodies.count; i++) {
            energy += bodies.mass[i] * bodies.velocity(i).dot(bodies.velocity(i)) / 2;
            momentum = momentum.plus(bodies.velocity(i), bodies.mass[i]);
        }
        return new Stats(world.log().collisions(), energy, momentum);
    }
}
