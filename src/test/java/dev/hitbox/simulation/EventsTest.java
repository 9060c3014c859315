package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.clutter;
import static dev.hitbox.simulation.Scenes.continuous;
import static dev.hitbox.simulation.Scenes.deepestOverlap;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.polygon;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Event.Kind;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventsTest {
    private static final Bounds WALLS = new Bounds(0, 0, 21, 21);

    private static RequestBuilder busyRoom(Solver solver) {
        List<Body> gas = lattice(49, 7, BODY_TYPES, 8, 3).stream()
                .filter(body -> deepestOverlap(List.of(body), clutter()) == 0)
                .toList();
        return new RequestBuilder()
                .bodies(gas)
                .obstacles(clutter())
                .sinks(shapes(new Circle(6, 6, 1.5)))
                .bounds(WALLS)
                .restitution(0.9)
                .solver(solver)
                .steps(15)
                .events(true);
    }

    /** The bodies as a caller would follow them from the events alone. */
    private static final class Replay {
        private final List<Body> bodies;
        private double time;

        Replay(List<Body> start) {
            bodies = new ArrayList<>(start);
        }

        void flyUntil(double later) {
            double span = later - time;
            bodies.replaceAll(b -> body(
                    b.shape().shape().translated(b.velocity().times(span)),
                    b.velocity().x(),
                    b.velocity().y(),
                    b.mass()));
            time = later;
        }

        void apply(Event event) {
            kick(event.a(), event.normal().times(-event.impulse()));
            if (event.kind() == Kind.BODY) {
                kick(event.b(), event.normal().times(event.impulse()));
            }
        }

        Shape shape(int i) {
            return bodies.get(i).shape().shape();
        }

        private void kick(int i, Vec impulse) {
            Body b = bodies.get(i);
            bodies.set(i, new Body(b.shape(), b.velocity().plus(impulse, 1 / b.mass()), b.mass(), false));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCRETE", "CONTINUOUS"})
    void theImpulsesAccountForEveryChangeOfVelocity(Solver solver) {
        var request = busyRoom(solver);
        var replay = new Replay(request.build().bodies());
        SimulationResult result = run(request);
        result.events().forEach(replay::apply);
        for (int i = 0; i < result.bodies().size(); i++) {
            assertNear(replay.bodies.get(i).velocity(), result.bodies().get(i).velocity());
        }
        assertThat(result.events())
                .allMatch(event -> event.impulse() > 0)
                .extracting(Event::kind)
                .contains(Kind.SINK, Kind.WALL, Kind.OBSTACLE, Kind.BODY)
                .filteredOn(kind -> kind != Kind.SINK)
                .hasSize((int) result.stats().collisions());
    }

    @Test
    void continuousEventsGiveTheWholePathAndLieOnBothOutlines() {
        var request = busyRoom(Solver.CONTINUOUS);
        var replay = new Replay(request.build().bodies());
        SimulationResult result = run(request);
        for (Event event : result.events()) {
            replay.flyUntil(event.time());
            Shape other = switch (event.kind()) {
                case BODY -> replay.shape(event.b());
                case OBSTACLE -> clutter().get(event.b()).shape();
                case SINK -> request.build().sinks().get(event.b()).shape();
                default -> Aabb.of(WALLS);
            };
            for (Shape shape : event.kind() == Kind.SINK ? List.of(other) : List.of(other, replay.shape(event.a()))) {
                assertThat(Jts.distanceToOutline(shape, event.point()))
                        .as("%s", event)
                        .isLessThan(1e-9);
            }
            replay.apply(event);
        }
        replay.flyUntil(result.time());
        for (int i = 0; i < result.bodies().size(); i++) {
            assertNear(
                    replay.shape(i).bounds().center(),
                    boundsOf(result.bodies().get(i)).center());
        }
    }

    @ParameterizedTest
    @EnumSource(names = "RIGID", mode = EnumSource.Mode.EXCLUDE)
    void aBoxMeetsEachKindInTheMiddleOfWhatTheyShare(Solver solver) {
        var request = new RequestBuilder()
                .bodies(List.of(body(Aabb.ofSize(3, 1, 2, 2), 1, 0, 3)))
                .solver(solver)
                .dt(0.5)
                .steps(9)
                .events(true);
        double time = solver == Solver.CONTINUOUS ? 1.25 : 1.5;
        assertEvent(run(request.bounds(new Bounds(0, 0, 6.25, 9))), Kind.WALL, 1, time, new Vec(6.25, 2));
        request.bounds(WALLS).obstacles(shapes(new Circle(0, 9, 1), Aabb.ofSize(6.25, 2, 5, 5)));
        assertEvent(run(request), Kind.OBSTACLE, 1, time, new Vec(6.25, 2.5));
    }

    private static void assertEvent(SimulationResult result, Kind kind, int b, double time, Vec point) {
        assertThat(result.events())
                .extracting(Event::step, Event::kind, Event::b)
                .containsExactly(tuple(3, kind, b));
        Event event = result.events().get(0);
        assertThat(event.time()).isCloseTo(time, within(1e-12));
        assertThat(event.impulse()).isCloseTo(6, within(1e-12));
        assertNear(event.normal(), Vec.X);
        assertNear(event.point(), point);
    }

    @Test
    void eventsOfOneInstantGoByBodyThenKindThenIndex() {
        var request = continuous(
                        body(Aabb.ofSize(18, 18, 2, 2), 1, 1),
                        body(Aabb.ofSize(1, 9, 2, 2), -1, 1),
                        body(Aabb.ofSize(9, 9, 2, 2), 1, 1),
                        body(Aabb.ofSize(12, 9, 2, 2), 0, 0))
                .obstacles(shapes(Aabb.ofSize(-5, 12, 16, 1)))
                .bounds(WALLS)
                .dt(1.25)
                .events(true);
        assertThat(run(request).events())
                .extracting(Event::time, Event::a, Event::kind, Event::b)
                .containsExactly(
                        tuple(1.0, 0, Kind.WALL, 1),
                        tuple(1.0, 0, Kind.WALL, 3),
                        tuple(1.0, 1, Kind.WALL, 0),
                        tuple(1.0, 1, Kind.OBSTACLE, 0),
                        tuple(1.0, 2, Kind.OBSTACLE, 0),
                        tuple(1.0, 2, Kind.BODY, 3));
    }

    @ParameterizedTest
    @EnumSource
    void theFirstSinkThatHoldsTheCentroidTakesABodyAtRest(Solver solver) {
        var request = new RequestBuilder()
                .bodies(List.of(body(polygon(10, 20, 16, 20, 13, 23, 10, 23), 0, 0)))
                .sinks(shapes(new Circle(13, 21.5, 0.1), new Circle(12.3, 21.3, 0.1), new Circle(12, 21, 5)))
                .solver(solver)
                .events(true);
        List<Event> events = run(request).events();
        assertThat(events).extracting(Event::kind, Event::b).containsExactly(tuple(Kind.SINK, 1));
        assertNear(events.get(0).point(), new Vec(10 + 7.0 / 3, 20 + 4.0 / 3));
    }

    @Test
    void theNearestSinkOnThePathWinsAndThenTheFirst() {
        var request = continuous(body(new Circle(0, 0, 1), 100, 0))
                .sinks(shapes(
                        Aabb.ofSize(4, -1, 1, 2),
                        Aabb.ofSize(3, -1, 1, 2),
                        Aabb.ofSize(3, -9, 9, 18),
                        Aabb.ofSize(3.5, -1, 1, 2)))
                .events(true);
        assertThat(run(request).events()).extracting(Event::b, Event::time).containsExactly(tuple(1, 0.03));
    }

    private static void assertNear(Vec actual, Vec expected) {
        assertThat(actual.minus(expected).length())
                .as("%s for %s", actual, expected)
                .isLessThan(1e-9);
    }
}
