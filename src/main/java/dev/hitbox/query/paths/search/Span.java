package dev.hitbox.query.paths.search;

import dev.hitbox.query.paths.Conflict.Kind;
import java.util.Comparator;

/** A conflict, or a part of one. */
record Span(int a, Kind kind, int b, double start, double end) {
    static final int BYTES = 64;

    static final Comparator<Span> ORDER = Comparator.comparingInt(Span::a)
            .thenComparing(Span::kind)
            .thenComparingInt(Span::b)
            .thenComparingDouble(Span::start);

    boolean isContinuedBy(Span next) {
        return a == next.a && kind == next.kind && b == next.b && next.start <= end;
    }

    Span during(double from, double to) {
        return new Span(a, kind, b, from, to);
    }
}
