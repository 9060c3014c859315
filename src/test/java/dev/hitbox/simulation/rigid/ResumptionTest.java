package dev.hitbox.simulation.rigid;

import static dev.hitbox.simulation.rigid.RigidScenes.GRAVITY;
import static dev.hitbox.simulation.rigid.RigidScenes.body;
import static dev.hitbox.simulation.rigid.RigidScenes.crowd;
import static dev.hitbox.simulation.rigid.RigidScenes.inSpace;
import static dev.hitbox.simulation.rigid.RigidScenes.kinematic;
import static dev.hitbox.simulation.rigid.RigidScenes.polygon;
import static dev.hitbox.simulation.rigid.RigidScenes.position;
import static dev.hitbox.simulation.rigid.RigidScenes.pyramid;
import static dev.hitbox.simulation.rigid.RigidScenes.run;
import static dev.hitbox.simulation.rigid.RigidScenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.RequestBuilder;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.Joint.Anchors;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumptionTest {
    /** Every kind of body, obstacle, joint and sensor. */
    private static RequestBuilder everything(long seed) {
        var bodies = new ArrayList<>(crowd(20, 5, 4, 1, seed));
        bodies.add(kinematic(Aabb.ofSize(7, -1.1, 2, 0.2), -0.5, 0, 100));
        return inSpace(bodies)
                .gravity(GRAVITY)
                .bounds(new Bounds(0, -3, 10, 20))
                .restitution(0.3)
                .deceleration(0.05)
                .dt(0.03)
                .obstacles(shapes(
                        polygon(0, -3, 4, -3, 4, -2, 2, -2.5, 0, -1), new Polyline(Points.of(4, -2, 5, -2, 6, -2.5))))
                .sinks(shapes(new Circle(9, -2.5, 0.7)))
                .zones(List.of(new Zone(TaggedShape.of(Aabb.ofSize(0, 0, 5, 2)), 1.0, new Vec(2, 0), 0.2)))
                .joints(List.of(
                        new Joint.Revolute(
                                new Anchors(0, 1, Vec.X, Vec.X.negated()),
                                new Joint.Limits(-30, 30),
                                new Joint.Motor(40, 5)),
                        new Joint.Distance(
                                new Anchors(19, Anchors.WORLD, Vec.ZERO, new Vec(9, 10)),
                                3.0,
                                new Joint.Spring(0.5, 0.2),
                                5),
                        new Joint.Prismatic(
                                new Anchors(6, 5, Vec.ZERO, Vec.ZERO), Vec.X, 0, new Joint.Limits(1, 3), null),
                        new Joint.Weld(new Anchors(11, 12, Vec.X, Vec.X.negated()), 0)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void stepsTakenOneACallGiveTheSameBitsAndEvents(int seed) {
        var request = everything(seed).events(true);
        SimulationResult whole = run(request.steps(70));
        var events = new ArrayList<Event>();
        for (int step = 0; step < 70; step++) {
            SimulationResult one = run(request.steps(1));
            request.bodies(one.bodies());
            events.addAll(one.events());
        }
        assertThat(request.build().bodies()).isEqualTo(whole.bodies());
        assertThat(events)
                .extracting(Event::impulse)
                .isEqualTo(whole.events().stream().map(Event::impulse).toList());
    }

    @Test
    void soDoTheyIntoAndThroughRest() {
        var request = pyramid(4);
        SimulationResult whole = run(request.steps(120));
        IntStream.range(0, 120)
                .forEach(step -> request.bodies(run(request.steps(1)).bodies()));
        assertThat(whole.atRest()).isTrue();
        assertThat(request.build().bodies()).isEqualTo(whole.bodies());
    }

    @Test
    void anIslandKeepsItsForcesUnlessOneOfItsOwnBodiesHasChanged() {
        var request = pyramid(5).steps(300);
        List<Body> rested = run(request).bodies();
        var more = new ArrayList<>(rested);
        more.add(body(new Circle(50, 9, 1)));
        assertThat(run(request.bodies(more).steps(1)).bodies().subList(0, 15)).isEqualTo(rested);

        List<Body> topless = rested.subList(0, 14);
        List<Body> cold = topless.stream().map(Body::withoutWarmStart).toList();
        assertThat(run(request.bodies(topless)).bodies())
                .isEqualTo(run(request.bodies(cold)).bodies());
    }

    /** The hash holds on every JDK and machine. A change to it is a change to callers' replays. */
    @Test
    void everyBroadPhaseGivesTheGoldenResult() {
        for (BroadPhase broadPhase : BroadPhase.values()) {
            SimulationResult result = run(everything(11).broadPhase(broadPhase).steps(100));
            long hash = result.stats().collisions();
            for (Body body : result.bodies()) {
                for (double value : new double[] {
                    position(body).x(),
                    position(body).y(),
                    body.rigid().angleDegrees(),
                    body.velocity().x(),
                    body.velocity().y(),
                    body.rigid().degreesPerSecond()
                }) {
                    hash = 31 * hash + Double.doubleToLongBits(value);
                }
            }
            assertThat(hash).isEqualTo(6376909577032643426L);
        }
    }

    /** The pile has enough contacts to be interleaved, and the net is too wide to be solved directly. */
    @Test
    void aLargePileAndATearingNetResumeBitForBit() {
        var bodies = new ArrayList<Body>();
        var joints = new ArrayList<Joint>();
        for (int i = 0; i < 400; i++) {
            bodies.add(body(new Circle(i % 20, 30 - Math.floorDiv(i, 20), 0.3), i == 399 ? 40 : 0, 0));
            joints.add(
                    i < 20
                            ? hinge(i, Anchors.WORLD, new Vec(0, 0.5), new Vec(i, 30.5))
                            : hinge(i, i - 20, new Vec(0, 0.5), new Vec(0, -0.5)));
            if (i % 20 > 0) {
                joints.add(hinge(i, i - 1, new Vec(-0.5, 0), new Vec(0.5, 0)));
            }
        }
        var random = new Random(1);
        for (int i = 0; i < 300; i++) {
            var ball = new Circle(1.02 * (i % 50), 0.5 + 1.02 * Math.floorDiv(i, 50), 0.5);
            bodies.add(body(ball, random.nextDouble(-2, 2), 0));
        }
        var request = RigidScenes.onFloor(bodies).joints(joints);
        List<Body> whole = run(request.steps(21)).bodies();
        IntStream.range(0, 3)
                .forEach(call -> request.bodies(run(request.steps(7)).bodies()));
        assertThat(whole).anyMatch(body -> !body.rigid().brokenJoints().isEmpty());
        assertThat(request.build().bodies()).isEqualTo(whole);
    }

    private static Joint hinge(int a, int b, Vec onA, Vec onB) {
        return new Joint.Revolute(new Anchors(a, b, onA, onB, false, 1000), Joint.Limits.NONE, null);
    }

    /** Towers are dormant, are woken by a ball, by a ricochet and by a paddle, break, and come to rest again. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void dormantIslandsChangeNoBit(int seed) {
        var random = new Random(seed);
        var bodies = new ArrayList<Body>();
        for (int i = 0; i < 15; i++) {
            bodies.add(body(Aabb.ofSize(3 * (i % 5), Math.floorDiv(i, 5), 1, 1)));
        }
        var brittle = new RigidState.Traits(null, null, 0.2, Vec.ZERO, 0, 0, 3.0, false, false);
        bodies.add(new Body(
                TaggedShape.of(new Circle(3.5, 3.5, 0.5)),
                Vec.ZERO,
                1,
                false,
                new RigidState(null, 0, 0, brittle, List.of(), null)));
        bodies.add(body(new Circle(-4, 3, 0.3), random.nextDouble(20, 200), 0, 0, 0.3));
        bodies.add(kinematic(Aabb.ofSize(15, 0, 0.2, 1), -1.5, 0, 0));
        var weld = new Joint.Weld(new Anchors(10, 5, new Vec(0, -0.5), new Vec(0, 0.5), false, 40), 0);
        var request = RigidScenes.onFloor(bodies).joints(List.of(weld)).restitution(0.4);
        SimulationResult whole = run(request.steps(150));
        IntStream.range(0, 150)
                .forEach(step -> request.bodies(run(request.steps(1)).bodies()));
        assertThat(whole.stats().collisions()).isPositive();
        assertThat(request.build().bodies()).isEqualTo(whole.bodies());
    }
}
