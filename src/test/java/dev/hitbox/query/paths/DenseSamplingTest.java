package dev.hitbox.query.paths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.paths.Conflict.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.operation.relateng.RelateNG;

/** Holds the conflicts of random schedules against JTS, at evenly spaced times and at the conflicts' own. */
class DenseSamplingTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final int SAMPLES = 97;

    /** The default for shapes of up to 30 units, and what rounding leaves of exactness a million units out. */
    private static final double PRECISION = 3e-3;

    private static final double EXACT = 1e-6;

    private record Part(Geometry core, double radius) {}

    /** The parts of a shape at a time, placed by JTS. */
    private record Body(DoubleFunction<List<Part>> at, double start, double end) {}

    @ParameterizedTest
    @CsvSource({
        "true, false, 0, 0", "true, false, 0.5, 0", "true, true, 0, 0", "true, true, 1, 0", "true, false, 0, 1e6",
        "false, false, 0, 0", "false, false, 0.5, 1e6", "false, true, 0, 0", "false, true, 1, 0", "false, true, 0, 1e6"
    })
    void conflictsAreThoseThatSamplingFinds(boolean turning, boolean lattice, double clearance, double far) {
        int found = 0;
        for (int seed = 0; seed < 10 * ROUNDS; seed++) {
            var shapes = new RandomShapes(seed, lattice);
            var random = new Random(31L * seed + 7);
            Vec origin = new Vec(far, -far);
            List<Mover> movers = IntStream.range(0, 3)
                    .mapToObj(
                            i -> Schedules.mover(shape(shapes, random), path(shapes, random, origin, turning, lattice)))
                    .toList();
            List<Shape> obstacles = IntStream.range(0, 2)
                    .mapToObj(i ->
                            shape(shapes, random).translated(shapes.offset(16).plus(origin)))
                    .toList();
            List<Conflict> conflicts = Schedules.conflicts(movers, obstacles, clearance);
            found += conflicts.size();
            for (int a = 0; a < movers.size(); a++) {
                for (int b = a + 1; b < movers.size() + obstacles.size(); b++) {
                    Kind kind = b < movers.size() ? Kind.MOVER : Kind.OBSTACLE;
                    int first = a;
                    int second = kind == Kind.MOVER ? b : b - movers.size();
                    new Pair(
                                    "seed " + seed + ": " + a + " and " + kind + " " + second,
                                    body(movers.get(a)),
                                    kind == Kind.MOVER ? body(movers.get(second)) : body(obstacles.get(second)),
                                    clearance,
                                    turning ? PRECISION : EXACT)
                            .check(conflicts.stream()
                                    .filter(c -> c.a() == first && c.kind() == kind && c.b() == second)
                                    .toList());
                }
            }
        }
        assertThat(found).isGreaterThan(25);
    }

    private static Shape shape(RandomShapes shapes, Random random) {
        return switch (random.nextInt(10)) {
            case 0, 1 -> Compound.of(List.of(shapes.any(), shapes.any().translated(shapes.offset(8))));
            case 2 -> shapes.star(16, 4, 7);
            default -> shapes.any();
        };
    }

    /** On the lattice every other leg runs along an axis, so that shapes slide along each other. */
    private static double[] path(RandomShapes shapes, Random random, Vec origin, boolean turning, boolean lattice) {
        var path = new double[16];
        double angle = lattice ? 90 * random.nextInt(4) : random.nextDouble(360);
        double time = random.nextInt(3);
        for (int i = 0; i < 4; i++) {
            Vec place = shapes.offset(22).plus(origin);
            path[4 * i] = time += lattice ? 2 : random.nextDouble(1, 3);
            path[4 * i + 1] = place.x();
            path[4 * i + 2] = lattice && i % 2 == 1 ? path[4 * i - 2] : place.y();
            path[4 * i + 3] = angle += turning && random.nextInt(4) > 0 ? 90 * (random.nextInt(9) - 4) : 0;
        }
        return path;
    }

    private static Body body(Shape obstacle) {
        List<Part> parts = parts(obstacle);
        return new Body(time -> parts, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private static Body body(Mover mover) {
        List<Part> parts = parts(mover.shape().shape());
        return new Body(
                time -> {
                    Waypoint at = mover.path().at(time);
                    Vec axis = Vec.atDegrees(at.angleDegrees());
                    return moved(
                            parts,
                            AffineTransformation.rotationInstance(axis.y(), axis.x())
                                    .translate(at.x(), at.y()));
                },
                mover.path().start(),
                mover.path().end());
    }

    private static List<Part> parts(Shape shape) {
        return (shape instanceof Compound compound ? compound.placedParts() : List.of(shape))
                .stream().map(part -> new Part(Jts.core(part), part.radius())).toList();
    }

    private static List<Part> moved(List<Part> parts, AffineTransformation transformation) {
        return parts.stream()
                .map(part -> new Part(transformation.transform(part.core), part.radius))
                .toList();
    }

    private record Pair(String name, Body a, Body b, double clearance, double precision) {
        void check(List<Conflict> conflicts) {
            double start = Math.max(a.start, b.start);
            double end = Math.min(a.end, b.end);
            var clear = new ArrayList<>(List.of(start));
            for (Conflict conflict : conflicts) {
                assertThat(conflict.start()).as(name).isBetween(start, conflict.end());
                assertThat(conflict.end()).as(name).isLessThanOrEqualTo(end);
                checkBoundary(conflict.start(), start);
                checkBoundary(conflict.end(), end);
                checkPoint(conflict);
                double inside = conflict.start() + 0.4321 * (conflict.end() - conflict.start());
                assertThat(conflict.end() - conflict.start() < precision
                                || inConflict(a.at.apply(inside), b.at.apply(inside), 0))
                        .as("%s: false %s", name, conflict)
                        .isTrue();
                clear.addAll(List.of(conflict.start(), conflict.end()));
            }
            for (int i = 1; i < conflicts.size(); i++) {
                assertThat(conflicts.get(i).start())
                        .as(name)
                        .isGreaterThan(conflicts.get(i - 1).end());
                assertThat(isDeep((clear.get(2 * i) + clear.get(2 * i + 1)) / 2))
                        .as("%s: split at %s", name, conflicts.get(i))
                        .isFalse();
            }
            for (int i = 0; i <= SAMPLES && start <= end; i++) {
                double time = Math.min(end, start + (end - start) * i / SAMPLES);
                if (conflicts.stream().anyMatch(c -> c.start() <= time && time <= c.end())) {
                    assertThat(gap(time)).as("%s at %s", name, time).isLessThan(clearance + precision);
                } else {
                    assertThat(isDeep(time)).as("%s: missed at %s", name, time).isFalse();
                }
            }
        }

        private void checkBoundary(double time, double endOfExistence) {
            assertThat(gap(time)).as("%s at %s", name, time).isLessThan(clearance + precision);
            assertThat(time != endOfExistence && isDeep(time))
                    .as("%s: cut short at %s", name, time)
                    .isFalse();
        }

        private void checkPoint(Conflict conflict) {
            Geometry point = Jts.point(conflict.point());
            assertThat(a.at.apply(conflict.start()))
                    .as("%s: %s", name, conflict)
                    .anyMatch(part -> part.core.distance(point) <= part.radius + EXACT);
            if (conflict.start() > Math.max(a.start, b.start)) {
                assertThat(b.at.apply(conflict.start()))
                        .as("%s: %s", name, conflict)
                        .anyMatch(part -> part.core.distance(point) <= part.radius + clearance + precision);
            }
        }

        private double gap(double time) {
            List<Part> others = b.at.apply(time);
            return a.at.apply(time).stream()
                    .flatMapToDouble(mine -> others.stream()
                            .mapToDouble(theirs -> mine.core.distance(theirs.core) - mine.radius - theirs.radius))
                    .min()
                    .orElseThrow();
        }

        /** Whether the conflict outlasts a shift by the precision, in each of several directions. */
        private boolean isDeep(double time) {
            List<Part> mine = a.at.apply(time);
            List<Part> theirs = b.at.apply(time);
            return inConflict(mine, theirs, EXACT / 10)
                    && IntStream.range(0, 8)
                            .mapToObj(i -> Vec.atDegrees(45 * i).times(1.1 * precision))
                            .map(shift -> AffineTransformation.translationInstance(shift.x(), shift.y()))
                            .allMatch(shift -> inConflict(moved(mine, shift), theirs, EXACT / 10));
        }

        private boolean inConflict(List<Part> mine, List<Part> theirs, double rounding) {
            return mine.stream()
                    .anyMatch(p -> theirs.stream().anyMatch(q -> {
                        double reach = clearance + p.radius + q.radius;
                        double distance = p.core.distance(q.core);
                        return reach > 0
                                ? distance < reach - rounding
                                : distance == 0 && RelateNG.relate(p.core, q.core, "T********");
                    }));
        }
    }
}
