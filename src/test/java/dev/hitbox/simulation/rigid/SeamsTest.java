package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.FLOOR;
import static dev.hitbox.simulation.rigid.RigidScenes.G;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.angle;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.frames;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.onFloor;
import static dev.hitbox.simulation.rigid.RigidScenes.polygon;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A floor in pieces must act as the one floor that they make. */
class SeamsTest {
    private static final int TILES = 40;

    static Stream<List<Shape>> floors() {
        List<Shape> tiles = IntStream.range(-2, TILES)
                .<Shape>mapToObj(i -> Aabb.ofSize(0.7 * i, -0.7, 0.7, 0.7))
                .toList();
        List<Vec> line = IntStream.rangeClosed(-2, TILES)
                .mapToObj(i -> new Vec(0.7 * i, 0))
                .toList();
        var comb = new ArrayList<>(line);
        IntStream.rangeClosed(-2, TILES)
                .forEach(i -> comb.add(new Vec(0.7 * (TILES - 2 - i), -1 - Math.floorMod(i, 2))));
        return Stream.of(
                tiles,
                List.of(Compound.of(tiles)),
                List.of(new Polyline(Points.of(line))),
                List.of(new Polygon(Points.of(comb), List.of())),
                IntStream.range(-2, TILES)
                        .<Shape>mapToObj(i -> Aabb.ofSize(0.7 * i, -1, 1.5, 1))
                        .toList(),
                IntStream.range(-2, TILES)
                        .<Shape>mapToObj(i -> new Capsule(0.7 * i, -0.2, 0.7 * (i + 1), -0.2, 0.2))
                        .toList());
    }

    private static List<Shape> sliders() {
        return List.of(
                Aabb.ofSize(0, 0, 0.8, 0.8),
                new Circle(0, 0.3, 0.3),
                new Capsule(0, 0.2, 1, 0.2, 0.2),
                polygon(0, 0, 1.5, 0, 1.5, 0.6, 1, 0.2, 0.5, 0.2, 0, 0.6));
    }

    @ParameterizedTest
    @MethodSource("floors")
    void aFrictionlessBodyGlidesOverEverySeam(List<Shape> floor) {
        for (double degrees : new double[] {0, 37}) {
            var tilt = Transform.of(0, 0, degrees);
            for (double speed : new double[] {0.9, 6, 50}) {
                for (Shape slider : sliders()) {
                    Vec along = tilt.axis().times(speed);
                    SimulationResult result = run(inSpace(body(tilt.apply(slider), along.x(), along.y()))
                            .obstacles(floor.stream()
                                    .map(tilt::apply)
                                    .map(TaggedShape::of)
                                    .toList())
                            .gravity(tilt.apply(GRAVITY))
                            .friction(0)
                            .restitution(0.5)
                            .steps((int) Math.min(100, 1400 / speed)));
                    String story = slider + " at " + speed + " tilted by " + degrees;
                    assertThat(result.stats().collisions()).as(story).isZero();
                    assertThat(velocity(result, 0).minus(along).length())
                            .as(story)
                            .isLessThan(2e-3 * speed);
                    assertThat(angle(result, 0)).as(story).isCloseTo(0, within(0.1));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("floors")
    void soItDoesOnAFloorThatIsABody(List<Shape> floor) {
        Shape whole = floor.size() == 1 ? floor.get(0) : Compound.of(floor);
        if (whole.hasArea()) {
            for (Shape slider : sliders()) {
                SimulationResult result = run(inSpace(body(slider, 4, 0), kinematic(whole, -1, 0, 0))
                        .gravity(GRAVITY)
                        .friction(0)
                        .steps(100));
                assertThat(velocity(result, 0).x()).as("%s", slider).isCloseTo(4, within(0.01));
            }
        }
    }

    @Test
    void aWallOrABumpOnTheFloorStillStopsABox() {
        for (Shape stop : List.of(
                Aabb.ofSize(3, 0, 1, 0.05),
                Aabb.ofSize(3, -1, 1, 3),
                new Circle(3.2, 0, 0.2),
                new Segment(3, 0, 3, 1))) {
            SimulationResult result = run(onFloor(body(Aabb.ofSize(0, 0, 2, 0.4), 1, 0))
                    .obstacles(shapes(FLOOR, stop))
                    .friction(0)
                    .steps(120));
            assertThat(position(result, 0).x()).as("%s", stop).isLessThan(2.02);
        }
    }

    @Test
    void aBallRunsUpARampOfTilesWithoutLosingMoreThanTheCornerTakes() {
        var ramp = new ArrayList<Shape>(List.of(Aabb.ofSize(-5, -1, 7, 1)));
        IntStream.range(0, 20)
                .forEach(i -> ramp.add(polygon(2 + i, -1, 3 + i, -1, 3 + i, 0.25 * (i + 1), 2 + i, 0.25 * i)));
        double highest = frames(inSpace(body(new Circle(0, 0.3, 0.3), 8, 0))
                        .obstacles(shapes(ramp.toArray(Shape[]::new)))
                        .gravity(GRAVITY)
                        .friction(0)
                        .steps(240))
                .stream()
                .mapToDouble(frame -> position(frame.bodies().get(0)).y() - 0.3)
                .max()
                .orElseThrow();
        assertThat(highest).isCloseTo(64 / (1 + 0.25 * 0.25) / (2 * G), withinPercentage(1));
    }

    @Test
    void aTileOfALayerThatIsNotMetCoversNothing() {
        TaggedShape mist = new TaggedShape(Aabb.ofSize(-5, 0, 10, 5), new Tags(null, "mist", null, null));
        SimulationResult result = run(onFloor(body(new Circle(0, 2, 0.5)))
                .obstacles(List.of(TaggedShape.of(FLOOR), mist))
                .layerPairs(LayerPairs.of(List.of(Map.entry("default", "default"))))
                .steps(120));
        assertThat(position(result, 0).y()).isCloseTo(0.5, within(0.001));
    }
}
