package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.List;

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
}
