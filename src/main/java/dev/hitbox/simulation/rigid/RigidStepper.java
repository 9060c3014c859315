package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Stepper;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps rigid bodies, tick by tick. A tick finds the contacts, and then takes its {@linkplain Timing substeps}: each
 * applies gravity and the last impulses, resolves impacts at their times, solves the constraints, moves the bodies,
 * and relaxes (Catto, "Solver2D", 2024).
 */
public final class RigidStepper implements Stepper {
    private final RigidWorld world;
    private final EventLog log;
    private final Timing timing;
    private final ContactGraph graph;
    private final ContactFinder finder;
    private final ActiveSet active;
    private final ImpactSolver impacts;
    private final TunnellingGuard guard;
    private final Equilibrium equilibrium;
    private final TickEvents events;
    private final Sensors sensors;
    private final Dormancy dormancy;
    private final List<Contact> found = new ArrayList<>();
    private boolean stepped;

    public RigidStepper(SimulationRequest request, RigidScene scene, EventLog log, Budget budget) {
        this.log = log;
        world = new RigidWorld(request, scene, budget);
        timing = new Timing(world);
        var tree = new FixtureTree(world);
        graph = new ContactGraph(world);
        finder = new ContactFinder(world, tree, graph, timing.tick);
        active = new ActiveSet(world, finder);
        events = new TickEvents(world, log);
        impacts = new ImpactSolver(world, active, events, this::deflect, timing.tick);
        guard = new TunnellingGuard(world, tree);
        equilibrium = new Equilibrium(world, timing.tick);
        sensors = new Sensors(world, scene, events, timing.tick);
        dormancy = new Dormancy(world, active, timing, equilibrium, sensors);
        Mechanism.findAll(world, timing.tick);
        WarmStarts.restore(world, graph);
    }

    @Override
    public void step(int number) {
        stepped = true;
        for (int done = 0; done < timing.ticksPerStep; done++) {
            beginTick();
            takeSubsteps();
            active.bodies.forEach(body -> requireInRange(body, number));
            endTick();
            events.flush(done * timing.tick);
        }
    }

    private void beginTick() {
        for (RigidBody body : dormancy.awake) {
            body.beginTick();
            if (body.isDynamic()) {
                if (guard.confine(body)) {
                    dormancy.keepAwake(body);
                }
                sensors.beginTick(body);
            }
        }
        found.clear();
        finder.findAll(dormancy.awake, found);
        if (dormancy.update()) {
            active.gather(dormancy.awake);
        } else {
            active.become(dormancy.awake, found);
        }
    }

    private void takeSubsteps() {
        int substeps = timing.substeps(active);
        double h = timing.tick / substeps;
        active.prepare(h, false);
        for (int i = 0; i < substeps && !active.bodies.isEmpty(); i++) {
            int parts = timing.subdivision(active, h);
            if (parts > 1) {
                i *= parts;
                substeps *= parts;
                h = timing.tick / substeps;
                active.resize(h);
            }
            active.beginSubstep();
            impacts.solve(i * h, h);
            active.endSubstep();
        }
    }

    /** An impact ends one straight leg of a body's path, and begins another. */
    private void deflect(RigidBody body, Vec before, double start, double elapsed) {
        guard.check(body, elapsed, start + elapsed);
        sensors.bend(body, before, elapsed, start + elapsed);
    }

    private void endTick() {
        List<RigidBody> bodies = active.bodies;
        for (RigidBody body : bodies) {
            if (body.isDynamic() && !sensors.sinksAsPredicted(body)) {
                guard.check(body, 0, timing.tick);
            }
        }
        equilibrium.settle(bodies);
        active.finish(true);
        events.judgeBlows();
        List<JointConstraint> overloaded = overloadedJoints();
        for (JointConstraint joint : overloaded) {
            joint.broken = true;
            Vec impulse = joint.borne();
            events.add(
                    timing.tick,
                    Event.Kind.JOINT_BREAK,
                    joint.body.index,
                    joint.index,
                    joint.point(),
                    impulse.unit(),
                    impulse.length());
        }
        boolean anyRemoved = false;
        for (RigidBody body : bodies) {
            if (body.isDynamic()) {
                sensors.follow(body);
            }
            body.endTick();
            anyRemoved |= body.removed;
        }
        dormancy.endTick();
        if (anyRemoved || !overloaded.isEmpty()) {
            takeApart(overloaded);
        }
    }

    private List<JointConstraint> overloadedJoints() {
        return active.mechanisms.isEmpty()
                ? List.of()
                : active.mechanisms.stream()
                        .flatMap(mechanism -> mechanism.breakable.stream())
                        .filter(joint -> joint.isOverloaded(timing.tick))
                        .toList();
    }

    /** Takes away the bodies that were removed and the joints that broke. What they held is in balance no more. */
    private void takeApart(List<JointConstraint> broken) {
        boolean jointsEnd = !broken.isEmpty();
        for (RigidBody body :
                dormancy.awake.stream().filter(body -> body.removed).toList()) {
            if (!body.isDynamic()) {
                dormancy.wakeAll();
            }
            body.contacts.stream().filter(Contact::bearsForce).forEach(contact -> contact.other(body).balanced = false);
            body.joints.forEach(joint -> joint.other(body).balanced = false);
            graph.removeAll(body);
            jointsEnd |= !body.joints.isEmpty() || !body.isDynamic();
        }
        for (JointConstraint joint : broken) {
            joint.body.balanced = joint.base.balanced = false;
            Arrays.stream(joint.body.fixtures).forEach(Fixture::dropFat);
        }
        dormancy.awake.removeIf(body -> body.removed);
        if (jointsEnd) {
            world.linkJoints();
            Mechanism.findAll(world, timing.tick);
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
        return dormancy.awake.stream()
                        .allMatch(body -> body.isDynamic()
                                ? body.isStill() && (!stepped || body.balanced)
                                : body.vx == 0 && body.vy == 0)
                && dormancy.awake.stream().allMatch(body -> body.spin == 0 || turnsAlone(body));
    }

    private boolean turnsAlone(RigidBody kinematic) {
        world.budget.spend(world.bodies.length);
        return dynamicBodies()
                .allMatch(body ->
                        Vec.length(body.x - kinematic.x, body.y - kinematic.y) > body.radius + kinematic.radius);
    }

    private Stream<RigidBody> dynamicBodies() {
        return Arrays.stream(world.bodies).filter(body -> body.isDynamic() && !body.removed);
    }

    @Override
    public List<Body> snapshot(int steps) {
        world.budget.spend(256L * (world.bodies.length + world.joints.size()));
        @Nullable WarmStart[] forces = WarmStarts.save(world);
        Map<Integer, List<Integer>> broken = world.joints.stream()
                .filter(joint -> joint.broken)
                .collect(Collectors.groupingBy(
                        joint -> joint.body.index, Collectors.mapping(joint -> joint.index, Collectors.toList())));
        return Arrays.stream(world.bodies)
                .map(body -> body.snapshot(
                        world.request.bodies().get(body.index),
                        broken.getOrDefault(body.index, List.of()),
                        forces[body.index]))
                .toList();
    }

    /** Kinematic bodies have no energy or momentum to count. */
    @Override
    public SimulationResult.Stats stats() {
        double energy = 0;
        Vec momentum = Vec.ZERO;
        for (RigidBody body : dynamicBodies().toList()) {
            energy += body.energy(body.vx, body.vy, body.spin);
            momentum = momentum.plus(
                    new Vec(body.vx, body.vy),
                    world.request.bodies().get(body.index).mass());
        }
        return new SimulationResult.Stats(log.collisions(), energy, momentum);
    }
}
