package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a {@link SeparateQuery}: splits it by group, separates each, and counts the conflicts that are left. */
final class SeparateRun {
    /** The effort that all islands share for further starts: about half a second. */
    private static final long SEARCH_EFFORT = 150_000_000;

    /** The placements, solver vectors, sets and index lists that a shape is in at one time. */
    private static final int WORKING_BYTES_PER_SHAPE = 320;

    private final SeparateQuery query;
    private final Budget budget;
    private final Warnings warnings;
    private final Vec[] deltas;

    SeparateRun(SeparateQuery query, Budget budget, Warnings warnings) {
        this.query = query;
        this.budget = budget;
        this.warnings = warnings;
        this.deltas = new Vec[query.shapes().size()];
        Arrays.fill(deltas, Vec.ZERO);
    }

    SeparateQuery.Answer answer() {
        budget.stopwatch().enter(Phase.NARROW);
        warnOfFilters();
        Map<@Nullable String, List<Item>> obstacles = byGroup(query.obstacles());
        Obstacles common = Obstacles.of(obstacles.getOrDefault(null, List.of()), budget);
        var gaps = new Gaps(query.clearance(), query.tolerance(), budget);
        long remaining = 0;
        for (var group : byGroup(query.shapes()).entrySet()) {
            List<Item> own = group.getKey() == null ? List.of() : obstacles.getOrDefault(group.getKey(), List.of());
            List<Obstacles> met = Stream.of(common, Obstacles.of(own, budget))
                    .filter(some -> !some.items().isEmpty())
                    .toList();
            remaining += separate(new Problem(query, met, gaps, budget), group.getValue());
        }
        return new SeparateQuery.Answer(movedShapes(), List.of(deltas), remaining);
    }

    private void warnOfFilters() {
        Groups.warnIfMixed("shapes", query.shapes(), warnings);
        var layers = new LinkedHashSet<String>();
        Stream.concat(query.shapes().stream(), query.obstacles().stream())
                .forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        query.layerPairs().warnOfUnused(layers, warnings);
    }

    private Map<@Nullable String, List<Item>> byGroup(List<TaggedShape> shapes) {
        var groups = new LinkedHashMap<@Nullable String, List<Item>>();
        for (int i : inSpatialOrder(shapes)) {
            TaggedShape tagged = shapes.get(i);
            budget.reserve(PreparedShape.bytes(tagged.shape()) + WORKING_BYTES_PER_SHAPE);
            groups.computeIfAbsent(tagged.tags().group(), name -> new ArrayList<>())
                    .add(Item.of(i, tagged, query.clearance()));
        }
        return groups;
    }

    /** The shapes that are not empty, in the order of a BVH's leaves, so that neighbours share cache lines. */
    private int[] inSpatialOrder(List<TaggedShape> shapes) {
        budget.reserve((Boxes.BYTES_EACH + 8L) * shapes.size());
        int[] rows = IntStream.range(0, shapes.size())
                .filter(i -> !shapes.get(i).shape().isEmpty())
                .toArray();
        var boxes = new Boxes(rows.length);
        for (int k = 0; k < rows.length; k++) {
            boxes.set(k, shapes.get(rows[k]).shape().bounds());
        }
        Bvh tree = Bvh.of(boxes, budget);
        int[] order = IntStream.range(0, rows.length)
                .map(rank -> rows[tree.indexAt(rank)])
                .toArray();
        tree.release(budget);
        return order;
    }

    /** Returns the number of conflicts left. */
    private long separate(Problem problem, List<Item> items) {
        var separator = new Separator(problem, items, SEARCH_EFFORT / deltas.length);
        boolean overfull = problem.overfills(items);
        if (overfull) {
            warnings.add("The shapes have more area than bounds. Enlarge bounds, or send fewer shapes.");
        }
        Placement placement = overfull ? separator.relaxed() : separator.run();
        long[] remaining = {0};
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i = 0; i < placement.size(); i++) {
                int a = i;
                Vec move = placement.move(a);
                deltas[placement.item(a).index()] = move;
                neighbours.search(a, move, 0, Integer.MAX_VALUE, (other, b) -> {
                    remaining[0] += a < b && neighbours.conflict(a, move, other, b) ? 1 : 0;
                    return false;
                });
                if (isOutside(placement.item(a), move)) {
                    remaining[0]++;
                    warnings.add("The shape at position " + placement.item(a).index()
                            + " is larger than bounds, so it is centred on them.");
                }
            }
        }
        return remaining[0];
    }

    private boolean isOutside(Item item, Vec move) {
        Bounds room = query.bounds();
        return room != null
                && !room.grown(query.tolerance().between(room, item.bounds()))
                        .contains(item.bounds().translated(move));
    }

    private List<TaggedShape> movedShapes() {
        var moved = new ArrayList<>(query.shapes());
        for (int i = 0; i < deltas.length; i++) {
            if (!deltas[i].isZero()) {
                TaggedShape tagged = moved.get(i);
                budget.reserve(tagged.bytes());
                Shape shape = tagged.shape().translated(deltas[i]);
                if (!Coordinates.inRange(shape.bounds().magnitude() - shape.radius())) {
                    throw InvalidInputException.at(
                            "/shapes/" + i,
                            "Moving this shape takes it past the largest coordinate, 1e15. Use larger units, or give bounds.");
                }
                moved.set(i, tagged.with(shape));
            }
        }
        return moved;
    }
}
