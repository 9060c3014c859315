package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.collision.CandidatePairs;
import dev.hitbox.simulation.rigid.collision.ContactFinder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A tick's contacts, in the order of their pieces' ids, and the forces that they hand on to the next tick. */
public final class Contacts {
    /** A contact, with its share of the impact solver's lists. */
    private static final int BYTES_EACH = 256;

    /** Contacts are overdamped springs; those with what cannot move have only one body to stop, and may be stiffer. */
    private static final double SUBSTEPS_PER_PERIOD = 8;

    private static final double DAMPING_RATIO = 10;

    private final RigidWorld world;
    private final CandidatePairs candidates;
    private final ContactFinder finder;
    private ForceCache forces;
    private ForceCache spare;
    private ContactConstraint[] pool = new ContactConstraint[0];
    private int size;
    private double substep;

    Contacts(RigidWorld world) {
        this.world = world;
        candidates = new CandidatePairs(world);
        finder = new ContactFinder(world);
        forces = new ForceCache(world.budget);
        spare = new ForceCache(world.budget);
    }

    /** The compression of a contact that stops a unit acceleration of one of its bodies. */
    public static double sag(double substep) {
        double time = SUBSTEPS_PER_PERIOD * substep / (2 * Math.PI);
        return time * time;
    }

    public int size() {
        return size;
    }

    public ContactConstraint get(int i) {
        return pool[i];
    }

    /** Finds the contacts for the time to come. */
    public void find(double duration) {
        PairList pairs = candidates.update(duration);
        world.budget.spend(2L * pairs.size());
        size = 0;
        for (int i = 0; i < pairs.size(); i++) {
            long key = pairs.get(i);
            Fixture a = world.fixture(Pair.second(key));
            Fixture b = world.fixture(Pair.first(key));
            if (!a.body.removed && !b.body.removed && a.sweepMeets(b) && finder.find(a, b, untilSunk(a, b, duration))) {
                take(a, b).set(a, b, finder.manifold(), finder.time());
            }
        }
    }

    private static double untilSunk(Fixture a, Fixture b, double duration) {
        return Math.min(duration, Math.min(a.body.timeToSink, b.body.timeToSink));
    }

    /** Gives the contacts the last tick's forces, as impulses of a substep of this length. */
    void prepare(double substep) {
        this.substep = substep;
        forces.rewind();
        for (int i = 0; i < size; i++) {
            if (forces.seek(pool[i].key())) {
                forces.resume(pool[i], substep);
            }
        }
    }

    private ContactConstraint take(Fixture a, Fixture b) {
        if (size == pool.length) {
            world.budget.reserve(BYTES_EACH * (size / 4 + 8L));
            pool = Arrays.copyOf(pool, size + size / 4 + 8);
        }
        if (pool[size] == null) {
            pool[size] = new ContactConstraint(a, b);
        }
        return pool[size++];
    }

    void warmStart() {
        for (int i = 0; i < size; i++) {
            pool[i].warmStart();
        }
    }

    /** One iteration over all contacts. Without {@code pushOut} it takes back the velocity that pushing out gave. */
    void solve(boolean pushOut) {
        world.budget.spend(8L * size);
        Softness dynamic = pushOut ? Softness.of(SUBSTEPS_PER_PERIOD, DAMPING_RATIO, substep) : Softness.RIGID;
        Softness immovable = pushOut ? Softness.of(SUBSTEPS_PER_PERIOD / 2, DAMPING_RATIO, substep) : Softness.RIGID;
        double perSubstep = 1 / substep;
        for (int i = 0; i < size; i++) {
            ContactConstraint contact = pool[i];
            contact.solve(
                    contact.a().isDynamic() && contact.b().isDynamic() ? dynamic : immovable, perSubstep, !pushOut);
        }
    }

    /**
     * Keeps the forces for the next tick. Bodies that are in balance keep those that they began with, so that their
     * next tick is the same as this one.
     *
     * @return whether a force may have changed
     */
    boolean store(Predicate<RigidBody> balanced) {
        int kept = 0;
        spare.clear();
        forces.rewind();
        for (int i = 0; i < size; i++) {
            ContactConstraint contact = pool[i];
            if (balanced.test(contact.a()) && balanced.test(contact.b()) && forces.seek(contact.key())) {
                forces.copyFoundTo(spare);
                kept++;
            } else if (contact.isLoaded()) {
                spare.add(
                        contact.key(),
                        contact.impulse0 / substep,
                        contact.impulse1 / substep,
                        contact.frictionImpulse / substep);
            }
        }
        ForceCache old = forces;
        forces = spare;
        spare = old;
        return kept != old.size() || kept != forces.size();
    }

    public List<WarmStart.ContactForces> forces() {
        return IntStream.range(0, forces.size()).mapToObj(forces::get).toList();
    }

    /** Adds a force that an answer carried; they must come in their order. */
    public void restore(WarmStart.ContactForces entry) {
        forces.add(Pair.of(entry.piece(), entry.other()), entry.first(), entry.second(), entry.friction());
    }
}
