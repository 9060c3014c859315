package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tick's contacts, and the passes of sequential impulses over them. The same objects serve every tick and are only
 * ever found by their slots, so they lie in memory in the order in which they are solved.
 */
final class ContactSolver {
    private final Budget budget;
    private final Wavefronts wavefronts;
    private final List<Contact> pool = new ArrayList<>();
    private final List<FixturePair> loaded = new ArrayList<>();
    private final List<FixturePair> idle = new ArrayList<>();
    private final Prefetcher prefetcher = new Prefetcher();
    private int size;

    ContactSolver(Wavefronts wavefronts, Budget budget) {
        this.wavefronts = wavefronts;
        this.budget = budget;
    }

    int size() {
        return size;
    }

    Contact get(int slot) {
        return pool.get(slot);
    }

    /** Null unless the pair touches, and this tick solves it. */
    @Nullable
    Contact of(FixturePair pair) {
        return pair.touching && pair.slot >= 0 ? pool.get(pair.slot) : null;
    }

    boolean isLoaded(FixturePair pair) {
        return pair.slot >= 0 && pool.get(pair.slot).isLoaded();
    }

    /** Adds the pairs' contacts. Those without a load go last, since most stay so, and that makes branches predictable. */
    void addAll(List<FixturePair> pairs, double substep) {
        for (FixturePair pair : pairs) {
            (pair.bearsForce() ? loaded : idle).add(pair);
        }
        drain(loaded, substep);
        drain(idle, substep);
    }

    private void drain(List<FixturePair> pairs, double substep) {
        int[] order = wavefronts.order(pairs);
        for (int from = 0; from < order.length; from += Prefetcher.BLOCK) {
            int to = Math.min(order.length, from + Prefetcher.BLOCK);
            for (int i = from; i < to; i++) {
                prefetcher.pairAndBodies(pairs.get(order[i]));
            }
            for (int i = from; i < to; i++) {
                add(pairs.get(order[i]), substep);
            }
        }
        pairs.clear();
    }

    void add(FixturePair pair, double substep) {
        if (size == pool.size()) {
            // Growing in bulk keeps other objects from being allocated between the contacts.
            int more = 4 + size / 4;
            budget.reserve((long) Contact.BYTES * more);
            while (more-- > 0) {
                pool.add(new Contact(pair));
            }
        }
        pair.slot = size++;
        pool.get(pair.slot).prepare(pair, substep);
    }

    void scaleImpulses(double factor) {
        for (int i = 0; i < size; i++) {
            pool.get(i).scaleImpulses(factor);
        }
    }

    void warmStart() {
        for (int i = 0; i < size; i++) {
            pool.get(i).warmStart();
        }
    }

    /** Takes one iteration of those that no mechanism has taken, each as soft as is given for its kind of bodies. */
    void solve(Softness dynamic, Softness immovable, double substep, boolean relaxing) {
        budget.spend(8L * size);
        double perSubstep = 1 / substep;
        for (int i = 0; i < size; i++) {
            Contact contact = pool.get(i);
            if (!contact.direct) {
                contact.solve(
                        contact.a.isDynamic() && contact.b.isDynamic() ? dynamic : immovable, perSubstep, relaxing);
            }
        }
    }

    /** Ends the tick, and may keep its forces for the next. */
    void finish(boolean keepForces, double substep) {
        double perSubstep = 1 / substep;
        for (int i = 0; i < size; i++) {
            Contact contact = pool.get(i);
            contact.pair.slot = FixturePair.INACTIVE;
            if (keepForces) {
                contact.store(perSubstep);
            }
        }
        size = 0;
    }
}
