package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.separate.Constraints.FixedShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Some shapes and the move of each. One more slot, {@link #fixed}, never moves: it stands for obstacles and walls. */
final class Placement {
    private final List<Item> items;
    private final double[] moves;

    /** The move toward which each shape is drawn: none, unless it was given a place in a spread pile. */
    private final double[] anchors;

    Placement(List<Item> items) {
        this(items, new double[2 * items.size() + 2], new double[2 * items.size() + 2]);
    }

    private Placement(List<Item> items, double[] moves, double[] anchors) {
        this.items = items;
        this.moves = moves;
        this.anchors = anchors;
    }

    Placement copy() {
        return new Placement(items, moves.clone(), anchors.clone());
    }

    /** Some of the shapes, with their moves and anchors. */
    Placement select(List<Integer> members) {
        var some = new Placement(members.stream().map(items::get).toList());
        for (int k = 0; k < members.size(); k++) {
            System.arraycopy(moves, 2 * members.get(k), some.moves, 2 * k, 2);
            System.arraycopy(anchors, 2 * members.get(k), some.anchors, 2 * k, 2);
        }
        return some;
    }

    /** The same shapes where the request put them. */
    Placement home() {
        return new Placement(items);
    }

    Placement unanchored() {
        return new Placement(items, moves.clone(), new double[anchors.length]);
    }

    void anchorWhereItLies(int i) {
        System.arraycopy(moves, 2 * i, anchors, 2 * i, 2);
    }

    double[] anchors() {
        return anchors;
    }

    int size() {
        return items.size();
    }

    int fixed() {
        return items.size();
    }

    Item item(int i) {
        return items.get(i);
    }

    Vec move(int i) {
        return new Vec(moves[2 * i], moves[2 * i + 1]);
    }

    void setMove(int i, Vec move) {
        moves[2 * i] = move.x();
        moves[2 * i + 1] = move.y();
    }

    Bounds bounds(int i) {
        return item(i).bounds().translated(move(i));
    }

    /** The x and y of every slot, for solvers to change in place. */
    double[] coordinates() {
        return moves;
    }

    /** The sum of the squared moves. */
    double cost() {
        double sum = 0;
        for (double move : moves) {
            sum += move * move;
        }
        return sum;
    }

    /** The broad phase of a placement: a BVH of its shapes as they lie, searched together with the obstacles. */
    static final class Neighbours implements AutoCloseable {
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
            for (FixedShapes obstacles : constraints.obstacles()) {
                search(obstacles.tree(), from, within, k -> {
                    Item obstacle =
                            obstacles.items().get(k).cleared(constraints.query().clearance());
                    return meet(item, obstacle) && visitor.visit(obstacle, placement.fixed());
                });
            }
            IntPredicate counts = j -> j != i && meet(item, placement.item(j)) && visitor.visit(placement.item(j), j);
            search(tree, from, within, counts);
            for (int j : strays) {
                if (left > 0 && placement.bounds(j).intersects(from.grown(within)) && counts.test(j)) {
                    left--;
                }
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

        private void search(Bvh bvh, Bounds from, double within, IntPredicate counts) {
            if (left > 0) {
                bvh.near(from, within, constraints.budget(), k -> counts.test(k) && --left == 0 ? -1 : within);
            }
        }

        private boolean meet(Item a, Item b) {
            return a.meets(b, constraints.query().layerPairs());
        }
    }
}
