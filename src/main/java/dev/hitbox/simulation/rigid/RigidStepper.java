package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Stepper;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.collision.ContactFinder;
import dev.hitbox.simulation.rigid.collision.TunnellingGuard;
import dev.hitbox.simulation.rigid.constraint.Constraints;
import dev.hitbox.simulation.rigid.constraint.ContactConstraint;
import dev.hitbox.simulation.rigid.impact.ImpactSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rigid-body solver: soft constraints over substeps, with warm starting and a relaxing pass (Catto, "Solver2D",
 * 2024), and impacts resolved at their times. {@link Timing} defines ticks and substeps.
 */
public final class RigidStepper implements Stepper {
    /** Contacts are linear in the angle, which holds up to about this turn, in radians. */
    private static final double MAX_TURN_PER_TICK = 0.2;

    private final RigidWorld world;
    private final EventLog log;
    private final Timing timing;
    private final Constraints constraints;
    private final ColumnBuckling buckling;
    private final ImpactSolver impacts;
    private final TunnellingGuard guard;
    private final Equilibrium equilibrium;
    private final TickEvents events;
    private final Sensors sensors;
    private final WarmStarts warmStarts;

    /** The bodies that are not removed, and those of them that are dynamic. */
    private final List<RigidBody> live = new ArrayList<>();

    private final List<RigidBody> dynamic = new ArrayList<>();
    private final boolean[] deeplyPenetrating;
    private boolean stepped;

    /** Whether the last tick changed nothing at all, so that no later one will. */
    private boolean fixedPoint;

    public RigidStepper(SimulationRequest request, RigidScene scene, EventLog log, Budget budget) {
        this.log = log;
        world = new RigidWorld(request, scene.shapes(), scene.obstacles(), budget);
        timing = Timing.of(request, scene.shapes());
        constraints = new Constraints(world);
        buckling = new ColumnBuckling(world.bodies);
        impacts = new ImpactSolver(world, constraints, timing.tick());
        guard = new TunnellingGuard(world);
        equilibrium = new Equilibrium(world, constraints, timing.tick());
        events = new TickEvents(log, budget);
        sensors = new Sensors(world, scene, events);
        warmStarts = new WarmStarts(world, constraints);
        warmStarts.restore();
        Arrays.stream(world.bodies).filter(body -> !body.removed).forEach(live::add);
        live.stream().filter(RigidBody::isDynamic).forEach(dynamic::add);
        deeplyPenetrating = new boolean[world.bodies.length + 1];
    }

    @Override
    public void step(int number) {
        stepped = true;
        for (int done = 0; done < timing.quartersPerStep() && !fixedPoint; ) {
            int planned = Math.min(Timing.QUARTERS_PER_TICK, timing.quartersPerStep() - done);
            boolean wasStill = beginTick(planned * timing.quarter());
            int quarters = solveTick(planned);
            live.forEach(body -> requireInRange(body, number));
            fixedPoint = !endTick(quarters * timing.quarter()) && wasStill && quarters == Timing.QUARTERS_PER_TICK;
            events.flush(done * timing.quarter());
            done += quarters;
        }
    }

    /** Returns whether all bodies begin the tick still, where the last one left them. */
    private boolean beginTick(double duration) {
        boolean still = true;
        for (RigidBody body : live) {
            body.beginTick();
            still &= body.isStill();
        }
        for (RigidBody body : dynamic) {
            still &= !guard.confine(body);
            sensors.applyZones(body);
            sensors.predictSink(body, duration);
        }
        constraints.contacts.find(duration);
        return still;
    }

    /** Returns the number of quarters for which the tick's contacts served. */
    private int solveTick(int planned) {
        int substeps = timing.substepsPerQuarter(buckling.allowedSag(constraints.contacts));
        double h = timing.quarter() / substeps;
        constraints.prepare(h);
        impacts.prepare(h);
        int quarters = 0;
        do {
            for (int i = 0; i < substeps; i++) {
                substep(quarters * timing.quarter() + i * h, h);
            }
        } while (++quarters < planned && contactsHold((planned - quarters) * timing.quarter()));
        return quarters;
    }

