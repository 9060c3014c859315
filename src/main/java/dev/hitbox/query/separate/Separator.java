package dev.hitbox.query.separate;

import dev.hitbox.geometry.Vec;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.query.separate.Descent.Result;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * Separates one group of shapes. A soft pass over all of them shows which push each other. Each such island is then
 * solved alone, and islands that come to overlap are merged and solved again. A shape in no island never moves.
 */
final class Separator {
    private static final int MAX_MERGE_ROUNDS = 40;

    /** A pile that has spread covers other shapes, and is spread again with them. */
    private static final int SPREADING_ROUNDS = 4;

    private static final int MAX_LINKS_PER_SHAPE = 16;

    /** Shapes that the soft pass leaves within this share of their size of each other go into one island. */
    private static final double NEAR = 0.05;

    /** Enough to break the symmetry of shapes that coincide or stand in a line. */
    private static final double JITTER = 1e-3;

    private static final double OVERFULL_STIFFNESS = 30;

    private final Problem problem;
    private final Placement all;
    private final DisjointSets islands;
    private final long effortPerShape;

    /** A member of each island that is yet to be solved. */
    private final BitSet unsolved = new BitSet();

    /** The members of the islands that have been solved, well or not. */
    private final BitSet solved = new BitSet();

    Separator(Problem problem, List<Item> items, long effortPerShape) {
        this.problem = problem;
        this.all = new Placement(items);
        this.islands = new DisjointSets(items.size(), problem.budget());
        this.effortPerShape = effortPerShape;
    }

    Placement run() {
        if (!link(all)) {
            return all;
        }
        Placement soft = all.copy();
        new Perturbation(problem).jitterBlocked(soft, JITTER);
        for (int round = 0; round < SPREADING_ROUNDS && spreadPiles(soft); round++) {
            link(soft);
        }
        new Descent(problem).relax(soft, Descent.SOFT_LIMIT);
        link(soft);
        linkNear(soft);
        solveIslands(soft, effortPerShape, IslandSearch::fromSoft);
        for (int round = 2; round <= MAX_MERGE_ROUNDS && !problem.isExhausted() && link(all); round++) {
            solveIslands(all, effortPerShape / round / round, IslandSearch::fromNearlySolved);
        }
        keepWithinBounds();
        new Perturbation(problem).evictBlocked(all);
        sendHome();
        return all;
    }

    /** For shapes that cannot fit: evens out their overlaps, and leaves them near where they were. */
    Placement relaxed() {
        new Perturbation(problem).jitterBlocked(all, JITTER);
        new Descent(problem).relax(all, OVERFULL_STIFFNESS);
        keepWithinBounds();
        return all;
    }

    private boolean spreadPiles(Placement soft) {
        boolean any = false;
        for (List<Integer> members : unsolvedIslands()) {
            any |= PileSpreading.spread(problem, soft, members);
        }
        return any;
    }

    /** Merges the islands of shapes that are in conflict, and returns whether any island is to be solved. */
    private boolean link(Placement placement) {
        try (var neighbours = new Neighbours(problem, placement)) {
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
                if (!solved.get(a) && problem.isAstray(all.item(a), move)) {
                    unsolved.set(a);
                }
            }
        }
        return !unsolved.isEmpty();
    }

    /** Also merges the islands of moved shapes that nearly touch, which would otherwise be solved twice. */
    private void linkNear(Placement soft) {
        try (var neighbours = new Neighbours(problem, soft)) {
            for (int i = 0; i < all.size(); i++) {
                int a = i;
                double reach = Math.min(NEAR * all.item(a).size(), soft.move(a).length() / 2);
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
    private void solveIslands(Placement warm, long effortEach, BiFunction<IslandSearch, Placement, Result> solveLarge) {
        for (List<Integer> members : unsolvedIslands()) {
            Placement start = warm.select(members);
            boolean large = members.size() > IslandSearch.SMALL;
            var search = new IslandSearch(problem, effortEach * members.size());
            Placement best = (large ? solveLarge.apply(search, start) : search.fromScratch(start.home())).placement();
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
            if (problem.crossesWall(all.item(i), all.move(i))) {
                all.setMove(i, problem.clamp(all.item(i), all.move(i)));
            }
        }
    }

    /** Iteration leaves a trace of a move on a shape that nothing pushes any more. Such a shape goes back exactly. */
    private void sendHome() {
        try (var neighbours = new Neighbours(problem, all)) {
            for (int i = 0; i < all.size(); i++) {
                if (!all.move(i).isZero() && !neighbours.blocks(i, Vec.ZERO)) {
                    all.setMove(i, Vec.ZERO);
                    neighbours.moved(i);
                }
            }
        }
    }
}
