package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import java.util.List;

/** Some shapes and the move of each. One more slot, {@link #fixed}, never moves: it stands for obstacles and walls. */
final class Placement {
    private final List<Item> items;
    private final double[] moves;

    Placement(List<Item> items) {
        this(items, new double[2 * items.size() + 2]);
    }

    private Placement(List<Item> items, double[] moves) {
        this.items = items;
        this.moves = moves;
    }

    Placement copy() {
        return new Placement(items, moves.clone());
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
