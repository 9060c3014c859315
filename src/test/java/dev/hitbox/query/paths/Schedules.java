package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.Answers;
import dev.hitbox.query.Scenes;
import dev.hitbox.scene.LayerPairs;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

final class Schedules {
    private Schedules() {}

    /** Four numbers a waypoint: time, x, y and degrees. */
    static Mover mover(Shape shape, double... path) {
        List<Waypoint> waypoints = IntStream.range(0, path.length / 4)
                .mapToObj(i -> new Waypoint(path[4 * i], path[4 * i + 1], path[4 * i + 2], path[4 * i + 3]))
                .toList();
        return new Mover(TaggedShape.of(shape), new TimedPath(waypoints), Mover.Idle.ABSENT);
    }

    static PathsQuery query(List<Mover> movers, List<? extends Shape> obstacles, double clearance) {
        return new PathsQuery(
                movers,
                Scenes.of(obstacles),
                clearance,
                OptionalDouble.empty(),
                LayerPairs.ALL,
                PathsQuery.Turns.LITERAL);
    }

    static List<Conflict> conflicts(List<Mover> movers, List<? extends Shape> obstacles, double clearance) {
        return Answers.of(query(movers, obstacles, clearance), Budget.standard(), new Warnings());
    }
}
