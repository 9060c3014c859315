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
    private static final int MAX_LINKS_PER_SHAPE = 16;

    /** How much stiffer the soft pass ends than it begins. */
    private static final double SOFT_RANGE = 1000;

    /** Shapes that the soft pass leaves within this share of their size of each other go into one island. */
    private static final double NEAR = 0.05;

    /** Enough to break the symmetry of shapes that coincide or stand in a line. */
    private static final double JITTER = 1e-3;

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
        var perturbation = new Perturbation(problem);
        // The pressure in a pile grows with its size, and so must the stiffness that keeps it from collapsing.
        double stiffness = 1 + perturbation.scatterPiles(soft) / 256.0;
        perturbation.jitterBlocked(soft, JITTER);
        new Descent(problem).relax(soft, stiffness, SOFT_RANGE * stiffness);
        link(soft);
        linkNear(soft);
        solveIslands(soft, effortPerShape, (search, start) -> search.fromSoft(start, SOFT_RANGE * stiffness));
        for (int round = 2; round <= MAX_MERGE_ROUNDS && link(all); round++) {
            solveIslands(all, effortPerShape / round / round, IslandSearch::fromNearlySolved);
        }
        keepWithinBounds();
        sendHome();
        return all;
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
                if (!solved.get(a) && problem.crossesWall(all.item(a), move)) {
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
            var start = new Placement(members.stream().map(all::item).toList());
            boolean large = members.size() > IslandSearch.SMALL;
            for (int k = 0; large && k < members.size(); k++) {
                start.setMove(k, warm.move(members.get(k)));
            }
            var search = new IslandSearch(problem, effortEach * members.size());
            Placement best = (large ? solveLarge.apply(search, start) : search.fromScratch(start)).placement();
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
            for (int i = solved.nextSetBit(0); i >= 0; i = solved.nextSetBit(i + 1)) {
                if (!all.move(i).isZero() && !neighbours.blocks(i, Vec.ZERO)) {
                    all.setMove(i, Vec.ZERO);
                    neighbours.moved(i);
                }
            }
        }
    }
}
