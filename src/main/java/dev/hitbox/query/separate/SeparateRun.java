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
import dev.hitbox.scene.GroupIndex;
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
    private final Gaps gaps;
    private final Vec[] deltas;

    SeparateRun(SeparateQuery query, Budget budget, Warnings warnings) {
        this.query = query;
        this.budget = budget;
        this.warnings = warnings;
        this.gaps = new Gaps(query.clearance(), query.tolerance(), budget);
        this.deltas = new Vec[query.shapes().size()];
        Arrays.fill(deltas, Vec.ZERO);
    }

    SeparateQuery.Answer answer() {
        budget.stopwatch().enter(Phase.NARROW);
        warnOfUnusedLayers();
        List<Item> fixed = items(query.obstacles());
        var obstacles = new GroupIndex<>(
                IntStream.range(0, fixed.size()).toArray(),
                k -> fixed.get(k).group(),
                rows -> Obstacles.of(IntStream.of(rows).mapToObj(fixed::get).toList(), budget),
                budget);
        var confinement = new Confinement(query, obstacles, budget);
        long remaining = 0;
        for (var group : independentSets(items(query.shapes())).entrySet()) {
            List<Obstacles> met = obstacles.seenBy(group.getKey()).stream()
                    .filter(some -> !some.items().isEmpty())
                    .toList();
            remaining += separate(group.getValue(), met, confinement);
        }
        return new SeparateQuery.Answer(movedShapes(), List.of(deltas), remaining);
    }

    private void warnOfUnusedLayers() {
        var layers = new LinkedHashSet<String>();
        Stream.concat(query.shapes().stream(), query.obstacles().stream())
                .forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        query.layerPairs().warnOfUnused(layers, warnings);
    }

    /** The shapes by group, or all under null if one has none, since that one may push and be pushed by any. */
    private static Map<@Nullable String, List<Item>> independentSets(List<Item> items) {
        boolean coupled = items.stream().anyMatch(item -> item.group() == null);
        var sets = new LinkedHashMap<@Nullable String, List<Item>>();
        items.forEach(item -> sets.computeIfAbsent(coupled ? null : item.group(), name -> new ArrayList<>())
                .add(item));
        return sets;
    }

    private List<Item> items(List<TaggedShape> shapes) {
        var items = new ArrayList<Item>();
        for (int i : inSpatialOrder(shapes)) {
            budget.reserve(PreparedShape.bytes(shapes.get(i).shape()) + WORKING_BYTES_PER_SHAPE);
            items.add(Item.of(i, shapes.get(i), query.clearance()));
        }
        return items;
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
        return Arrays.stream(Bvh.spatialOrder(boxes, budget)).map(k -> rows[k]).toArray();
    }

    /**
     * Returns the number of conflicts left. Shapes that may pass through obstacles on their way find better places, and
     * sooner, so they are confined only if one would otherwise end in another region.
     */
    private long separate(List<Item> items, List<Obstacles> obstacles, Confinement confinement) {
        var free = new Problem(query, obstacles, null, gaps, budget);
        long effort = SEARCH_EFFORT / deltas.length;
        if (free.overfills(items)) {
            warnings.add("The shapes have more area than bounds. Enlarge bounds, or send fewer shapes.");
            return accept(free, new Separator(free, items, effort).relaxed());
        }
        Placement placement = new Separator(free, items, effort).run();
        if (strays(placement, confinement) > 0) {
            placement = new Separator(new Problem(query, obstacles, confinement, gaps, budget), items, effort).run();
        }
        return accept(free, placement) + strays(placement, confinement);
    }

    private static long strays(Placement placement, Confinement confinement) {
        return IntStream.range(0, placement.size())
                .filter(i -> confinement.exit(placement.item(i), placement.move(i)) != null)
                .count();
    }

    /** Takes a placement's moves for the answer, and counts its overlaps and what it leaves out of bounds. */
    private long accept(Problem problem, Placement placement) {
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
