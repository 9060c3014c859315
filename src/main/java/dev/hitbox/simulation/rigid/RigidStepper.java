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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Steps rigid bodies, tick by tick. A tick finds the contacts, and then takes its {@linkplain Timing substeps}: each
 * applies gravity and the last impulses, resolves impacts at their times, solves the constraints, moves the bodies,
 * and relaxes (Catto, "Solver2D", 2024).
 *
 * <p>An island that is still is first given a trial tick by itself. If that leaves it in equilibrium it is
 * <em>dormant</em>: ticks skip it until something gets a contact with it. The trial depends on nothing but the island's
 * own state, so a resumed run finds the same islands dormant, and no answer needs to say which they are.
 */
public final class RigidStepper implements Stepper {
    private static final Comparator<RigidBody> BY_INDEX = Comparator.comparingInt(body -> body.index);

    private final RigidWorld world;
    private final EventLog log;
    private final Timing timing;
    private final ContactFinder finder;
    private final ActiveSet active;
    private final ImpactSolver impacts;
    private final TunnellingGuard guard;
    private final Equilibrium equilibrium;
    private final TickEvents events;
    private final Sensors sensors;
    private final RowSystem scratch;

    /** The bodies that are neither removed nor dormant, in the request's order. */
    private final List<RigidBody> awake = new ArrayList<>();

    /** By body: the last tick that has ruled out its being dormant. */
    private final long[] awakeIn;

    private long ticks;
    private int dormant;

    public RigidStepper(SimulationRequest request, RigidScene scene, EventLog log, Budget budget) {
        this.log = log;
        world = new RigidWorld(request, scene, budget);
        timing = new Timing(world);
        var tree = new FixtureTree(world);
        finder = new ContactFinder(world, tree, timing.tick);
        active = new ActiveSet(world, finder);
        events = new TickEvents(world, log);
        impacts = new ImpactSolver(world, active, events, this::deflect, timing.tick);
        guard = new TunnellingGuard(world, tree);
        equilibrium = new Equilibrium(world, timing.tick);
        sensors = new Sensors(world, scene, events, timing.tick);
        scratch = new RowSystem(world);
        awakeIn = new long[world.bodies.length];
        Mechanism.findAll(world, timing.tick, scratch);
        WarmStarts.restore(world, finder);
        Arrays.stream(world.bodies).filter(body -> !body.removed).forEach(awake::add);
    }

    @Override
    public void step(int number) {
        for (int done = 0; done < timing.ticksPerStep; done++) {
            ticks++;
            beginTick();
            skipStillIslands();
            solve(awake, false);
            active.bodies.forEach(body -> requireInRange(body, number));
            endTick();
            events.flush(done * timing.tick);
        }
    }

    private void beginTick() {
        for (RigidBody body : awake) {
            body.beginTick();
            if (body.isDynamic()) {
                if (guard.confine(body)) {
                    awakeIn[body.index] = ticks;
                }
                sensors.beginTick(body);
            }
        }
        finder.findAll(awake);
        int known = awake.size();
        for (int i = 0; i < known && dormant > 0; i++) {
            if (awake.get(i).isDynamic() || !awake.get(i).isStill()) {
                active.wakeAround(awake.get(i), awake);
            }
        }
        if (awake.size() > known) {
            dormant -= awake.size() - known;
            awake.sort(BY_INDEX);
        }
    }

    /** Makes each still island dormant whose trial tick changes nothing. */
    private void skipStillIslands() {
        int before = dormant;
        for (RigidBody first : awake) {
            if (first.isStill() && first.isDynamic() && !first.dormant && awakeIn[first.index] != ticks) {
                List<RigidBody> island = stillIsland(first);
                if (!island.isEmpty() && passesTrial(island)) {
                    island.forEach(body -> body.dormant = true);
                    dormant += island.size();
                }
            }
        }
        if (dormant > before) {
            awake.removeIf(body -> body.dormant);
        }
    }

