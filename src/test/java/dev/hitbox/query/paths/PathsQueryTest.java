package dev.hitbox.query.paths;

import static dev.hitbox.query.paths.Schedules.conflicts;
import static dev.hitbox.query.paths.Schedules.mover;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.Mover.Idle;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases at the edge of a conflict, against closed forms. */
class PathsQueryTest {
    private static final Aabb SQUARE = Aabb.ofSize(-1, -1, 2, 2);
    private static final Polygon ELL = new Polygon(Points.of(0, 0, 10, 0, 10, 10, 8, 10, 8, 2, 0, 2), List.of());

    private static void assertTimes(List<Conflict> conflicts, double... times) {
        assertThat(conflicts.stream()
                        .flatMap(c -> List.of(c.start(), c.end()).stream())
                        .mapToDouble(t -> t)
                        .toArray())
                .containsExactly(times, within(1e-7));
    }

    private static long workFor(List<Mover> movers, List<? extends Shape> obstacles, double clearance) {
        Budget budget = Budget.standard();
        Answers.of(Schedules.query(movers, obstacles, clearance), budget, new Warnings());
        return budget.spent();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3})
    void aSquareSpinsBesideAWall(double clearance) {
        var spinner = List.of(mover(SQUARE, 0, 0, 0, 0, 360, 500, 0, 360));
        double corner = Math.sqrt(2) + clearance;
        assertTimes(conflicts(spinner, List.of(Aabb.ofSize(-9, corner, 600, 1)), clearance));

        double depth = 3e-4;
        double half = Math.toDegrees(Math.acos(1 - depth / Math.sqrt(2)));
        double[] times = IntStream.range(0, 8)
                .mapToDouble(i -> 45 + 90 * (i / 2) + (i % 2 == 0 ? -half : half))
                .toArray();
        assertTimes(conflicts(spinner, List.of(Aabb.ofSize(-9, corner - depth, 600, 1)), clearance), times);
        var concave = new Polygon(
                Points.of(-9, corner - depth, 600, corner - depth, 600, -9, 601, -9, 601, 9, -9, 9), List.of());
        assertTimes(conflicts(spinner, List.of(concave), clearance), times);
    }

    @Test
    void aGrazeIsAConflictOnlyIfItIntrudes() {
        var post = List.of(new Circle(0, 0, 1));
        assertTimes(conflicts(List.of(mover(new Circle(0, 0, 1), 0, -5, 2.5, 0, 10, 5, 2.5, 0)), post, 0.5));
        double y = 2.5 - 1e-9;
        double half = Math.sqrt(2.5 * 2.5 - y * y);
        assertTimes(
                conflicts(List.of(mover(new Circle(0, 0, 1), 0, -5, y, 0, 10, 5, y, 0)), post, 0.5),
                5 - half,
                5 + half);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1.7e9})
    void aConvoyAtExactlyTheClearanceIsClear(double epoch) {
        Vec heading = Vec.atDegrees(37);
        var convoy = new ArrayList<Mover>();
        for (int i = 0; i < 6; i++) {
            var path = new double[4 * 20];
            for (int k = 0; k < 20; k++) {
                double time = 0.7 * k + 0.1 * i;
                Vec place = new Vec(5e5, 4e6).plus(heading, 3 * time + 2.3 * i);
                System.arraycopy(new double[] {epoch + time, place.x(), place.y(), 37}, 0, path, 4 * k, 4);
            }
            convoy.add(mover(SQUARE, path));
        }
        assertTimes(conflicts(convoy, List.of(), 0.3));
        assertThat(conflicts(convoy, List.of(), 0.301)).hasSize(5);
    }

    @Test
    void keepingExactlyTheClearanceWhileTurningTakesFewSteps() {
        var abreast = List.of(
                mover(Aabb.ofSize(-4, 5, 8, 1), 0, 0, 0, 0, 1, 900, 0, 170),
                mover(Aabb.ofSize(-4, 6.25, 8, 1), 0, 0, 0, 0, 1, 900, 0, 170));
        assertTimes(conflicts(abreast, List.of(), 0.25));
        assertTimes(conflicts(abreast, List.of(), 0.26), 0, 1);
        var wheel = List.of(mover(new Circle(0, 0, 1), 0, 0, 1, 0, 1, 1e4, 1, 1e6));
        var road = List.of(Aabb.ofSize(-9, -1, 2e4, 1));
        assertTimes(conflicts(wheel, road, 0));
        // Steps of the precision would be millions, at over a hundred units of work each.
        assertThat(workFor(abreast, List.of(), 0.25) + workFor(wheel, road, 0)).isLessThan(1_000_000);
    }

    @Test
    void anOverlapWithoutCrossingEdgesIsFound() {
        assertTimes(conflicts(List.of(mover(SQUARE, 0, -5, 1, 0, 10, 5, 1, 0)), List.of(ELL), 0), 4, 10);
        assertTimes(conflicts(List.of(mover(new Point(0, 0), 0, 9, -3, 0, 20, 9, 17, 0)), List.of(ELL), 0), 3, 13);
        var speck = Aabb.ofSize(-0.1, -0.1, 0.2, 0.2);
        assertTimes(conflicts(List.of(mover(speck, 0, 1, 1, 0, 5, 9, 1, 170)), List.of(ELL), 0), 0, 5);
        assertTimes(
                conflicts(List.of(mover(ELL, 0, 0, 0, 0, 5, -1, 0, 3)), List.of(speck.translated(new Vec(3, 1))), 0),
                0,
                5);
    }

    @Test
    void theSeamsOfACompoundAreInsideIt() {
        var wall = List.of(
                Compound.of(List.of(Aabb.ofSize(0, -1, 2, 1), Aabb.ofSize(0, 0, 2, 1), Aabb.ofSize(2, -1, 2, 2))));
        assertTimes(conflicts(List.of(mover(new Point(0, 0), 0, -1, 0, 0, 6, 5, 0, 0)), wall, 0), 1, 5);
        assertTimes(conflicts(List.of(mover(new Point(0, 0), 0, -1, 1, 0, 6, 5, 1, 0)), wall, 0));
        assertTimes(conflicts(List.of(mover(Compound.EMPTY, 0, -1, 0, 0, 6, 5, 0, 9)), wall, 1));
    }

    @Test
    void aSwordSwingsThroughAThread() {
        var sword = List.of(mover(new Segment(1, 0, 10, 0), 0, 0, 0, -60, 120, 0, 0, 60));
        double half = Math.toDegrees(Math.atan(0.01 / 5));
        assertTimes(conflicts(sword, List.of(new Segment(5, -0.01, 5, 0.01)), 0), 60 - half, 60 + half);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 37, 90})
    void shapesWithoutAreaConflictForTheInstantInWhichTheyCross(double degrees) {
        Transform turn = Transform.of(700, -300, degrees);
        var dot = new Point(0, 0);
        var rod = new Segment(0, -1, 0, 1);
        var bent = new Polyline(Points.of(-1, -1, 0, 0, -1, 1));
        Shape[][] pairs = {
            {dot, rod},
            {rod, dot},
            {rod, rod},
            {dot, dot},
            {dot, bent},
            {bent, dot},
            {dot, Aabb.ofSize(0, -1, 0, 2)},
            {rod, new Segment(0, 0.5, 0, 2.5)}
        };
        for (Shape[] pair : pairs) {
            BiFunction<double[], Double, List<Conflict>> along = (xs, y) -> conflicts(
                    List.of(mover(
                            pair[0],
                            IntStream.range(0, xs.length)
                                    .boxed()
                                    .flatMapToDouble(i -> {
                                        Vec place = turn.apply(new Vec(xs[i], y));
                                        return DoubleStream.of(i, place.x(), place.y(), degrees);
                                    })
                                    .toArray())),
                    List.of(turn.apply(pair[1])),
                    0);
            assertTimes(along.apply(new double[] {-3, 7}, 0.0), 0.3, 0.3);
            assertTimes(along.apply(new double[] {-3, 0, 7, -7}, 0.0), 1, 1, 2.5, 2.5);
            assertTimes(along.apply(new double[] {-3, 0, 0, 7}, 0.0), 2, 2);
            assertTimes(along.apply(new double[] {-3, 0, -7}, 0.0));
            assertTimes(along.apply(new double[] {0, 3, 0}, 0.0));
            assertTimes(along.apply(new double[] {-3, 7}, 4.0));
        }
    }

    @Test
    void aSwordSwingsThroughAPointAndAPointOrbitsThroughALine() {
        var blade = new Segment(1, 0, 10, 0);
        var sword = List.of(mover(blade, 0, 0, 0, -60, 500, 0, 0, 440));
        assertTimes(conflicts(sword, List.of(new Point(5, 0)), 0), 60, 60, 420, 420);
        assertTimes(conflicts(sword, List.of(new Point(0, 10.01)), 0));
        assertTimes(conflicts(List.of(mover(new Point(5, 0), 0, 0, 0, -60, 120, 0, 0, 60)), List.of(blade), 0), 60, 60);
        assertTimes(conflicts(List.of(mover(new Point(0, 0), 0, -5, 0, 0, 1, 20, 0, 0)), List.of(blade), 0));
    }

    @Test
    void aPairThatConflictsAnywayIsTakenAsAbsent() {
        Mover early = mover(SQUARE, 0, 0, 0, 0, 2, 20, 0, 0);
        Mover late = mover(SQUARE, 0, 10, -10, 0, 2, 10, 10, 0, 4, 20, 10, 0, 6, 20, -10, 0);
        List<Mover> open = List.of(new Mover(early.shape(), early.path(), null), late);
        assertThat(conflicts(idling(open, Idle.ABSENT), List.of(), 0)).hasSize(1);
        assertThat(conflicts(idling(open, Idle.PARKED), List.of(), 0)).hasSize(2);
        assertThat(conflicts(open, List.of(), 0)).hasSize(1);
    }

    /** The scene has its index from the first request. */
    @Test
    void theWorkAmongPlacesDoesNotGrowWithTheScene() {
        long[] work = IntStream.of(10, 100)
                .mapToLong(side -> {
                    Scene buoys = Scenes.of(IntStream.range(0, side * side)
                                    .mapToObj(i -> new Point(i % side * 0.01, Math.floorDiv(i, side) * 0.01))
                                    .toList())
                            .with(Georeference.NONE.stating(CoordinateSystem.LONLAT), Budget.standard());
                    List<Mover> ship = List.of(mover(SQUARE, 0, 0.045, 0.05, 0, 1, 0.055, 0.05, 0));
                    var query = new PathsQuery(ship, buoys, 10, OptionalDouble.empty(), LayerPairs.ALL, null);
                    Answers.of(query, Budget.standard(), new Warnings());
                    Budget budget = Budget.standard();
                    assertThat(Answers.of(query, budget, new Warnings()))
                            .map(Conflict::b)
                            .containsExactly(5 * side + 5);
                    return budget.spent();
                })
                .toArray();
        assertThat(work[1]).isLessThan(work[0] * 3 / 2);
    }

    /** The parked reading is spelt out as waits, and compared with the absent one. */
    @Test
    void idleIsAskedForJustIfParkingBringsAnotherPairIntoConflict() {
        var random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            var open = new ArrayList<Mover>();
            var waiting = new ArrayList<Mover>();
            for (int i = 0; i < 3; i++) {
                double from = random.nextInt(1, 4);
                double to = from + random.nextInt(1, 4);
                double[] p = random.ints(4, 0, 9).asDoubleStream().toArray();
                Mover mover = mover(SQUARE, from, p[0], p[1], 0, to, p[2], p[3], 0);
                open.add(new Mover(mover.shape(), mover.path(), null));
                waiting.add(mover(SQUARE, 0, p[0], p[1], 0, from, p[0], p[1], 0, to, p[2], p[3], 0, 9, p[2], p[3], 0));
            }
            open.add(mover(SQUARE, 0, 99, 0, 0, 9, 99, 0, 0));
            List<Conflict> absent = conflicts(idling(open, Idle.ABSENT), List.of(), 0);
            List<Conflict> parked = conflicts(waiting, List.of(), 0);
            assertThat(conflicts(idling(open, Idle.PARKED), List.of(), 0)).isEqualTo(parked);
            if (parked.stream().allMatch(p -> absent.stream().anyMatch(a -> a.a() == p.a() && a.b() == p.b()))) {
                assertThat(conflicts(open, List.of(), 0)).isEqualTo(absent);
            } else {
                refused++;
                assertThatThrownBy(() -> conflicts(open, List.of(), 0)).hasMessageContaining("idle=parked");
            }
        }
        assertThat(refused).isBetween(50, 250);
    }

    private static List<Mover> idling(List<Mover> movers, Idle idle) {
        return movers.stream().map(mover -> mover.orIdle(idle)).toList();
    }

    @Test
    void moversMeetOnlyWhileBothExist() {
        Mover arriving = mover(SQUARE, 0, -9, 0, 0, 5, 0, 0, 0);
        assertTimes(conflicts(List.of(arriving, mover(SQUARE, 5.5, 0, 0, 0, 9, 9, 0, 0)), List.of(), 0));
        assertTimes(conflicts(List.of(arriving, mover(SQUARE, 5, 0, 0, 0, 9, 9, 0, 0)), List.of(), 0), 5, 5);
        assertTimes(conflicts(List.of(arriving, mover(SQUARE, 1, -7, 0, 0)), List.of(), 0), 1, 1);
    }

    @Test
    void theIndexFindsWhatEachPairAloneDoes() {
        var random = new Random(5);
        List<Mover> fleet = IntStream.range(0, 30)
                .mapToObj(i -> wanderer(random, i % 3 == 0 ? 3 : 60))
                .toList();
        var expected = new ArrayList<Conflict>();
        for (int a = 0; a < fleet.size(); a++) {
            for (int b = a + 1; b < fleet.size(); b++) {
                for (Conflict c : conflicts(List.of(fleet.get(a), fleet.get(b)), List.of(), 0.2)) {
                    expected.add(new Conflict(a, Kind.MOVER, b, c.start(), c.end(), c.point()));
                }
            }
        }
        assertThat(conflicts(fleet, List.of(), 0.2)).hasSizeGreaterThan(100).isEqualTo(expected);
    }

    @Test
    void tenTimesTheFleetOrTheScheduleIsAboutTenTimesTheWork() {
        long small = workFor(patrols(30, 30), List.of(), 0.2);
        assertThat(workFor(patrols(300, 30), List.of(), 0.2)).isLessThan(15 * small);
        assertThat(workFor(patrols(30, 300), List.of(), 0.2)).isLessThan(15 * small);
    }

    /** In a row, each about its own post and within reach of its neighbours. */
    private static List<Mover> patrols(int movers, int waypoints) {
        var random = new Random(2);
        return IntStream.range(0, movers)
                .mapToObj(post -> mover(
                        SQUARE,
                        IntStream.range(0, waypoints)
                                .boxed()
                                .flatMapToDouble(time -> DoubleStream.of(
                                        time,
                                        8 * post + random.nextDouble(9),
                                        random.nextDouble(9),
                                        random.nextDouble(90)))
                                .toArray()))
                .toList();
    }

    private static Mover wanderer(Random random, int waypoints) {
        var path = new double[4 * waypoints];
        for (int i = 0; i < waypoints; i++) {
            path[4 * i] = (i + random.nextDouble()) * 60 / waypoints;
            path[4 * i + 1] = random.nextDouble(60);
            path[4 * i + 2] = random.nextDouble(60);
        }
        return mover(SQUARE, path);
    }
}
