package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.FRAME;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.continuous;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.energy;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.polygon;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.scattered;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static dev.hitbox.simulation.Scenes.warningsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeOfImpactTest {
    private static final List<Shape> BARRIERS = List.of(
            Aabb.ofSize(5, -5, 1e-6, 10),
            new Segment(5, -5, 5, 5),
            new Polyline(Points.of(0, 5, 5, 5, 5, -5, 0, -5)),
            polygon(0, 5, 5, 5, 5, -5, 0, -5, 5.01, -6, 5.01, 6));

    @ParameterizedTest
    @ValueSource(doubles = {600, 1e6, 1e10, 1e15})
    void aBulletBouncesOffAnyBarrier(double speed) {
        for (ShapeType type : List.of(ShapeType.CIRCLE, ShapeType.AABB, ShapeType.OBB, ShapeType.CAPSULE)) {
            for (Shape barrier : BARRIERS) {
                Body bullet = body(shape(type, 0, 0, 0.5), speed, 0);
                SimulationResult result = run(
                        continuous(bullet).obstacles(shapes(barrier)).dt(FRAME).events(true));
                assertThat(result.bodies().get(0).velocity().x()).isEqualTo(-speed);
                assertThat(result.events()).hasSize(1);
                assertThat(result.events().get(0).time() * speed)
                        .isCloseTo(5 - boundsOf(bullet).maxX(), within(1e-12));
                assertThat(result.events().get(0).point().x()).isCloseTo(5, within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e4, 1e9, 1e14})
    void bulletsMeetEachOther(double speed) {
        for (ShapeType one : BODY_TYPES) {
            for (ShapeType other : BODY_TYPES) {
                Body left = body(shape(one, -50, 0, 0.5), speed, 0);
                Body below = body(shape(other, 0, -50, 0.5), 0, speed);
                SimulationResult result = run(continuous(left, below)
                        .dt(0.01)
                        .bounds(new Bounds(-99, -99, 99, 99))
                        .events(true));
                assertThat(result.events().get(0).kind()).isEqualTo(Event.Kind.BODY);
                assertThat(result.events().get(0).point().length()).isLessThan(1);
            }
        }
    }

    @Test
    void aBulletCannotJumpASink() {
        SimulationResult result =
                run(continuous(body(new Circle(0, 0, 0.5), 1e12, 0)).sinks(shapes(new Circle(500, 0, 0.01))));
        assertThat(result.bodies().get(0).removed()).isTrue();
        assertThat(boundsOf(result.bodies().get(0)).center().x()).isCloseTo(499.99, within(1e-9));
    }

    @Test
    void aBallBouncesThousandsOfTimesInAStep() {
        var request = continuous(body(new Circle(5, 5, 1), 8 * 5000 + 3, 2))
                .bounds(new Bounds(0, 0, 10, 10))
                .dt(1);
        SimulationResult result = run(request);
        assertThat(result.stats().collisions()).isEqualTo(5000);
        assertThat(boundsOf(result.bodies().get(0))
                        .center()
                        .minus(new Vec(8, 7))
                        .length())
                .isLessThan(1e-6);
        assertThat(warningsOf(request)).isEmpty();
    }

    @Test
    void aJammedBodyWaitsAndKeepsItsSpeed() {
        var request = continuous(body(new Circle(5, 5, 1), 1e15, 0)).bounds(new Bounds(0, 0, 10, 10));
        assertThat(run(request).stats().collisions()).isEqualTo(100);
        assertThat(run(request).bodies().get(0)).isEqualTo(body(new Circle(1, 5, 1), 1e15, 0));
        assertThat(warningsOf(request)).singleElement().asString().contains("Body 0");
    }

    @Test
    void anElasticGasKeepsItsEnergyOverTenThousandSteps() {
        List<Body> gas = lattice(64, 8, List.of(ShapeType.CIRCLE), 3, 1);
        SimulationResult result =
                run(continuous().bodies(gas).bounds(new Bounds(0, 0, 24, 24)).steps(10_000));
        assertThat(result.stats().collisions()).isGreaterThan(10_000);
        assertThat(result.stats().kineticEnergy() / energy(gas)).isCloseTo(1, within(1e-9));
        assertThat(deepestOverlap(result.bodies())).isLessThan(1e-9);
    }

    @Test
    void aGasWithoutWallsKeepsItsMomentum() {
        var request = continuous().bodies(lattice(100, 10, BODY_TYPES, 3, 2));
        Vec before = run(request.steps(0)).stats().momentum();
        SimulationResult result = run(request.steps(300));
        assertThat(result.stats().collisions()).isGreaterThan(50);
        assertThat(result.stats().momentum().minus(before).length()).isLessThan(1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {5, 200, 1e9})
    void nothingEverOverlapsOrLeavesACageOfLines(double speed) {
        var obstacles = new ArrayList<>(clutter());
        obstacles.addAll(shapes(new Polyline(Points.of(0, 0, 21, 0, 21, 21, 0, 21, 0, 0))));
        List<Body> gas = lattice(49, 7, BODY_TYPES, speed, 3).stream()
                .filter(body -> deepestOverlap(List.of(body), obstacles) == 0)
                .toList();
        SimulationResult result = run(continuous()
                .bodies(gas)
                .obstacles(obstacles)
                .steps(speed > 1000 ? 4 : 30)
                .frameEvery(1));
        assertThat(result.stats().kineticEnergy() / energy(gas)).isCloseTo(1, within(1e-9));
        for (Frame frame : result.frames()) {
            assertThat(deepestOverlap(frame.bodies())).isLessThan(1e-8);
            assertThat(deepestOverlap(frame.bodies(), obstacles)).isLessThan(1e-8);
            assertThat(frame.bodies())
                    .allMatch(body -> new Bounds(0, 0, 21, 21).grown(1e-8).contains(boundsOf(body)));
        }
    }

    @Test
    void eventsComeInTheOrderOfTheirTimes() {
        var request = continuous().bodies(lattice(100, 10, BODY_TYPES, 20, 4)).bounds(new Bounds(0, 0, 30, 30));
        List<Event> events = run(request.steps(20).events(true)).events();
        assertThat(events).hasSizeGreaterThan(500).isSortedAccordingTo(Comparator.comparingDouble(Event::time));
    }

    @Test
    void aTangleComesApartWithoutGainingSpeed() {
        var walls = new Bounds(1, 1, 19, 19);
        var request = continuous()
                .bodies(scattered(30, 20, BODY_TYPES, 6))
                .obstacles(clutter())
                .bounds(walls);
        SimulationResult result = run(request.steps(100));
        assertThat(result.stats().kineticEnergy() / energy(request.build().bodies()))
                .isCloseTo(1, within(1e-9));
        assertThat(deepestOverlap(result.bodies())).isLessThan(1e-6);
        assertThat(deepestOverlap(result.bodies(), clutter())).isLessThan(1e-6);
        assertThat(result.bodies()).allMatch(body -> walls.grown(1e-9).contains(boundsOf(body)));
    }

    @Test
    void aPushFromAnotherBodyCarriesNoneThroughALine() {
        var request = continuous(body(new Circle(0.1, 0, 0.1), 0, 0), body(new Circle(1, 0, 1), 0, 0, 1000));
        List<Body> bodies =
                run(request.obstacles(shapes(new Segment(0, -5, 0, 5)))).bodies();
        assertThat(boundsOf(bodies.get(0)).minX()).isCloseTo(0, within(1e-12));
        assertThat(boundsOf(bodies.get(1)).minX()).isCloseTo(0.2, within(1e-9));
    }

    @Test
    void touchingBodiesWhoseSpeedsDifferByRoundingDoNotCollide() {
        Body ahead = body(new Circle(2, 0, 1), 0.3, 0);
        assertThat(run(continuous(body(new Circle(0, 0, 1), 0.1 + 0.2, 0), ahead))
                        .stats()
                        .collisions())
                .isZero();
        assertThat(run(continuous(body(new Circle(0, 0, 1), 0.3 + 1e-12, 0), ahead))
                        .stats()
                        .collisions())
                .isOne();
    }

    @Test
    void anInelasticRowMovesOffTogether() {
        List<Body> row = IntStream.range(0, 10)
                .mapToObj(i -> body(new Circle(2.1 * i, 0, 1), i == 0 ? 10 : 0, 0))
                .toList();
        SimulationResult result = run(continuous().bodies(row).restitution(0.05).steps(100));
        assertThat(result.stats().momentum().x()).isCloseTo(10, within(1e-9));
        assertThat(result.bodies())
                .allSatisfy(body -> assertThat(body.velocity().x()).isCloseTo(1, within(0.05)));
        assertThat(boundsOf(result.bodies().get(9)).center().x()).isCloseTo(18.9 + 4.6, within(0.3));
    }

    @Test
    void workGrowsWithTheBodiesAlsoBesideABulletAndAGiant() {
        assertThat(workFor(100)).isLessThan(15 * workFor(32));
    }

    private static long workFor(int side) {
        var bodies = new ArrayList<>(lattice(side * side, side, List.of(ShapeType.CIRCLE), 3, 7));
        bodies.add(body(new Circle(-5, 10, 0.5), 1e12, 1e11, 1e-24));
        bodies.add(body(new Circle(-side, -side, 1.4 * side), 5, 5, 1e6));
        Budget budget = Budget.standard();
        new Simulation(
                        continuous()
                                .bodies(bodies)
                                .bounds(new Bounds(-3 * side, -3 * side, 3 * side, 3 * side))
                                .build(),
                        budget,
                        new Warnings())
                .run();
        return budget.spent();
    }
}
