package dev.hitbox.guard;

import java.util.ArrayList;
import java.util.List;

/** Gathers faults so that a caller can mend several in one round, and gives up at {@link #MOST}. */
public final class Faults {
    public static final int MOST = 20;

    private final List<Fault> found = new ArrayList<>();

    public void add(Fault fault) {
        found.add(fault);
        if (isFull()) {
            throwIfAny();
        }
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    public boolean isFull() {
        return found.size() >= MOST;
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new InvalidInputException(found);
        }
    }
}
