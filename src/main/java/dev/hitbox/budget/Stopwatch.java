package dev.hitbox.budget;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** Splits one thread's time on a request among the phases that it goes through. */
public final class Stopwatch {
    /** The parts of a request. Each request starts by reading. */
    public enum Phase {
        READ,
        BROAD,
        NARROW,
        STEP,
        WRITE
    }

    private final Map<Phase, long[]> nanos = new EnumMap<>(Phase.class);
    private Phase current = Phase.READ;
    private long since = System.nanoTime();

    public void enter(Phase phase) {
        long now = System.nanoTime();
        nanos.computeIfAbsent(current, unused -> new long[1])[0] += now - since;
        current = phase;
        since = now;
    }

    /** Gives the nanoseconds so far of each phase that was entered. */
    public void report(ObjLongConsumer<Phase> receiver) {
        enter(current);
        nanos.forEach((phase, total) -> receiver.accept(phase, total[0]));
    }
}
