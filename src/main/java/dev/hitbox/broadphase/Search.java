package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * What the threads of one search share. Two lists are held as one, the second after the first.
 *
 * @param secondList the index of that list's first box, or 0 if there is only one list
 * @param checks the box-against-box tests made so far
 */
record Search(Boxes boxes, int secondList, Function<Budget, PairSink> newSink, AtomicLong checks) {
    int size() {
        return boxes.size();
    }

    boolean hasTwoLists() {
        return secondList > 0;
    }
}
