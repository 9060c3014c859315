package dev.hitbox.error;

import java.util.ArrayList;
import java.util.List;

/** Gathers violations so that a caller can mend several in one round, and gives up at {@link #MAX_COUNT}. */
public final class Violations {
    public static final int MAX_COUNT = 20;

    private final List<Violation> found = new ArrayList<>();

    public void add(Violation violation) {
        found.add(violation);
        if (isFull()) {
            throwIfAny();
        }
    }

    public boolean isFull() {
        return found.size() >= MAX_COUNT;
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new InvalidInputException(found);
        }
    }
}
