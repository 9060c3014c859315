package dev.hitbox.simulation;

import static dev.hitbox.simulation.Scenes.BODY_TYPES;
import static dev.hitbox.simulation.Scenes.FRAME;
import static dev.hitbox.simulation.Scenes.GRAVITY;
import static dev.hitbox.simulation.Scenes.body;
import static dev.hitbox.simulation.Scenes.boundsOf;
import static dev.hitbox.simulation.Scenes.continuous;
import static dev.hitbox.simulation.Scenes.lattice;
import static dev.hitbox.simulation.Scenes.polygon;
import static dev.hitbox.simulation.Scenes.run;
import static dev.hitbox.simulation.Scenes.shape;
import static dev.hitbox.simulation.Scenes.shapes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Under gravity, the continuous solver's bodies move unless their contacts can bear them. */
class BalanceTest {
    private static final double G = GRAVITY.length();
    private static final Bounds ROOM = new Bounds(-50, 0, 50, 100);

    private static RequestBuilder inRoom(Body... bodies) {
        return continuous(bodies).bounds(ROOM).gravity(GRAVITY).dt(FRAME).restitution(0.3);
    }

    @Test
    void aTouchingRowSlidesDownAnySlopeAsOneBody() {
        var random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            double degrees = 80 * Math.pow(10, -4 * random.nextDouble());
            double unit = Math.pow(10, random.nextInt(5) - 2);
            double dt = 0.002 + 0.048 * random.nextDouble();
            Vec downhill = Vec.atDegrees(-degrees);
            boolean boxes = random.nextBoolean();
            List<Body> row = IntStream.range(0, 1 + random.nextInt(60))
                    .mapToObj(i -> downhill.times(i * unit).plus(downhill.left(), unit / 2))
                    .map(at -> boxes
                            ? new Obb(at.x(), at.y(), unit, unit, -degrees)
                            : new Circle(at.x(), at.y(), unit / 2))
                    .map(shape -> body(shape, 0, 0, 1 + 9 * random.nextDouble()))
                    .toList();
            Vec end = downhill.times(200 * unit);
            SimulationResult result = run(continuous()
                    .bodies(row)
                    .obstacles(shapes(new Segment(-end.x(), -end.y(), end.x(), end.y())))
                    .gravity(GRAVITY.times(unit))
                    .restitution(trial % 3 / 2.0)
                    .dt(dt)
                    .steps(20)
                    .untilRest(true));
            Vec expected = downhill.times(20 * dt * unit * GRAVITY.dot(downhill));
            for (Body body : result.bodies()) {
                assertThat(body.velocity().minus(expected).length())
                        .as("trial %s", trial)
                        .isLessThan(1e-6 * expected.length());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"30,1", "10,0.01", "45,1000", "60,0.001"})
    void aBallPushesAWedgeAwayAsNewtonSays(double degrees, double mass) {
        Vec downhill = Vec.atDegrees(-degrees);
        double sin = -downhill.y();
        Vec center = downhill.times(-8).plus(downhill.left(), 0.5);
        Body wedge = body(polygon(0, 0, -10 * downhill.x(), 10 * sin, -10 * downhill.x(), 0), 0, 0);
        SimulationResult result = run(inRoom(wedge, body(new Circle(center.x(), center.y(), 0.5), 0, 0, mass))
                .steps(30));
        double speed = 30 * FRAME * mass * G * sin * downhill.x() / (1 + mass * sin * sin);
        assertThat(result.bodies().get(0).velocity().x() / -speed).isCloseTo(1, within(1e-4));
        assertThat(result.stats().momentum().x()).isCloseTo(0, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 8})
    void aPyramidOfBallsStandsOnlyBetweenWalls(int rows) {
        var balls = new ArrayList<Body>();
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < rows - row; i++) {
                balls.add(body(new Circle(0.5 + i + row / 2.0, 0.5 + row * Math.sqrt(0.75), 0.5), 0, 0));
            }
        }
        var request = inRoom().bodies(balls).untilRest(true);
        assertThat(run(request.steps(0)).atRest()).isFalse();
        SimulationResult free = run(request.steps(240));
        assertThat(boundsOf(free.bodies().get(0)).maxX()).isNegative();
        assertThat(free.bodies()).allMatch(ball -> boundsOf(ball).minY() < (rows - 1) * 0.6);
        assertThat(free.stats().momentum().x()).isCloseTo(0, within(1e-3));

        SimulationResult held = run(request.bounds(new Bounds(0, 0, rows, 100)));
        assertThat(held.steps()).isOne();
        assertThat(held.bodies()).isEqualTo(balls);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    void aBallLeavesADomeAtTwoThirdsOfItsHeight(double restitution) {
        SimulationResult result = run(continuous(body(new Circle(0, 5, 0.5), 0.01, 0))
                .obstacles(shapes(new Circle(0, 0, 4.5)))
                .gravity(GRAVITY)
                .restitution(restitution)
                .dt(FRAME)
                .steps(400));
        double speed = Math.sqrt(G * 5 * 2 / 3);
        assertThat(result.bodies().get(0).velocity().x()).isCloseTo(speed * 2 / 3, within(0.005));
        assertThat(result.stats().collisions()).isZero();
    }

    @Test
    void aBallAtTheTopOfItsFlightIsNotAtRest() {
        var request = inRoom(body(new Circle(0, 5, 0.5), 0, 4))
                .gravity(new Vec(0, -8))
                .dt(0.125);
        SimulationResult top = run(request.steps(4));
        assertThat(top.bodies().get(0).velocity()).isEqualTo(Vec.ZERO);
        assertThat(top.atRest()).isFalse();
        assertThat(boundsOf(run(request.steps(500).untilRest(true)).bodies().get(0))
                        .minY())
                .isCloseTo(0, within(1e-9));
    }

    @Test
    void aSlowStackGlidesOnUnlessItDecelerates() {
        var request = inRoom().bodies(IntStream.range(0, 20)
                        .mapToObj(i -> body(Aabb.ofSize(0, i, 1, 1), 1e-3, 0))
                        .toList())
                .steps(200)
                .untilRest(true);
        assertThat(run(request).bodies()).allMatch(box -> box.velocity().x() == 1e-3);
        assertThat(run(request.deceleration(1)).atRest()).isTrue();
    }

    @Test
    void everyShapeRestsInAGroove() {
        for (ShapeType type : BODY_TYPES) {
            for (double rise : new double[] {0.5, 2, 9, 20}) {
                var request = inRoom(body(shape(type, 0.2, 6, 0.5), 0, 0))
                        .obstacles(shapes(new Polyline(Points.of(-5, 1 + rise, 0, 1, 4, 1 + rise))));
                SimulationResult result = run(request.steps(9000).untilRest(true));
                assertThat(result.atRest()).as("%s in %s", type, rise).isTrue();
            }
        }
    }

    @Test
    void aBoxFallsStraightPastACornerThatItClears() {
        Body falling = body(Aabb.ofSize(1.001, 5.002, 1, 1), 0, 0);
        var tower = Aabb.ofSize(0, 0, 1, 5);
        for (var request : List.of(inRoom(falling).obstacles(shapes(tower)), inRoom(falling, body(tower, 0, 0)))) {
            Vec velocity = run(request.dt(0.05).steps(10)).bodies().get(0).velocity();
            assertThat(velocity.minus(GRAVITY.times(0.5)).length()).isLessThan(1e-12);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0.016,2.4,0.2", "40,0.033,2.2,0", "0.01,0.05,3,0.6"})
    void ballsRunThroughAFunnel(double unit, double dt, double neck, double restitution) {
        var random = new Random(2);
        List<Body> balls = IntStream.range(0, 50)
                .mapToObj(
                        i -> new Vec(1.1 * (i % 10) - 5 + 0.09 * random.nextDouble(), 17 + 1.1 * Math.floorDiv(i, 10)))
                .map(at -> body(new Circle(at.x() * unit, at.y() * unit, unit / 2), 0, 0))
                .toList();
        SimulationResult result = run(continuous()
                .bodies(balls)
                .obstacles(shapes(
                        new Segment(-8 * unit, 16 * unit, -neck / 2 * unit, 8 * unit),
                        new Segment(8 * unit, 16 * unit, neck / 2 * unit, 8 * unit)))
                .gravity(GRAVITY.times(2 * unit))
                .restitution(restitution)
                .dt(dt)
                .steps((int) (10 / dt)));
        assertThat(result.bodies()).allMatch(ball -> boundsOf(ball).maxY() < 0);
    }

    @Test
    void aPileAtRestHasContactForcesThatBearIt() {
        for (int seed = 0; seed < 6; seed++) {
            var walls = new Bounds(0, 0, 6, 100);
            SimulationResult result = run(inRoom().bodies(lattice(14, 2, List.of(ShapeType.CIRCLE), 1, seed))
                    .bounds(walls)
                    .steps(3000)
                    .untilRest(true));
            assertThat(result.atRest()).isTrue();
            assertThat(largestNetForce(result.bodies(), walls)).isLessThan(1e-3);
        }
    }

    /** The oracle: non-negative least squares for the forces between touching balls, by coordinate descent. */
    private static double largestNetForce(List<Body> balls, Bounds walls) {
        record Touch(int a, int b, Vec normal) {}
        int ground = balls.size();
        var touches = new ArrayList<Touch>();
        var net = new Vec[ground];
        for (int a = 0; a < ground; a++) {
            net[a] = new Vec(0, -balls.get(a).mass());
            Bounds own = boundsOf(balls.get(a));
            for (Vec toWall : List.of(Vec.X, new Vec(-1, 0), new Vec(0, -1))) {
                if (!walls.grown(1e-9).contains(own.translated(toWall.times(1e-5)))) {
                    touches.add(new Touch(a, ground, toWall));
                }
            }
            for (int b = 0; b < a; b++) {
                Bounds other = boundsOf(balls.get(b));
                Vec between = other.center().minus(own.center());
                if (between.length() < (own.width() + other.width()) / 2 + 1e-5) {
                    touches.add(new Touch(a, b, between.unit()));
                }
            }
        }
        var force = new double[touches.size()];
        for (int turn = 0; turn < 20_000 * force.length; turn++) {
            int k = turn % force.length;
            Touch touch = touches.get(k);
            Vec pressing = touch.b == ground ? net[touch.a] : net[touch.a].minus(net[touch.b]);
            double change = Math.max(-force[k], pressing.dot(touch.normal) / 2);
            force[k] += change;
            net[touch.a] = net[touch.a].plus(touch.normal, -change);
            if (touch.b != ground) {
                net[touch.b] = net[touch.b].plus(touch.normal, change);
            }
        }
        return List.of(net).stream().mapToDouble(Vec::length).max().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"1e3,0", "1e3,0.5", "1e12,0", "1e12,0.5"})
    void aHeavyBoxComesToRestOnALightOne(double mass, double restitution) {
        SimulationResult result =
                run(inRoom(body(Aabb.ofSize(0, 0, 1, 1), 0, 0), body(Aabb.ofSize(0, 4, 1, 1), 0, 0, mass))
                        .restitution(restitution)
                        .steps(300)
                        .untilRest(true));
        assertThat(result.atRest()).isTrue();
        assertThat(boundsOf(result.bodies().get(1)).minY()).isCloseTo(1, within(0.003));
    }

    @Test
    void aHeavyBallStopsAgainstALightOneAtAWall() {
        Body light = body(new Circle(49.5, 0.5, 0.5), 0, 0);
        SimulationResult result = run(inRoom(light, body(new Circle(48.4, 0.5, 0.5), 0.06, 0, 1e5))
                .steps(300)
                .untilRest(true));
        assertThat(result.atRest()).isTrue();
    }

    @Test
    void aPileResumesBitForBit() {
        var request = inRoom().bodies(lattice(40, 4, BODY_TYPES, 1, 3)).bounds(new Bounds(0, 0, 12, 100));
        List<Body> whole = run(request.dt(0.05).steps(120)).bodies();
        for (int step = 0; step < 120; step++) {
            request.bodies(run(request.steps(1)).bodies());
        }
        assertThat(request.build().bodies()).isEqualTo(whole);
    }
}