    /** All that contacts and joints link a body to, in order; or nothing, if any of that moves. */
    private List<RigidBody> stillIsland(RigidBody first) {
        active.beginSearch();
        BodyQueue queue = active.queue;
        queue.add(first);
        boolean[] still = {true};
        for (int i = 0; i < queue.bodies().size() && still[0]; i++) {
            queue.addLinked(queue.bodies().get(i), other -> {
                still[0] &= other.isStill() && (other == world.ground || awakeIn[other.index] != ticks);
                return true;
            });
        }
        queue.bodies().forEach(body -> awakeIn[body.index] = ticks);
        return still[0] ? queue.bodies().stream().sorted(BY_INDEX).toList() : List.of();
    }

    private boolean passesTrial(List<RigidBody> island) {
        if (island.stream().anyMatch(sensors::removesAtRest)
                || !island.stream().allMatch(RigidStepper::mayBeSupported)) {
            return false;
        }
        solve(island, true);
        equilibrium.settle(island);
        active.finish(false);
        boolean passes = island.stream().allMatch(body -> body.balanced)
                && overloadedJoints().isEmpty();
        for (RigidBody body : island) {
            body.stop();
            body.cancelDisplacement();
        }
        return passes;
    }

    /** Spares the trial for a body that has weight and no force to bear it. */
    private static boolean mayBeSupported(RigidBody body) {
        return body.accelerationLength <= body.deceleration
                || body.pairs.stream().anyMatch(Contact::bearsForce)
                || body.joints.stream().anyMatch(JointConstraint::bearsForce);
    }

    /** Takes a tick's substeps. In a trial nothing strikes or strays, or it would fail anyway. */
    private void solve(List<RigidBody> bodies, boolean trial) {
        active.gather(bodies);
        int substeps = timing.substeps(active);
        double h = timing.tick / substeps;
        active.prepare(h);
        for (int i = 0; i < substeps && !bodies.isEmpty(); i++) {
            substep(i * h, h, trial);
        }
    }

    private void substep(double start, double h, boolean trial) {
        List<RigidBody> bodies = active.bodies;
        world.budget.spend(4L * bodies.size());
        for (int i = 0; i < bodies.size(); i++) {
            if (bodies.get(i).isDynamic()) {
                bodies.get(i).accelerate(h);
            }
        }
        active.warmStart();
        // Now that supports have taken the weight, this opposes the true motion.
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).decelerate(h);
        }
        if (!trial) {
            for (int i = 0; i < bodies.size(); i++) {
                active.follow(bodies.get(i), start, 0);
            }
            impacts.solve(start, h);
        }
        active.solve();
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).advance(h);
        }
        active.relax();
    }

    /** An impact ends one straight leg of a body's path, and begins another. */
    private void deflect(RigidBody body, Vec before, double start, double elapsed) {
        guard.check(body, elapsed, start + elapsed);
        sensors.bend(body, before, elapsed, start + elapsed);
        active.follow(body, start, elapsed);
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
        if (bodies.size() > awake.size()) {
            dormant -= bodies.size() - awake.size();
            awake.addAll(bodies.subList(awake.size(), bodies.size()));
            awake.sort(BY_INDEX);
        }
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
        for (RigidBody body : awake.stream().filter(body -> body.removed).toList()) {
            if (!body.isDynamic()) {
                Arrays.stream(world.bodies).filter(other -> other.dormant).forEach(other -> active.wake(other, awake));
                dormant = 0;
            }
            body.pairs.stream().filter(Contact::bearsForce).forEach(pair -> pair.other(body).balanced = false);
            body.joints.forEach(joint -> joint.other(body).balanced = false);
            finder.removeAll(body);
            jointsEnd |= !body.joints.isEmpty() || !body.isDynamic();
        }
        for (JointConstraint joint : broken) {
            joint.body.balanced = joint.base.balanced = false;
            finder.forget(joint.body);
        }
        awake.removeIf(body -> body.removed);
        awake.sort(BY_INDEX);
        if (jointsEnd) {
            world.linkJoints();
            Mechanism.findAll(world, timing.tick, scratch);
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
        return awake.stream()
                        .allMatch(body -> body.isDynamic()
                                ? body.isStill() && (ticks == 0 || body.balanced)
                                : body.vx == 0 && body.vy == 0)
                && awake.stream().allMatch(body -> body.spin == 0 || turnsAlone(body));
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
