package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/** Runs the variants of one request on whatever cores are idle, all in one prepared scene. */
public final class Batch {
    private final BatchRequest request;
    private final PreparedScene scene;
    private final Budget budget;

    /** Checks the request as {@link Simulation} does. */
    public Batch(BatchRequest request, Budget budget, Warnings warnings) {
        requireBodiesExist(request);
        this.request = request;
        this.budget = budget;
        scene = PreparedScene.of(request.base(), budget, warnings);
    }

    private static void requireBodiesExist(BatchRequest request) {
        var faults = new Violations();
        int bodies = request.base().bodies().size();
        for (int i = 0; i < request.variants().size(); i++) {
            int body = request.variants().get(i).body();
            if (body >= bodies) {
                faults.add(RequestValidator.noSuchBody("/variants/" + i + "/body", body, bodies));
            }
        }
        faults.throwIfAny();
    }

    /** The bodies as a run of no steps gives them. */
    public List<Body> bodiesAtStart() {
        SimulationRequest base = request.base();
        budget.reserve(Frame.bytes(base.bodies()));
        return budget.scoped(own -> scene.newStepper(base, new EventLog(base, own), own, new Warnings())
                .snapshot(0));
    }

    /**
     * Hands each variant's run to a function, on any thread. A run's memory is given back when it ends, but for the
     * {@code bytes} of what is kept. Of variants that pass a limit, the first in the list is named.
     */
    public <T> List<T> run(BiFunction<BatchRequest.Variant, Simulation, T> runner, ToLongFunction<T> bytes) {
        int count = request.variants().size();
        budget.reserve(8L * count);
        List<T> outcomes = new ArrayList<>(Collections.nCopies(count, null));
        NavigableMap<Integer, LimitException> refusals = new ConcurrentSkipListMap<>();
        Parallel.run(budget, count, own -> i -> {
            try {
                if (refusals.lowerKey(i) == null) {
                    outcomes.set(i, runOne(request.variants().get(i), runner, bytes, own));
                }
            } catch (LimitException refusal) {
                refusals.put(i, refusal);
            }
        });
        Map.Entry<Integer, LimitException> first = refusals.firstEntry();
        if (first != null) {
            throw first.getValue().at("/variants/" + first.getKey());
        }
        return outcomes;
    }

    /** The request with a variant's change. A rigid body has a pose; any other is placed by moving its shape. */
    private SimulationRequest vary(BatchRequest.Variant variant, Budget own) {
        SimulationRequest base = request.base();
        Body sent = base.bodies().get(variant.body());
        TaggedShape shape = sent.shape();
        RigidState state = sent.rigid();
        Vec position = variant.position();
        if (base.solver() == Solver.RIGID) {
            state = sent.rigidOrDefault();
            state = state.moved(
                    position == null ? state.position() : position,
                    state.angleDegrees(),
                    Objects.requireNonNullElse(variant.degreesPerSecond(), state.degreesPerSecond()),
                    state.warmStart());
        } else if (position != null) {
            shape = shape.with(shape.shape().translated(position.minus(BodyShape.centroidOf(shape.shape(), own))));
        }
        Vec velocity = Objects.requireNonNullElse(variant.velocity(), sent.velocity());
        var bodies = new ArrayList<>(base.bodies());
        bodies.set(variant.body(), new Body(shape, velocity, sent.mass(), sent.removed(), state));
        return base.withBodies(bodies);
    }

    private <T> T runOne(
            BatchRequest.Variant variant,
            BiFunction<BatchRequest.Variant, Simulation, T> runner,
            ToLongFunction<T> bytes,
            Budget own) {
        own.spend(256L * (1 + request.base().bodies().size()));
        T value = own.scoped(
                run -> runner.apply(variant, new Simulation(vary(variant, run), scene, run, new Warnings())));
        own.reserve(bytes.applyAsLong(value));
        return value;
    }
}
