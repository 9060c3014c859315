package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The distinct cells of an index, in the order of their first mention. */
final class CellList {
    private static final int BYTES_EACH = 112;

    private final Set<Bounds> cells = new LinkedHashSet<>();
    private final Budget budget;

    CellList(Budget budget) {
        this.budget = budget;
    }

    void add(Bounds cell) {
        budget.spend(16);
        if (cells.add(cell)) {
            budget.reserve(BYTES_EACH);
        }
    }

    List<Bounds> toList() {
        return List.copyOf(cells);
    }
}
