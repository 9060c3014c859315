package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compound and empty shapes as obstacles and sinks, under the solvers whose bodies only translate. */
class CompoundSceneryTest {
    /** A floor whose top is y = 0 from x = 0 to 12: overlapping and abutting boxes, given turned, and a far ball. */
    private static final Shape FLOOR = new Compound(
            List.of(
                    Aabb.ofSize(-3, -5, 3, 5),
                    Aabb.ofSize(-3, -7, 3, 3),
                    Aabb.ofSize(-3, -12, 3, 5),
                    new Circle(20, -20, 2)),
            0,
            0,
            90);

    private static RequestBuilder with(Solver solver, Body body) {
        return new RequestBuilder().solver(solver).bodies(List.of(body));
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE", "CONTINUOUS"})
    void aBodySlidesOverACompoundAsOverOneSlab(Solver solver) {
        for (ShapeType type : BODY_TYPES) {
            SimulationResult result = run(with(solver, body(shape(type, 1, 0.6, 0.5), 3, 0))
                    .obstacles(shapes(Compound.EMPTY, FLOOR))
                    .gravity(GRAVITY)
                    .restitution(0)
                    .steps(60));
            Body end = result.bodies().get(0);
            assertThat(end.velocity().minus(new Vec(3, 0)).length())
                    .as("%s", type)
                    .isLessThan(1e-9);
            assertThat(boundsOf(end).minY()).isCloseTo(0, within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE", "CONTINUOUS"})
    void aBodyLeavesThePartThatHoldsItAndStaysBetweenParts(Solver solver) {
        for (ShapeType type : BODY_TYPES) {
            for (Vec inside : List.of(new Vec(7, -1), new Vec(20, 20.5))) {
                var request = with(solver, body(shape(type, inside.x(), inside.y(), 0.3), 0, 0));
                assertThat(deepestOverlap(run(request.obstacles(shapes(FLOOR))).bodies(), shapes(FLOOR)))
                        .as("%s at %s", type, inside)
                        .isLessThan(1e-9);
            }
            Body between = body(shape(type, 12, 8, 0.3), 0, 0);
            assertThat(boundsOf(run(with(solver, between).obstacles(shapes(FLOOR)))
                            .bodies()
                            .get(0)))
                    .isEqualTo(boundsOf(between));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE", "CONTINUOUS"})
    void onlyThePartsOfACompoundSinkTakeABody(Solver solver) {
        SimulationResult result = run(with(solver, body(new Circle(0, 20, 0.5), 5, 0))
                .sinks(shapes(Compound.EMPTY, FLOOR))
                .steps(100)
                .events(true));
        assertThat(result.events()).singleElement().satisfies(event -> {
            assertThat(event.b()).isOne();
            assertThat(event.point().x()).isBetween(18 - 1e-9, 18.25);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXTBOOK", "DISCRETE", "CONTINUOUS"})
    void theEmptyShapeMeetsNothing(Solver solver) {
        for (double speed : new double[] {0, 5}) {
            var request = with(solver, body(new Circle(0, 0, 1), speed, 0)).steps(5);
            SimulationResult without = run(request);
            assertThat(run(request.obstacles(shapes(Compound.EMPTY)).sinks(shapes(Compound.EMPTY))))
                    .isEqualTo(without);
        }
    }
}
