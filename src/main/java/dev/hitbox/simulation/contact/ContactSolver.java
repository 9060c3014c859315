package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Changes the velocities as little as the contacts demand, by impulses that push and never pull (Gauss's principle of
 * least constraint), one island at a time.
 *
 * <p>A few sweeps of projected Gauss-Seidel solve the easy islands to rounding. A pile would need thousands, and a warm
 * start would be state that an answer does not carry, so it goes to {@link InteriorPointMethod}.
 */
public final class ContactSolver {
    private static final int TRIAL_SWEEPS = 4;

    /** For an island that is too large to factor. */
    private static final int FALLBACK_SWEEPS = 100;

    /** A factor of this size serves a pile of about 10,000 bodies. */
    private static final int MAX_ENTRIES = 400_000;

    /** Only bodies that overlap in a tangle need more. */
    private static final int MAX_ENTRIES_PER_BODY = 48;

    /** Covers the ordering and the factor. */
    private static final long BYTES_PER_ENTRY = 64;

    /** An island's velocities, as x and y for each body, before and after it was solved. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Solution(List<Contact> contacts, double[] before, double[] after) {}

    private final Bodies bodies;
    private final double tolerance;
    private final Budget budget;

    /** The last call's solutions, by their islands' first bodies. A pile at rest poses the same problem every step. */
    private Map<Integer, Solution> cache = Map.of();

    /** Sweeps end once they change no speed by more than {@code tolerance}. */
    public ContactSolver(Bodies bodies, double tolerance, Budget budget) {
        this.bodies = bodies;
        this.tolerance = tolerance;
        this.budget = budget;
    }

    public void solve(List<Island> islands) {
        var solutions = new HashMap<Integer, Solution>();
        for (Island island : islands) {
            double[] before = velocities(island);
            if (!gaussSeidel(island.contacts(), TRIAL_SWEEPS)) {
                solutions.put(island.bodies()[0], solveOrRecall(island, before));
            }
        }
        cache = solutions;
    }

    private Solution solveOrRecall(Island island, double[] before) {
        Solution known = cache.get(island.bodies()[0]);
        if (known != null && Arrays.equals(known.before, before) && known.contacts.equals(island.contacts())) {
            setVelocities(island, known.after);
            return known;
        }
        setVelocities(island, before);
        if (!interiorPoint(island)) {
            gaussSeidel(island.contacts(), FALLBACK_SWEEPS);
        }
        return new Solution(island.contacts(), before, velocities(island));
    }

    /** Returns whether it converged. */
    private boolean gaussSeidel(List<Contact> contacts, int sweeps) {
        var removedSpeed = new double[contacts.size()];
        for (int sweep = 0; sweep < sweeps; sweep++) {
            budget.spend(8L * contacts.size());
            boolean converged = true;
            for (int k = 0; k < removedSpeed.length; k++) {
                Contact contact = contacts.get(k);
                double change = Math.max(contact.closingSpeed(bodies) - contact.maxClosing(), -removedSpeed[k]);
                contact.reduceClosingSpeed(bodies, change);
                removedSpeed[k] += change;
                converged &= Math.abs(change) <= tolerance;
            }
            if (converged) {
                return true;
            }
        }
        return false;
    }

    /** Returns false, having changed nothing, if the island is too large or the method does not converge. */
    private boolean interiorPoint(Island island) {
        int maxEntries = (int) Math.min(MAX_ENTRIES, (long) MAX_ENTRIES_PER_BODY * island.bodies().length);
        try (var held = budget.hold(BYTES_PER_ENTRY * maxEntries)) {
            EliminationOrder order = EliminationOrder.of(island.adjacency(), maxEntries, budget);
            if (order == null) {
                return false;
            }
            var problem = new ContactProblem(island, order, bodies);
            double[] change = new InteriorPointMethod(problem).solve(budget);
            if (change != null) {
                problem.addTo(bodies, change);
            }
            return change != null;
        }
    }

    private double[] velocities(Island island) {
        var velocities = new double[2 * island.bodies().length];
        Arrays.setAll(velocities, i -> (i % 2 == 0 ? bodies.vx : bodies.vy)[island.bodies()[i / 2]]);
        return velocities;
    }

    private void setVelocities(Island island, double[] velocities) {
        for (int node = 0; node < island.bodies().length; node++) {
            bodies.vx[island.bodies()[node]] = velocities[2 * node];
            bodies.vy[island.bodies()[node]] = velocities[2 * node + 1];
        }
    }
}
