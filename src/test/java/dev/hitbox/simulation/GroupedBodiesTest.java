package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.scattered;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GroupedBodiesTest {
    private static final List<String> NAMES = Arrays.asList(null, "a", "b", "c");

    /** The rule of groups, spelt out for layers of those names. */
    private static final LayerPairs SAME_OR_NONE = LayerPairs.of(
            List.of(Map.entry("default", "*"), Map.entry("a", "a"), Map.entry("b", "b"), Map.entry("c", "c")));

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE", "CONTINUOUS"})
    void groupsMeetAsLayersDoUnderBruteForce(Solver solver) {
        for (int seed = 0; seed < 4; seed++) {
            List<Event> events = run(scene(solver, seed, name -> new Tags(null, null, name, null)))
                    .events();
            var layered = scene(solver, seed, name -> new Tags(null, name, null, null))
                    .broadPhase(BroadPhase.BRUTE_FORCE);
            assertThat(events)
                    .isNotEqualTo(run(layered).events())
                    .isEqualTo(run(layered.layerPairs(SAME_OR_NONE)).events())
                    .map(Event::kind)
                    .contains(Event.Kind.BODY, Event.Kind.OBSTACLE, Event.Kind.SINK);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void groupsOnTopOfEachOtherTakeLinearWork(Solver solver) {
        assertThat(workOfStack(solver, 2000)).isLessThan(15 * workOfStack(solver, 200));
    }

    private static RequestBuilder scene(Solver solver, int seed, Function<String, Tags> tags) {
        var random = new Random(seed);
        UnaryOperator<TaggedShape> tag =
                shape -> new TaggedShape(shape.shape(), tags.apply(NAMES.get(random.nextInt(NAMES.size()))));
        return new RequestBuilder()
                .solver(solver)
                .bodies(scattered(seed == 0 ? 30 : 70, 20, BODY_TYPES, seed).stream()
                        .map(body -> new Body(tag.apply(body.shape()), body.velocity(), body.mass(), false))
                        .toList())
                .obstacles(clutter().stream().map(tag).toList())
                .sinks(shapes(new Circle(10, 2, 3), new Circle(3, 12, 3), new Circle(16, 16, 3)).stream()
                        .map(tag)
                        .toList())
                .bounds(new Bounds(0, 0, 20, 20))
                .gravity(seed % 2 == 0 ? Vec.ZERO : GRAVITY)
                .restitution(0.8)
                .events(true)
                .steps(15);
    }

    /** In each group, one ball hits another, which bounces off a wall. */
    private static long workOfStack(Solver solver, int groups) {
        var bodies = new ArrayList<Body>();
        var walls = new ArrayList<TaggedShape>();
        for (int group = 0; group < groups; group++) {
            bodies.add(new Body(inGroup(group, new Circle(0, 0, 1)), new Vec(10, 0), 1, false));
            bodies.add(new Body(inGroup(group, new Circle(2.2, 0, 1)), Vec.ZERO, 1, false));
            walls.add(inGroup(group, new Segment(4.2, -5, 4.2, 5)));
        }
        var request = new RequestBuilder()
                .solver(solver)
                .bodies(bodies)
                .obstacles(walls)
                .steps(3);
        Budget budget = Budget.standard();
        assertThat(new Simulation(request.build(), budget, new Warnings())
                        .run()
                        .stats()
                        .collisions())
                .isEqualTo(2L * groups);
        return budget.spent();
    }

    private static TaggedShape inGroup(int group, Shape shape) {
        return new TaggedShape(shape, new Tags(null, null, "g" + group, null));
    }
}
