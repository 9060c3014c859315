package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The broad phase of a placement: a BVH of its shapes as they lie, searched together with the obstacles. */
final class Neighbours implements AutoCloseable {
    private static final int EFFORT_PER_SEARCH = 200;

    /** Takes a shape that may be near. */
    @FunctionalInterface
    interface Visitor {
        /**
         * Returns whether it counts toward the search's limit.
         *
         * @param slot its slot in the placement, which is the fixed one for an obstacle
         */
        boolean visit(Item other, int slot);
    }

    private final Constraints constraints;
    private final Placement placement;

    /** Shapes that have moved since the tree was built, which every search must try as well. */
    private final List<Integer> strays = new ArrayList<>();

    private final Reservation held;
    private Bvh tree;
    private int left;

    Neighbours(Constraints constraints, Placement placement) {
        this.constraints = constraints;
        this.placement = placement;
        held = constraints.budget().hold(Bvh.bytes(placement.size()));
        tree = build();
    }

    /** Takes note that shape i has a new move. A search may then visit it twice. */
    void moved(int i) {
        strays.add(i);
        if ((long) strays.size() * strays.size() > 16L * placement.size()) {
            strays.clear();
            tree = build();
        }
    }

    /**
     * Visits, roughly nearest first, what may come within the clearance plus {@code reach} of shape i after a move. The
     * limit keeps the work linear in a pile, where everything overlaps everything.
     */
    void search(int i, Vec move, double reach, int limit, Visitor visitor) {
        Item item = placement.item(i);
        Bounds from = item.bounds().translated(move);
        double within = constraints.query().clearance() + reach + Tolerance.ROUNDING.at(from.magnitude());
        constraints.gaps().spend(EFFORT_PER_SEARCH);
        left = limit;
        constraints
                .obstacles()
                .near(
                        from,
                        () -> left > 0 ? within : -1,
                        row -> visit(item, constraints.obstacle().apply(row), placement.fixed(), visitor));
        tree.near(from, left > 0 ? within : -1, constraints.budget(), j -> {
            visit(item, placement.item(j), j, visitor);
            return left > 0 ? within : -1;
        });
        for (int j : strays) {
            if (placement.bounds(j).intersects(from.grown(within))) {
                visit(item, placement.item(j), j, visitor);
            }
        }
    }

    private void visit(Item item, Item other, int slot, Visitor visitor) {
        boolean itself = slot != placement.fixed() && other.index() == item.index();
        if (left > 0 && !itself && item.meets(other, constraints.query().layerPairs()) && visitor.visit(other, slot)) {
            left--;
        }
    }

    /** Whether shape i, after a move, would be in conflict with an obstacle or another shape, or astray. */
    boolean blocks(int i, Vec move) {
        search(i, move, 0, 1, (other, j) -> conflict(i, move, other, j));
        return left == 0 || constraints.isAstray(placement.item(i), move);
    }

    /** The shapes that are {@linkplain #blocks blocked} where they lie, each tested only when it is asked for. */
    IntStream blocked() {
        return IntStream.range(0, placement.size()).filter(i -> blocks(i, placement.move(i)));
    }

    /** Puts the two in the order of a pairs query, so that both round alike. */
    boolean conflict(int i, Vec move, Item other, int j) {
        return (j == placement.fixed() || placement.item(i).index() < other.index())
                ? constraints.gaps().conflict(placement.item(i), move, other, placement.move(j))
                : constraints.gaps().conflict(other, placement.move(j), placement.item(i), move);
    }

    /** Whether a pair is shape i's to handle. The smaller shape has it, as a large one may pass any limit. */
    boolean owns(int i, Item other, int j) {
        double size = placement.item(i).size();
        return j == placement.fixed() || size < other.size() || (size == other.size() && i < j);
    }

    @Override
    public void close() {
        held.close();
    }

    private Bvh build() {
        var boxes = new Boxes(placement.size());
        for (int i = 0; i < placement.size(); i++) {
            boxes.set(i, placement.bounds(i));
        }
        return new Bvh(boxes, boxes.size(), i -> i, constraints.budget());
    }
}
