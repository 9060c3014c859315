package dev.hitbox.query.move;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Jts;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.RandomShapes;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.Scenes;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.AffineTransformation;

/** A bot runs, idles and jumps through a level, each move starting where the last one ended. */
class CharacterBotTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final double HALF_WIDTH = 0.4;
    private static final double GRAVITY = 0.02;

    /** Each is 0.8 wide, about x = 0, and stands on y = 0. */
    private static final Map<String, List<Shape>> BODIES = Map.of(
            "box", List.of(Aabb.ofSize(-0.4, 0, 0.8, 1.7)),
            "ball", List.of(new Circle(0, 0.4, 0.4)),
            "capsule", List.of(new Capsule(0, 0.4, 0, 1.3, 0.4)),
            "kite", List.of(polygon(0, 0, 0.4, 0.6, 0, 1.7, -0.4, 0.6)),
            "legs", List.of(polygon(-0.4, 0, -0.2, 0, 0, 0.8, 0.2, 0, 0.4, 0, 0.4, 1.7, -0.4, 1.7)),
            "snowman", List.of(new Circle(0, 0.4, 0.4), Aabb.ofSize(-0.4, 0.7, 0.8, 1)));

    private static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    @ParameterizedTest
    @CsvSource({
        // body, moves, merged, units to a tile, turn of the world, distance from the origin
        "box,     10000, false,  1,   0,   0",
        "capsule, 10000, false, 32, 180,   0",
        "box,      1500, true,  16,  90, 1e6",
        "box,      1500, false,  1,  33, 1e5",
        "ball,     1500, false,  1, 211, 1e6",
        "ball,     1500, true, 1e-3,  0,   0",
        "kite,     1500, false,  1,  71,   0",
        "legs,     1500, false, 32, 180, 1e4",
        "snowman,  1500, false,  1,  12,   0"
    })
    void itNeverEndsInsideAnythingNorSnagsNorJitters(
            String body, int moves, boolean merged, double scale, double degrees, double far) {
        for (int seed = 0; seed < ROUNDS; seed++) {
            var level = new Level(seed + body.length());
            var bot = new Bot(level, merged, BODIES.get(body), scale, Transform.of(far, -far / 3, degrees));
            bot.play(moves, new Random(seed));
        }
    }

    private static final class Bot {
        private final Level level;
        private final double scale;
        private final double rounding;
        private final Vec up;
        private final List<Shape> shapes;
        private final MoveQuery query;
        private final SceneIndex index;
        private Shape body;
        private double x = 1.5;
        private boolean grounded;

        Bot(Level level, boolean merged, List<Shape> parts, double scale, Transform world) {
            this.level = level;
            this.scale = scale;
            rounding = 1e-8 + 1e-12 * world.translation().length() / scale;
            up = world.axis().left();
            shapes = (merged ? level.merged() : level.tiles())
                    .stream()
                            .map(shape -> world.apply(RandomShapes.scaled(shape, scale)))
                            .toList();
            List<Shape> placed = parts.stream()
                    .map(part -> world.apply(RandomShapes.scaled(part.translated(new Vec(x, 1)), scale)))
                    .toList();
            body = placed.size() == 1 ? placed.get(0) : Compound.of(placed);
            Scene scene = Scenes.of(shapes);
            var character = CharacterSettings.of(up, 45, Level.MAX_RISE * scale, 0.6 * scale, Set.of());
            query = new MoveQuery(scene, List.of(), Response.SLIDE, character, Tolerance.ROUNDING);
            index = new SceneIndex(scene, Stream.of(Set.of()), Tolerance.ROUNDING, Budget.standard(), new Warnings());
        }

        void play(int moves, Random random) {
            double heading = 1;
            double speed = 0;
            double rising = 0;
            double farthest = 0;
            for (int move = 0; move < moves; move++) {
                if (move % 25 == 0) {
                    speed = List.of(0.0, 0.003, 0.05, 0.1, 0.17, 0.25, 0.25).get(random.nextInt(7));
                    heading =
                            x > level.length() - 0.5 ? -1 : x < 0.5 ? 1 : random.nextInt(40) == 0 ? -heading : heading;
                }
                // Some games send gravity on the ground too, and some do not.
                double weight = move / 500 % 2 * -GRAVITY;
                rising = !grounded ? rising - GRAVITY : random.nextInt(80) == 0 ? 0.3 : weight;
                move(heading * speed, rising, "move " + move);
                farthest = Math.max(farthest, x);
            }
            assertThat(farthest).isGreaterThan(level.length() / 2);
        }

        private void move(double sideways, double rising, String name) {
            Vec delta = up.right().times(sideways * scale).plus(up, rising * scale);
            Result result = new MoveSolver(
                            query, new Move(TaggedShape.of(body), delta, Set.of(), null), index, Budget.standard())
                    .solve();
            double went = result.delta().dot(up.right()) / scale;
            double rose = result.delta().dot(up) / scale;
            String story = name + " at " + x + " by " + sideways + ", " + rising;
            assertThat(result.startedInside().isEmpty()
                            && !result.truncated()
                            && isFree(result.shape().shape()))
                    .as("%s is not free: %s", story, result)
                    .isTrue();
            if (grounded && rising <= 0) {
                double free = Math.max(HALF_WIDTH - x, Math.min(level.length() - HALF_WIDTH - x, sideways));
                double trend = level.trend(x - 0.7, x + 0.7);
                assertThat(Math.abs(went - free) < rounding)
                        .as("%s snags: %s", story, result)
                        .isTrue();
                assertThat(result.groundNormal())
                        .as("%s leaves the ground: %s", story, result)
                        .isNotNull();
                assertThat(sideways == 0 ? result.delta().isZero() : rose * trend * Math.signum(sideways) > -rounding)
                        .as("%s jitters: %s", story, result)
                        .isTrue();
            }
            body = result.shape().shape();
            x += went;
            grounded = result.groundNormal() != null;
        }

        /** Whether every part is outside everything, or would be after a lift by rounding away from the walls. */
        private boolean isFree(Shape mover) {
            List<Shape> parts = mover instanceof Compound compound ? compound.placedParts() : List.of(mover);
            return parts.stream().allMatch(part -> {
                Geometry shrunk = part.radius() > 0 ? Jts.core(part) : shrunk(Jts.core(part));
                return shapes.stream()
                        .filter(shape -> shape.bounds().intersects(part.bounds()))
                        .allMatch(shape ->
                                Jts.core(shape).distance(shrunk) > Math.max(0, part.radius() - rounding * scale));
            });
        }

        private Geometry shrunk(Geometry polygon) {
            var centre = polygon.getEnvelopeInternal().centre();
            return AffineTransformation.scaleInstance(1 - 100 * rounding, 1 - 100 * rounding, centre.x, centre.y)
                    .transform(polygon);
        }
    }
}