    private void substep(double start, double h) {
        world.budget.spend(4L * live.size());
        for (RigidBody body : dynamic) {
            body.accelerate(h);
        }
        constraints.warmStart();
        // Now that supports have taken the weight, this opposes the true motion.
        for (RigidBody body : dynamic) {
            body.decelerate(h);
        }
        impacts.solve(start);
        constraints.solve();
        for (RigidBody body : live) {
            body.advance(h);
        }
        constraints.relax();
    }

    /** Whether no body will have strayed, in the time that is left, from the path for which its contacts were found. */
    private boolean contactsHold(double left) {
        for (RigidBody body : live) {
            double change = Math.abs(body.vx - body.startVx)
                    + Math.abs(body.vy - body.startVy)
                    + Math.abs(body.spin - body.startSpin) * body.reach;
            if (change * left > ContactFinder.MARGIN * body.size
                    || (body.reach > 0 && Math.abs(body.turn) > MAX_TURN_PER_TICK)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether the tick may have changed anything. */
    private boolean endTick(double duration) {
        guardAgainstTunnelling();
        equilibrium.settle();
        boolean changed = constraints.store(equilibrium::holds);
        impacts.impacts().forEach(events::add);
        for (RigidBody body : dynamic) {
            sensors.follow(body, duration);
            changed |= body.removed || !equilibrium.holds(body);
        }
        live.forEach(RigidBody::endTick);
        live.removeIf(body -> body.removed);
        dynamic.removeIf(body -> body.removed);
        return changed;
    }

    private void guardAgainstTunnelling() {
        Arrays.fill(deeplyPenetrating, false);
        for (int i = 0; i < constraints.contacts.size(); i++) {
            ContactConstraint contact = constraints.contacts.get(i);
            if (!contact.a().isDynamic() || !contact.b().isDynamic()) {
                RigidBody body = contact.b().isDynamic() ? contact.b() : contact.a();
                deeplyPenetrating[body.index] |=
                        Math.min(contact.gap(0), contact.gap(1)) < -TunnellingGuard.HARMLESS * body.size;
            }
        }
        List<RigidBody> atRisk = dynamic.stream()
                .filter(body -> deeplyPenetrating[body.index] || TunnellingGuard.isFast(body))
                .filter(body -> !sensors.sinksAsPredicted(body))
                .toList();
        if (!atRisk.isEmpty()) {
            guard.correct(atRisk);
        }
    }

    private static void requireInRange(RigidBody body, int step) {
        if (!body.isInRange()) {
            throw LimitException.work(
                    "By step %s the motion of /bodies/%s leaves the valid range of ±1e15. Look for a restitution above"
                            + " 1 or joints that contradict each other, or lower dt, steps, gravity or the speeds.",
                    step, body.index);
        }
    }

    /** A kinematic body that turns in place, such as a windmill, counts as at rest while no other is in its reach. */
    @Override
    public boolean isAtRest() {
        if (!dynamic.stream().allMatch(body -> body.isStill() && (!stepped || equilibrium.holds(body)))) {
            return false;
        }
        return live.stream().allMatch(body -> body.vx == 0 && body.vy == 0 && (body.spin == 0 || turnsAlone(body)));
    }

    private boolean turnsAlone(RigidBody kinematic) {
        world.budget.spend(dynamic.size());
        return dynamic.stream()
                .allMatch(body ->
                        Vec.length(body.x - kinematic.x, body.y - kinematic.y) > body.radius + kinematic.radius);
    }

    @Override
    public List<Body> snapshot(int steps) {
        world.budget.spend(64L * (world.bodies.length + constraints.contacts.size()));
        @Nullable WarmStart[] forces = warmStarts.save();
        return Arrays.stream(world.bodies)
                .map(body -> body.snapshot(world.request.bodies().get(body.index), forces[body.index]))
                .toList();
    }

    /** Kinematic bodies have no energy or momentum to count. */
    @Override
    public SimulationResult.Stats stats() {
        double energy = 0;
        Vec momentum = Vec.ZERO;
        for (RigidBody body : dynamic) {
            energy += body.energy(body.vx, body.vy, body.spin);
            momentum = momentum.plus(
                    new Vec(body.vx, body.vy),
                    world.request.bodies().get(body.index).mass());
        }
        return new SimulationResult.Stats(log.collisions(), energy, momentum);
    }
}
