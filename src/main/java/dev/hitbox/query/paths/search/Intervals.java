package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A set of closed intervals, which may overlap and come in any order. */
final class Intervals {
    /** Each interval, and the two events that a sweep over them makes of it. */
    private static final int BYTES_EACH = 128;

    private final List<Interval> list = new ArrayList<>(0);
    private final Budget budget;

    record Interval(double start, double end) {}

    Intervals(Budget budget) {
        this.budget = budget;
    }

    void add(double start, double end) {
        budget.reserve(BYTES_EACH);
        list.add(new Interval(start, end));
    }

    /** Like {@link #add}, but lengthens the last interval if this one continues it. */
    void extend(double start, double end) {
        int last = list.size() - 1;
        if (last >= 0 && list.get(last).end == start) {
            list.set(last, new Interval(list.get(last).start, end));
        } else {
            add(start, end);
        }
    }

    /** Gives back the memory that the intervals have reserved. */
    void release() {
        budget.release((long) BYTES_EACH * list.size());
    }

    /** The intervals, not united. */
    List<Interval> all() {
        return list;
    }

    /** The same set as disjoint intervals in rising order. */
    List<Interval> union() {
        list.sort(Comparator.comparingDouble(Interval::start));
        var union = new ArrayList<Interval>();
        for (Interval next : list) {
            int last = union.size() - 1;
            if (last >= 0 && next.start <= union.get(last).end) {
                union.set(last, new Interval(union.get(last).start, Math.max(union.get(last).end, next.end)));
            } else {
                union.add(next);
            }
        }
        return union;
    }
}
