package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Warns of requests for paths that are valid, but probably not what the caller meant. */
final class PathWarnings {
    private PathWarnings() {}

    static void add(PathsQuery query, Budget budget, Warnings warnings) {
        longTurns(query.movers(), budget, warnings);
        var layers = new LinkedHashSet<>(query.obstacles().layerNames());
        query.movers().forEach(mover -> layers.add(mover.shape().tags().layerOrDefault()));
        query.layerPairs().warnOfUnused(layers, warnings);
        if (query.clearance() == 0 && hasPointAndLine(query)) {
            warnings.add("A point never overlaps a line, so it passes through one without a conflict. Give it a"
                    + " radius, or set a clearance.");
        }
    }

    /** Headings that wrap, as from 179 to -179, make a mover spin the long way round. */
    private static void longTurns(List<Mover> movers, Budget budget, Warnings warnings) {
        long count = 0;
        String first = "";
        for (int m = 0; m < movers.size(); m++) {
            TimedPath path = movers.get(m).path();
            budget.spend(path.size());
            for (int i = 1; i < path.size(); i++) {
                if (Math.abs(path.get(i).angleDegrees() - path.get(i - 1).angleDegrees()) > 180 && count++ == 0) {
                    first = "/movers/" + m + "/path/" + i;
                }
            }
        }
        if (count > 0) {
            warnings.add(
                    (count == 1 ? "The leg to " + first + " turns" : count + " legs, first that to " + first + ", turn")
                            + " by more than 180 degrees, which is taken literally. To turn the short way, unwrap the angles:"
                            + " write 170, 190 rather than 170, -170.");
        }
    }

    private static boolean hasPointAndLine(PathsQuery query) {
        List<ShapeType> moving = query.movers().stream()
                .map(mover -> mover.shape().shape())
                .map(Shape::type)
                .distinct()
                .toList();
        List<ShapeType> all = Stream.concat(
                        moving.stream(),
                        IntStream.range(0, query.obstacles().size()).mapToObj(query.obstacles()::type))
                .distinct()
                .toList();
        return (moving.contains(ShapeType.POINT) && hasLine(all)) || (hasLine(moving) && all.contains(ShapeType.POINT));
    }

    private static boolean hasLine(List<ShapeType> types) {
        return types.contains(ShapeType.SEGMENT) || types.contains(ShapeType.POLYLINE);
    }
}
