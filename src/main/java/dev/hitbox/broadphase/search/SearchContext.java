package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.PairSink;
import dev.hitbox.budget.Budget;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * What the threads of one search share. Two lists are held as one, the second after the first, so that an index need
 * not tell them apart until it pairs their boxes.
 */
public final class SearchContext {
    private final Boxes boxes;
    private final int secondList;
    private final Function<Budget, PairSink> newSink;
    private final AtomicLong checks = new AtomicLong();

    /** {@code secondList} is the index of that list's first box, or 0 if there is only one list. */
    public SearchContext(Boxes boxes, int secondList, Function<Budget, PairSink> newSink) {
        this.boxes = boxes;
        this.secondList = secondList;
        this.newSink = newSink;
    }

    public Boxes boxes() {
        return boxes;
    }

    public int size() {
        return boxes.size();
    }

    public boolean hasTwoLists() {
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

    public long checks() {
        return checks.get();
    }
}
