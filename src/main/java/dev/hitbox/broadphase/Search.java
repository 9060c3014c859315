package dev.hitbox.broadphase;

import dev.hitbox.guard.Budget;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * What the threads of one search share. Two lists are held as one, the second after the first, so that an index need
 * not tell them apart until it pairs their boxes.
 */
final class Search {
    private final Boxes boxes;
    private final int secondList;
    private final Function<Budget, PairSink> newSink;
    private final AtomicLong checks = new AtomicLong();

    /** {@code secondList} is the index of that list's first box, or 0 if there is only one list. */
    Search(Boxes boxes, int secondList, Function<Budget, PairSink> newSink) {
        this.boxes = boxes;
        this.secondList = secondList;
        this.newSink = newSink;
    }

    Boxes boxes() {
        return boxes;
    }

    int size() {
        return boxes.size();
    }

    boolean hasTwoLists() {
        return secondList > 0;
    }

    int secondList() {
        return secondList;
    }

    PairSink newSink(Budget budget) {
        return newSink.apply(budget);
    }

    void countChecks(long count) {
        checks.addAndGet(count);
    }

    long checks() {
        return checks.get();
    }
}
