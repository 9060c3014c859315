package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.query.separate.Descent.Result;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers a {@link SeparateQuery}: splits it by group, separates each, and counts the conflicts that are left. */
public final class SeparateRun {
    /** The effort that all islands share for further starts: about half a second. */
    private static final long SEARCH_EFFORT = 150_000_000;

    private final SeparateQuery query;
    private final SceneIndex obstacles;
    private final Budget budget;
    private final Warnings warnings;
    private final Gaps gaps;
    private final Confinement confinement;
    private final Vec[] deltas;

    /** The obstacles that some shape has come near. */
    private final Map<Integer, Item> nearObstacles = new HashMap<>();

    /** The index is that of the query's obstacles. */
    public SeparateRun(SeparateQuery query, SceneIndex obstacles, Budget budget, Warnings warnings) {
        this.query = query;
        this.obstacles = obstacles;
        this.budget = budget;
        this.warnings = warnings;
        gaps = new Gaps(query.clearance(), query.tolerance(), budget);
        confinement = new Confinement(query, obstacles, budget);
        deltas = new Vec[query.shapes().size()];
        Arrays.fill(deltas, Vec.ZERO);
    }

    public SeparateQuery.Answer answer() {
        var layers = new LinkedHashSet<>(query.shapes().layerNames());
        layers.addAll(query.obstacles().layerNames());
        query.layerPairs().warnOfUnused(layers, warnings);
        long remaining = 0;
        for (var group : independentSets().entrySet()) {
            remaining += separate(group.getValue(), obstacles.view(Set.of(), group.getKey(), budget));
        }
        return new SeparateQuery.Answer(movedShapes(), List.of(deltas), remaining);
    }

    /** The shapes by group, or all under null if one has none, since that one may push and be pushed by any. */
    private Map<@Nullable String, List<Item>> independentSets() {
        Scene shapes = query.shapes();
        budget.reserve((Boxes.BYTES_EACH + 8L) * shapes.size());
        int[] rows = IntStream.range(0, shapes.size())
                .filter(i -> !shapes.isEmpty(i))
                .toArray();
        // In the order of a BVH's leaves, so that neighbours share cache lines.
        List<Item> items = IntStream.of(Bvh.spatialOrder(shapes.boxes(rows, 0), budget))
                .mapToObj(k -> Item.of(shapes, rows[k], query.clearance(), budget))
                .toList();
        boolean coupled = items.stream().anyMatch(item -> item.group() == null);
        var sets = new LinkedHashMap<@Nullable String, List<Item>>();
        items.forEach(item -> sets.computeIfAbsent(coupled ? null : item.group(), name -> new ArrayList<>())
                .add(item));
        return sets;
    }

    private Item obstacle(int row) {
        return nearObstacles.computeIfAbsent(row, key -> Item.of(query.obstacles(), key, query.clearance(), budget));
    }

    /**
     * Returns the number of conflicts left. Shapes that may pass through obstacles on their way find better places, and
     * sooner, so they are confined only if one would otherwise end in another region.
     */
    private long separate(List<Item> items, SceneIndex.View seen) {
        var free = new Constraints(query, seen, this::obstacle, null, gaps, budget);
        long effort = SEARCH_EFFORT / deltas.length;
        if (free.overfills(items)) {
            warnings.add("The shapes have more area than bounds. Enlarge bounds, or send fewer shapes.");
            return accept(free, new Separator(free, items, effort).relaxed());
        }
        Placement placement = new Separator(free, items, effort).run();
        if (strays(placement) > 0) {
            var confined = new Constraints(query, seen, this::obstacle, confinement, gaps, budget);
            placement = new Separator(confined, items, effort).run();
        }
        return accept(free, placement) + strays(placement);
    }

    private long strays(Placement placement) {
        return IntStream.range(0, placement.size())
                .filter(i -> confinement.exit(placement.item(i), placement.move(i)) != null)
                .count();
    }

