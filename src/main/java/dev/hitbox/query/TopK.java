package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The first few of one question's hits, in some order. */
public final class TopK<T> {
    private final int most;
    private final Comparator<T> order;
    private final PriorityQueue<T> lastFirst;
    private final ParallelQueries.HitCount count;
    private final Budget budget;

    public TopK(int most, Comparator<T> order, ParallelQueries.HitCount count, Budget budget) {
        this.most = most;
        this.order = order;
        this.lastFirst = new PriorityQueue<>(2, order.reversed());
        this.count = count;
        this.budget = budget;
    }

    public void offer(T hit) {
        boolean full = isFull();
        lastFirst.add(hit);
        if (full) {
            lastFirst.remove();
        } else {
            count.add(1, budget);
        }
    }

    public boolean isFull() {
        return lastFirst.size() == most;
    }

    public T last() {
        return lastFirst.element();
    }

    public List<T> inOrder() {
        return lastFirst.size() < 2
                ? List.copyOf(lastFirst)
                : lastFirst.stream().sorted(order).toList();
    }
}
