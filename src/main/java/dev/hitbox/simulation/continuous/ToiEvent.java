package dev.hitbox.simulation.continuous;

import java.util.Comparator;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The next event on a body's path, if nothing intervenes.
 *
 * @param other the index of what it meets
 * @param response makes it happen, given its time
 */
record ToiEvent(double time, Kind kind, int body, int other, DoubleConsumer response) implements Comparable<ToiEvent> {
    /** Two bodies count as the one with the lower index meeting the other, whichever the event was predicted for. */
    private static final Comparator<ToiEvent> AT_ONE_TIME = Comparator.comparingInt(
                    (ToiEvent event) -> event.kind == Kind.BODY ? Math.min(event.body, event.other) : event.body)
            .thenComparing(ToiEvent::kind)
            .thenComparingInt(event -> event.kind == Kind.BODY ? Math.max(event.body, event.other) : event.other)
            .thenComparingInt(ToiEvent::body);

    enum Kind {
        SINK,
        WALL,
        OBSTACLE,
        BODY,
        /** The end of the part of the path that has been searched. */
        HORIZON
    }

    static @Nullable ToiEvent earlier(@Nullable ToiEvent one, @Nullable ToiEvent another) {
        return one == null || (another != null && another.compareTo(one) < 0) ? another : one;
    }

    @Override
    public int compareTo(ToiEvent that) {
        return time == that.time ? AT_ONE_TIME.compare(this, that) : Double.compare(time, that.time);
    }
}
