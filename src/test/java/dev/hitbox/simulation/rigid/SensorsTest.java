package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.FRAME;
import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.angle;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shape;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static dev.hitbox.simulation.rigid.RigidScenes.velocity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Event.Kind;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensorsTest {
    private static Zone zone(Shape shape, Double deceleration, Vec acceleration, double sinkBelowSpeed) {
        return new Zone(TaggedShape.of(shape), deceleration, acceleration, sinkBelowSpeed);
    }

    @Test
    void aBulletEntersAndLeavesAThinZoneAndEndsInAThinSinkBeforeTheWall() {
        SimulationResult result = run(inSpace(body(new Circle(0, 0, 0.01), 1000, 0))
                .zones(List.of(zone(Aabb.ofSize(1, -1, 0.1, 2), null, Vec.ZERO, 5)))
                .sinks(shapes(new Segment(2, -1, 2, 1)))
                .bounds(new Bounds(-9, -9, 2.5, 9))
                .restitution(1)
                .events(true));
        assertThat(result.events())
                .extracting(Event::kind, event -> Math.rint(1e6 * event.time()))
                .containsExactly(tuple(Kind.ENTER, 1000.0), tuple(Kind.LEAVE, 1100.0), tuple(Kind.SINK, 2000.0));
        assertThat(result.stats().collisions()).isZero();
        assertThat(result.bodies().get(0).removed()).isTrue();
        assertThat(position(result, 0).x()).isCloseTo(2, within(1e-9));
    }

    @Test
    void accelerationsAddUpAndTheLastDecelerationHolds() {
        Shape everywhere = new Circle(0, 0, 99);
        SimulationResult result = run(inSpace(body(new Circle(0, 0, 1)))
                .gravity(Vec.X)
                .deceleration(50)
                .steps(60)
                .events(true)
                .zones(List.of(
                        zone(everywhere, 20.0, new Vec(2, 0), 0),
                        zone(everywhere, 3.0, new Vec(4, 0), 0),
                        zone(everywhere, null, Vec.ZERO, 0))));
        assertThat(velocity(result, 0).x()).isCloseTo(1 + 2 + 4 - 3, within(1e-9));
        assertThat(result.events()).isEmpty();
    }

    @Test
    void decelerationStopsSpinAndHoldsAgainstAWeakerWind() {
        SimulationResult result = run(inSpace(body(new Circle(0, 0, 1), 0, 0, 360, 1))
                .deceleration(2)
                .gravity(Vec.X)
                .steps(999)
                .untilRest(true));
        assertThat(result.time()).isCloseTo(2 * Math.PI * Math.sqrt(0.5) / 2, within(2 * FRAME));
        assertThat(position(result, 0)).isEqualTo(Vec.ZERO);
    }

    @Test
    void aKinematicBodyIgnoresZonesSinksAndObstacles() {
        Shape ahead = Aabb.ofSize(1, -5, 1, 10);
        SimulationResult result = run(inSpace(kinematic(new Circle(0, 0, 0.5), 3, 0, 50))
                .gravity(GRAVITY)
                .deceleration(9)
                .zones(List.of(zone(ahead, 9.0, Vec.X, 9)))
                .sinks(shapes(ahead))
                .obstacles(shapes(ahead))
                .steps(60));
        assertThat(velocity(result, 0)).isEqualTo(new Vec(3, 0));
        assertThat(result.bodies().get(0).rigid().degreesPerSecond()).isEqualTo(50);
        assertThat(angle(result, 0)).isCloseTo(50, within(1e-9));
    }

    @Test
    void anImpactIsReportedWithItsTimePlaceAndImpulse() {
        SimulationResult result = run(inSpace(body(Aabb.ofSize(3, 1, 2, 2), 1, 0, 0, 3))
                .bounds(new Bounds(0, 0, 6.25, 9))
                .restitution(1)
                .dt(0.04)
                .steps(50)
                .events(true));
        assertThat(result.events())
                .extracting(Event::step, Event::kind, Event::a, Event::b)
                .containsExactly(tuple(32, Kind.WALL, 0, 1));
        Event event = result.events().get(0);
        assertThat(event.time()).isCloseTo(1.25, within(1e-9));
        assertThat(event.impulse()).isCloseTo(6, within(1e-6));
        assertThat(event.point().minus(new Vec(6.25, 2)).length()).isLessThan(1e-6);
        assertThat(event.normal().minus(Vec.X).length()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"a,a,true", "a,b,false", "a,,true", ",b,true"})
    void aBodyMeetsWhatIsOfItsGroupOrOfNone(String own, String others, boolean meets) {
        var ball = new Body(new TaggedShape(new Circle(0, 0, 0.5), new Tags(null, null, own, null)), Vec.X, 1, false);
        var ahead = new TaggedShape(Aabb.ofSize(0.7, -1, 1, 2), new Tags(null, null, others, null));
        for (var request : List.of(
                inSpace(ball, new Body(ahead, Vec.ZERO, 1, false)),
                inSpace(ball).obstacles(List.of(ahead)),
                inSpace(ball).obstacles(List.of(ahead, TaggedShape.of(new Circle(9, 9, 1)))),
                inSpace(ball).sinks(List.of(ahead)),
                inSpace(ball).zones(List.of(new Zone(ahead, null, Vec.ZERO, 0))))) {
            assertThat(run(request.steps(60).events(true)).events()).hasSize(meets ? 1 : 0);
        }
    }
}
