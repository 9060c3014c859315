package dev.hitbox.query.paths.search;

import dev.hitbox.query.paths.Conflict.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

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

    Span during(double from, double to) {
        return new Span(a, kind, b, from, to);
    }
}
