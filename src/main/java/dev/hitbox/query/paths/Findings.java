package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.paths.Conflict.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Collects what encounters find, from any thread and in any order, and joins it into whole conflicts. */
final class Findings {
    private static final int BYTES_PER_TOUCH = Span.BYTES + 64;
    private static final int MIN_ROOM = 256;

    /** Two pieces can time one crossing differently, by up to this fraction of the slice that it is in. */
    private static final double TIMING_ERROR = 1e-9;

    private List<Span> spans = new ArrayList<>();
    private final List<TimedTouch> touches = new ArrayList<>();

    /** How many spans have been reserved. Joining makes room that later ones use again. */
    private int capacity;

    private record TimedTouch(Span instant, double error, Vec way, boolean leaves) {}

    /** Joining whenever the list has doubled keeps memory linear in the answer, however long a conflict lasts. */
    synchronized void add(Span span, Budget budget) {
        if (spans.size() == capacity) {
            join(budget);
            int more = Math.max(0, 2 * spans.size() + MIN_ROOM - capacity);
            budget.reserve((long) Span.BYTES * more);
            capacity += more;
        }
        spans.add(span);
    }

    synchronized void add(Span slice, ThinCrossing.Touch touch, Budget budget) {
        budget.reserve(BYTES_PER_TOUCH);
        double time = slice.timeAt(touch.s());
        double error = TIMING_ERROR * (slice.end() - slice.start()) + Math.ulp(time);
        touches.add(new TimedTouch(slice.during(time, time), error, touch.way(), touch.leaves()));
    }

    synchronized boolean hasOverlap() {
        return !spans.isEmpty();
    }

    /** The conflicts in the order of the answer, which does not depend on how the threads shared the legs. */
    synchronized List<Span> conflicts(Budget budget) {
        join(budget);
        if (spans.addAll(crossings(budget))) {
            join(budget);
        }
        return spans;
    }

    private void join(Budget budget) {
        budget.spend(32L * spans.size());
        spans.sort(Span.ORDER);
        var joined = new ArrayList<Span>();
        for (Span next : spans) {
            Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null && last.meets(next)) {
                joined.set(joined.size() - 1, last.during(last.start(), Math.max(last.end(), next.end())));
            } else {
                joined.add(next);
            }
        }
        spans = joined;
    }

    /** The instants at which a shape leaves a line the same way as it came, apart from those of longer conflicts. */
    private List<Span> crossings(Budget budget) {
        budget.spend(64L * touches.size());
        touches.sort(Comparator.comparing(TimedTouch::instant, Span.ORDER).thenComparing(TimedTouch::leaves));
        var crossings = new ArrayList<Span>();
        TimedTouch arrival = null;
        for (TimedTouch touch : touches) {
            Span instant = touch.instant;
            if (!touch.leaves) {
                arrival = touch;
            } else if (arrival != null && arrival.instant.isOfSamePair(instant) && arrival.way.dot(touch.way) > 0) {
                Span about = instant.during(instant.start() - touch.error, instant.end() + touch.error);
                if (!about.meetsAny(spans) && !about.meetsAny(crossings)) {
                    crossings.add(instant);
                }
            }
        }
        return crossings;
    }

    /** A conflict, or a part of one. */
    record Span(int a, Kind kind, int b, double start, double end) {
        static final int BYTES = 64;

        static final Comparator<Span> ORDER = Comparator.comparingInt(Span::a)
                .thenComparing(Span::kind)
                .thenComparingInt(Span::b)
                .thenComparingDouble(Span::start);

        boolean isOfSamePair(Span other) {
            return a == other.a && kind == other.kind && b == other.b;
        }

        /** Whether the two are of one pair, and share at least an instant. */
        boolean meets(Span other) {
            return isOfSamePair(other) && other.start <= end && start <= other.end;
        }

        /** Whether it meets any of some spans that are in {@link #ORDER}, and of which no two meet. */
        boolean meetsAny(List<Span> spans) {
            int found = Collections.binarySearch(spans, this, ORDER);
            int next = found < 0 ? -found - 1 : found;
            return (next < spans.size() && meets(spans.get(next))) || (next > 0 && meets(spans.get(next - 1)));
        }

        /** The time at a fraction of it; exact at both ends. */
        double timeAt(double s) {
            return s == 1 ? end : Math.min(end, start + s * (end - start));
        }

        /** Its part between two fractions. */
        Span part(double from, double to) {
            return during(timeAt(from), timeAt(to));
        }

        Span during(double from, double to) {
            return new Span(a, kind, b, from, to);
        }
    }
}
