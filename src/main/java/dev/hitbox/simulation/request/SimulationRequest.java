package dev.hitbox.simulation.request;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.option.ValueType.Whole;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scene and how to advance it.
 *
 * @param bounds the walls
 * @param frameEvery null for no frames
 * @param friction for {@link Solver#RIGID} only, like all that follows it
 * @param oneWayLayers what is in these blocks only a body that comes down on it
 */
public record SimulationRequest(
        List<Body> bodies,
        List<TaggedShape> obstacles,
        List<TaggedShape> sinks,
        @Nullable Bounds bounds,
        double dt,
        int steps,
        Vec gravity,
        double deceleration,
        boolean untilRest,
        double restitution,
        Solver solver,
        @Nullable Integer frameEvery,
        boolean events,
        BroadPhase broadPhase,
        LayerPairs layerPairs,
        double friction,
        double rollingResistance,
        Set<String> oneWayLayers,
        List<Zone> zones,
        List<Joint> joints) {

    /** The least time step, mass and radius. No product of a few of them underflows. */
    public static final double SMALLEST = 1e-50;

    private static final int STEPS_UNTIL_REST = 10_000;

    private static final Option<Solver> SOLVER = new Option<>(
            "solver",
            Choice.of(Solver.class),
            Solver.CONTINUOUS,
            "`continuous` resolves impacts at their exact times, so that nothing tunnels and piles settle. `rigid` adds"
                    + " rotation, friction, joints and zones. `discrete` moves and then separates, which is cheaper, but"
                    + " misses what a body passes within a step. `textbook` is the classic bouncing-balls step with its"
                    + " quirks.");

    private static final Option<Double> DT =
            new Option<>("dt", new Real(SMALLEST, Coordinates.MAX_MAGNITUDE), 0.05, "The time that a step takes.");

    private static final Option<Integer> STEPS =
            new Option<>("steps", new Whole(0), "How many steps to take; 1 by default, or 10,000 with `untilRest`.");

    private static final Option<Boolean> UNTIL_REST = new Option<>(
            "untilRest", new Flag(), false, "Stop once a step ends `atRest`; `steps` is then the most to take.");

    private static final Option<Double> DECELERATION = new Option<>(
            "deceleration", Real.MAGNITUDE, 0.0, "In each step, every speed drops by this times `dt`, down to 0.");

    private static final Option<Double> RESTITUTION = new Option<>(
            "restitution",
            new Real(0, 1),
            "From 0 for no bounce to 1 for an elastic one. 1 by default, but 0 under `rigid`.");

    private static final Option<Double> FRICTION = new Option<>(
            "friction", Real.MAGNITUDE, 0.5, "For `rigid`: that of obstacles, walls and bodies without their own.");

    private static final Option<Double> ROLLING_RESISTANCE = new Option<>(
            "rollingResistance",
            Real.MAGNITUDE,
            0.0,
            "For `rigid`: a round body meets a torque against its rolling, of this × its normal force × its radius.");

    private static final Option<Integer> FRAME_EVERY =
            new Option<>("frameEvery", new Whole(1), "Also give `frames`, at step 0 and every so many steps.");

    private static final Option<Boolean> EVENTS = new Option<>("events", new Flag(), false, "Also give `events`.");

    public static final List<Option<?>> OPTIONS = List.of(
            SOLVER,
            DT,
            STEPS,
            UNTIL_REST,
            DECELERATION,
            RESTITUTION,
            FRICTION,
            ROLLING_RESISTANCE,
            FRAME_EVERY,
            EVENTS,
            SceneOptions.BROAD_PHASE,
            SceneOptions.LAYER_PAIRS);

    public SimulationRequest {
        DT.check(dt);
        STEPS.check(steps);
        DECELERATION.check(deceleration);
        RESTITUTION.check(restitution);
        FRICTION.check(friction);
        ROLLING_RESISTANCE.check(rollingResistance);
        if (frameEvery != null) {
            FRAME_EVERY.check(frameEvery);
        }
    }

    /** The message for a field that is given to another solver. */
    public static String needsRigid(String field) {
        String otherwise = field.equals("angleDegrees") ? "move it into shape." : "remove " + field + ".";
        return "Only the rigid solver takes " + field + " here. Set solver to rigid, or " + otherwise;
    }

    public static boolean isRigid(Options options) {
        return options.get(SOLVER) == Solver.RIGID;
    }

    /** A scene with all of {@link #OPTIONS}. A run until rest is by default held within {@code maxSteps}. */
    public static SimulationRequest of(
            List<Body> bodies,
            List<TaggedShape> obstacles,
            List<TaggedShape> sinks,
            @Nullable Bounds bounds,
            Vec gravity,
            Set<String> oneWayLayers,
            List<Zone> zones,
            List<Joint> joints,
            Options options,
            int maxSteps) {
        for (Option<?> option : List.of(FRICTION, ROLLING_RESISTANCE)) {
            if (options.has(option) && !isRigid(options)) {
                throw option.fault(needsRigid(option.name()));
            }
        }
        return new SimulationRequest(
                bodies,
                obstacles,
                sinks,
                bounds,
                options.get(DT),
                options.get(STEPS, options.get(UNTIL_REST) ? Math.min(STEPS_UNTIL_REST, maxSteps) : 1),
                gravity,
                options.get(DECELERATION),
                options.get(UNTIL_REST),
                options.get(RESTITUTION, options.get(SOLVER).defaultRestitution()),
                options.get(SOLVER),
                options.find(FRAME_EVERY),
                options.get(EVENTS),
                options.get(SceneOptions.BROAD_PHASE),
                options.get(SceneOptions.LAYER_PAIRS),
                options.get(FRICTION),
                options.get(ROLLING_RESISTANCE),
                oneWayLayers,
                zones,
                joints);
    }

    /** The steps that a run is certain to take. */
    public int leastSteps() {
        return untilRest ? 0 : steps;
    }

    /** This request with other bodies. */
    public SimulationRequest withBodies(List<Body> others) {
        return new SimulationRequest(
                others,
                obstacles,
                sinks,
                bounds,
                dt,
                steps,
                gravity,
                deceleration,
                untilRest,
                restitution,
                solver,
                frameEvery,
                events,
                broadPhase,
                layerPairs,
                friction,
                rollingResistance,
                oneWayLayers,
                zones,
                joints);
    }
}