    /** Takes a placement's moves for the answer, and counts its overlaps and what it leaves out of bounds. */
    private long accept(Constraints constraints, Placement placement) {
        long[] remaining = {0};
        try (var neighbours = new Neighbours(constraints, placement)) {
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

    /**
     * Separates one group of shapes. A soft pass over all of them shows which push each other. Each such island is then
     * solved alone, and islands that come to overlap are merged and solved again. A shape in no island never moves.
     */
    private static final class Separator {
        private static final int MAX_MERGE_ROUNDS = 40;

        /** A pile that has spread covers other shapes, and is spread again with them. */
        private static final int SPREADING_ROUNDS = 4;

        private static final int MAX_LINKS_PER_SHAPE = 16;

        /** Shapes that the soft pass leaves within this fraction of their size of each other go into one island. */
        private static final double NEAR = 0.05;

        /** Enough to break the symmetry of shapes that coincide or stand in a line. */
        private static final double JITTER = 1e-3;

        private static final double OVERFULL_STIFFNESS = 30;

        private final Constraints constraints;
        private final Placement all;
        private final DisjointSets islands;
        private final long effortPerShape;

        /** A member of each island that is yet to be solved. */
        private final BitSet unsolved = new BitSet();

        /** The members of the islands that have been solved, well or not. */
        private final BitSet solved = new BitSet();

        Separator(Constraints constraints, List<Item> items, long effortPerShape) {
            this.constraints = constraints;
            this.all = new Placement(items);
            this.islands = new DisjointSets(items.size(), constraints.budget());
            this.effortPerShape = effortPerShape;
        }

        Placement run() {
            if (!link(all)) {
                return all;
            }
            Placement soft = all.copy();
            new Perturbation(constraints).jitterBlocked(soft, JITTER);
            for (int round = 0; round < SPREADING_ROUNDS && spreadPiles(soft); round++) {
                link(soft);
            }
            new Descent(constraints).relax(soft, Descent.SOFT_LIMIT);
            link(soft);
            linkNear(soft);
            solveIslands(soft, effortPerShape, IslandSearch::fromSoft);
            for (int round = 2; round <= MAX_MERGE_ROUNDS && !constraints.isExhausted() && link(all); round++) {
                solveIslands(all, effortPerShape / round / round, IslandSearch::fromNearlySolved);
            }
            keepWithinBounds();
            new Perturbation(constraints).evictBlocked(all);
            sendHome();
            return all;
        }

        /** For shapes that cannot fit: evens out their overlaps, and leaves them near where they were. */
        Placement relaxed() {
            new Perturbation(constraints).jitterBlocked(all, JITTER);
            new Descent(constraints).relax(all, OVERFULL_STIFFNESS);
            keepWithinBounds();
            return all;
        }

        private boolean spreadPiles(Placement soft) {
            boolean any = false;
            for (List<Integer> members : unsolvedIslands()) {
                any |= PileSpreading.spread(constraints, soft, members);
            }
            return any;
        }

        /** Merges the islands of shapes that are in conflict, and returns whether any island is to be solved. */
        private boolean link(Placement placement) {
            try (var neighbours = new Neighbours(constraints, placement)) {
                for (int i = 0; i < all.size(); i++) {
                    int a = i;
                    Vec move = placement.move(a);
                    neighbours.search(a, move, 0, MAX_LINKS_PER_SHAPE, (other, b) -> {
                        boolean fixed = b == all.fixed();
                        boolean known = fixed ? solved.get(a) : islands.find(a) == islands.find(b);
                        if (!known && neighbours.owns(a, other, b) && neighbours.conflict(a, move, other, b)) {
                            islands.union(a, fixed ? a : b);
                            unsolved.set(a);
                            return true;
                        }
                        return known && unsolved.get(a);
                    });
                    if (!solved.get(a) && constraints.isAstray(all.item(a), move)) {
                        unsolved.set(a);
                    }
                }
            }
            return !unsolved.isEmpty();
        }

        /** Also merges the islands of moved shapes that nearly touch, which would otherwise be solved twice. */
        private void linkNear(Placement soft) {
            try (var neighbours = new Neighbours(constraints, soft)) {
                for (int i = 0; i < all.size(); i++) {
                    int a = i;
                    double reach =
                            Math.min(NEAR * all.item(a).size(), soft.move(a).length() / 2);
                    if (reach > 0) {
                        neighbours.search(
                                a,
                                soft.move(a),
                                reach,
                                MAX_LINKS_PER_SHAPE,
                                (other, b) -> b != all.fixed() && islands.union(a, b));
                    }
                }
            }
        }

        /** A large island goes on from {@code warm}. A small one starts afresh. */
        private void solveIslands(
                Placement warm, long effortEach, BiFunction<IslandSearch, Placement, Result> solveLarge) {
            for (List<Integer> members : unsolvedIslands()) {
                Placement start = warm.select(members);
                boolean large = members.size() > IslandSearch.SMALL;
                var search = new IslandSearch(constraints, effortEach * members.size());
                Placement best =
                        (large ? solveLarge.apply(search, start) : search.fromScratch(start.home())).placement();
                for (int k = 0; k < members.size(); k++) {
                    all.setMove(members.get(k), best.move(k));
                    solved.set(members.get(k));
                }
            }
            unsolved.clear();
        }

        private Iterable<List<Integer>> unsolvedIslands() {
            Map<Integer, List<Integer>> members = new TreeMap<>();
            unsolved.stream().forEach(i -> members.computeIfAbsent(islands.find(i), root -> new ArrayList<>()));
            for (int i = 0; i < all.size(); i++) {
                List<Integer> island = members.get(islands.find(i));
                if (island != null) {
                    island.add(i);
                }
            }
            return members.values();
        }

        /** Where there is too little room, shapes overlap each other rather than the walls. */
        private void keepWithinBounds() {
            for (int i = 0; i < all.size(); i++) {
                if (constraints.crossesWall(all.item(i), all.move(i))) {
                    all.setMove(i, constraints.clamp(all.item(i), all.move(i)));
                }
            }
        }

        /** Iteration leaves a trace of a move on a shape that nothing pushes any more. Such a shape goes back exactly. */
        private void sendHome() {
            try (var neighbours = new Neighbours(constraints, all)) {
                for (int i = 0; i < all.size(); i++) {
                    if (!all.move(i).isZero() && !neighbours.blocks(i, Vec.ZERO)) {
                        all.setMove(i, Vec.ZERO);
                        neighbours.moved(i);
                    }
                }
            }
        }
    }
}
