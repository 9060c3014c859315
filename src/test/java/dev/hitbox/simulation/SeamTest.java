package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.polygon;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static dev.hitbox.simulation.Scenes.tiles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SeamTest {
    private static final List<List<TaggedShape>> FLOORS = List.of(
            tiles(12, 1),
            tiles(120, 0.1),
            IntStream.range(0, 12)
                    .mapToObj(i -> TaggedShape.of(new Segment(i, 0, i + 1, 0)))
                    .toList(),
            IntStream.range(0, 12)
                    .mapToObj(i -> TaggedShape.of(polygon(i, 0, i + 1, 0, i + 0.5, -1)))
                    .toList(),
            shapes(polygon(0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 12, 0, 12, -2, 6, -1, 0, -2)));

    @ParameterizedTest
    @CsvSource({"DISCRETE,0", "DISCRETE,0.5", "DISCRETE,1", "CONTINUOUS,0", "CONTINUOUS,0.5", "CONTINUOUS,1"})
    void aFloorOfPiecesActsAsOneSlab(Solver solver, double restitution) {
        for (ShapeType type : BODY_TYPES) {
            for (double speed : new double[] {0.3, 2.5}) {
                Shape shape = shape(type, 1.5, 0, 0.5);
                var request = new RequestBuilder()
                        .bodies(List.of(
                                body(shape.translated(new Vec(0, -shape.bounds().minY())), speed, 0)))
                        .solver(solver)
                        .restitution(restitution)
                        .gravity(GRAVITY)
                        .steps(60);
                for (List<TaggedShape> floor : FLOORS) {
                    Body end = run(request.obstacles(floor)).bodies().get(0);
                    assertThat(end.velocity().x())
                            .as("%s on %s", type, floor.get(0))
                            .isCloseTo(speed, within(1e-9));
                    assertThat(boundsOf(end).minX() - shape.bounds().minX()).isCloseTo(3 * speed, within(1e-9));
                    assertThat(boundsOf(end).minY()).isCloseTo(0, within(1e-9));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void aHardLandingOnASeamBouncesStraightUp(Solver solver) {
        for (ShapeType type : BODY_TYPES) {
            for (double x = 2.7; x < 3.4; x += 0.1) {
                var request = new RequestBuilder().bodies(List.of(body(shape(type, x, 0.5, 0.4), 0, -9)));
                Vec velocity = run(request.solver(solver).obstacles(tiles(6, 1)))
                        .bodies()
                        .get(0)
                        .velocity();
                assertThat(velocity.minus(new Vec(0, 9)).length())
                        .as("%s at %s", type, x)
                        .isLessThan(1e-9);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void aBodySlidesDownARampOfPiecesWithoutFriction(Solver solver) {
        List<TaggedShape> ramp = IntStream.range(0, 30)
                .mapToObj(i -> TaggedShape.of(polygon(i, -0.3 * i, i + 1, -0.3 * (i + 1), i + 1, -20, i, -20)))
                .toList();
        Vec downhill = new Vec(1, -0.3).unit();
        for (ShapeType type : BODY_TYPES) {
            var request = new RequestBuilder().bodies(List.of(body(shape(type, 1, 0.5, 0.5), 0, 0)));
            Body end = run(request.solver(solver)
                            .obstacles(ramp)
                            .gravity(GRAVITY)
                            .restitution(0)
                            .steps(60))
                    .bodies()
                    .get(0);
            assertThat(end.velocity()
                            .minus(downhill.times(3 * GRAVITY.dot(downhill)))
                            .length())
                    .as("%s", type)
                    .isLessThan(1e-9);
        }
    }
}
