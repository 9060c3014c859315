package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.rigid.impact.Impact;
import dev.hitbox.simulation.rigid.shape.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gathers a tick's impacts and sensor crossings, which are found apart, and logs them in the order of their times. */
final class TickEvents {
    private static final int BYTES_PER_ENTRY = 128;

    private final EventLog log;
    private final Budget budget;
    private final List<Entry> entries = new ArrayList<>();

    private record Entry(double time, Event.Kind kind, int a, int b, Vec point, Vec normal, double impulse) {}

    TickEvents(EventLog log, Budget budget) {
        this.budget = budget;
        this.log = log;
    }

    void add(double time, Event.Kind kind, int a, int b, Vec point, Vec normal, double impulse) {
        budget.reserve(BYTES_PER_ENTRY);
        entries.add(new Entry(time, kind, a, b, point, normal, impulse));
    }

    void add(Impact impact) {
        if (log.countCollision()) {
            Piece.Owner other = impact.other();
            boolean otherFirst = other.kind() == Event.Kind.BODY;
            add(
                    impact.time(),
                    other.kind(),
                    otherFirst ? other.index() : impact.body(),
                    otherFirst ? impact.body() : other.index(),
                    impact.point(),
                    otherFirst ? impact.normal() : impact.normal().negated(),
                    impact.impulse().length());
        }
    }

    /** Logs the events of the tick that began so long after the start of the step. */
    void flush(double tickStart) {
        entries.sort(Comparator.comparingDouble(Entry::time));
        for (Entry entry : entries) {
            log.setElapsed(tickStart + entry.time);
            log.add(entry.kind, entry.a, entry.b, entry.point, entry.normal, entry.impulse);
        }
        budget.release((long) BYTES_PER_ENTRY * entries.size());
        entries.clear();
    }
}
