package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.polygon;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bodies in obstacles whose shortest way out leads through a wall. */
class StaticDepenetrationTest {
    private static final Bounds ROOM = new Bounds(-10, -10, 10, 10);

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void aBodyLeavesAShelfOnTheSideAwayFromTheWall(Solver solver) {
        for (ShapeType type : BODY_TYPES) {
            for (int degrees = 0; degrees < 360; degrees += 90) {
                Vec out = Vec.atDegrees(degrees);
                Shape shelf = Aabb.of(Bounds.between(
                        out.times(7).plus(out.left(), 8), out.times(10).plus(out.right(), 8)));
                Body end = afterOneStep(solver, shape(type, 9.4 * out.x(), 9.4 * out.y(), 0.5), shelf);
                double farthest = Math.max(
                        new Vec(boundsOf(end).minX(), boundsOf(end).minY()).dot(out),
                        new Vec(boundsOf(end).maxX(), boundsOf(end).maxY()).dot(out));
                assertThat(farthest).as("%s at %s", type, degrees).isCloseTo(7, within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void aBodyLeavesAGapThatIsTooLowAlongTheWall(Solver solver) {
        for (Shape roof : List.of(
                Aabb.ofSize(-1, -9.2, 2, 8), new Circle(0, -5.2, 4), polygon(-2, -9.3, 2, -9.1, 2, 0, 0, -3, -2, 0))) {
            Body end = afterOneStep(solver, new Circle(0.2, -9.5, 0.5), roof);
            assertThat(deepestOverlap(List.of(end), shapes(roof)))
                    .as("%s", roof)
                    .isLessThan(1e-9);
            assertThat(boundsOf(end).minY()).isCloseTo(-10, within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void aBodyWithNoRoomAnywhereStaysWhereItIs(Solver solver) {
        var ball = new Circle(9, 0, 0.5);
        assertThat(afterOneStep(solver, ball, Aabb.of(ROOM)).shape().shape()).isEqualTo(ball);
    }

    private static Body afterOneStep(Solver solver, Shape shape, Shape obstacle) {
        var request = new RequestBuilder()
                .bodies(List.of(body(shape, 0, 0)))
                .obstacles(shapes(obstacle))
                .bounds(ROOM);
        return run(request.solver(solver)).bodies().get(0);
    }
}
