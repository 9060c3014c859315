package dev.hitbox.simulation.result;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.SimulationRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts collisions, and keeps the events if the request asks for them. */
public final class EventLog {
    private final SimulationRequest request;
    private final Budget budget;
    private final List<Event> events = new ArrayList<>();
    private long collisions;
    private int step;
    private double time;

    public EventLog(SimulationRequest request, Budget budget) {
        this.request = request;
        this.budget = budget;
    }

    /** Events take the time of the step's end, until {@link #setElapsed} says otherwise. */
    public void beginStep(int number) {
        step = number;
        time = step * request.dt();
    }

    public void setElapsed(double withinStep) {
        time = Math.min((step - 1) * request.dt() + withinStep, step * request.dt());
    }

    /** Counts a collision, and tells whether the caller should go on to work out its point and {@link #add} it. */
    public boolean countCollision() {
        collisions++;
        return request.events();
    }

    public void add(Event.Kind kind, int a, int b, Vec point, Vec normal, double impulse) {
        if (request.events()) {
            budget.requireAnswerFits(events.size() + 1L, "events", "Take fewer steps, or turn events off.");
            budget.reserve(Event.BYTES);
            events.add(new Event(step, time, kind, a, b, id(Event.Kind.BODY, a), id(kind, b), point, normal, impulse));
        }
    }

    public long collisions() {
        return collisions;
    }

    public @Nullable List<Event> events() {
        return request.events() ? Collections.unmodifiableList(events) : null;
    }

    private @Nullable String id(Event.Kind kind, int index) {
        return switch (kind) {
            case BODY, BREAK -> request.bodies().get(index).shape().tags().id();
            case OBSTACLE -> request.obstacles().get(index).tags().id();
            case SINK -> request.sinks().get(index).tags().id();
            case ENTER, LEAVE, ZONE_SINK ->
                request.zones().get(index).shape().tags().id();
            case WALL, JOINT_BREAK -> null;
        };
    }
}
