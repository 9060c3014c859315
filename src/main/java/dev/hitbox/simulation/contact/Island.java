package dev.hitbox.simulation.contact;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.DisjointSets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A connected component of the contact graph, whose velocities change as little as its contacts demand (Gauss's
 * principle of least constraint). That is a quadratic program: find the change v that minimises vᵀMv subject to Jv ≤
 * bound, where M holds the masses and J the contacts' normals.
 *
 * <p>A few sweeps of projected Gauss-Seidel solve the easy islands to rounding. A pile would need thousands, and a warm
 * start would be state that an answer does not carry, so it goes to {@link InteriorPointMethod}.
 *
 * <p>Its bodies are numbered from 0 as nodes, and a vector has x and y for each in turn.
 */
public final class Island {
    private static final int TRIAL_SWEEPS = 4;

    /** For an island that is too large to factor. */
    private static final int FALLBACK_SWEEPS = 100;

    /** A factor of this many blocks serves a pile of about 10,000 bodies. */
    private static final int MAX_BLOCKS = 400_000;

    /** Only bodies that overlap in a tangle need more. */
    private static final int MAX_BLOCKS_PER_BODY = 48;

    /** A lighter body counts as this heavy, since rounding would lose its mass in the matrix. */
    private static final double MIN_MASS = 1e-9;

    /** By node, in units of the heaviest. */
    final double[] mass;

    /** By contact: its nodes, of which b may be {@link Contact#STATIC}. */
    final int[] a;

    final int[] b;
    final double[] bound;

    /** The impulse that would change a contact's closing speed by 1 if it were the only one. */
    final double[] effectiveMass;

    private final List<Contact> contacts;
    private final int[] bodies;

    /** Groups contacts, keeping their order. Two bodies have at most one contact. */
    public static List<Island> of(List<Contact> contacts, double[] masses) {
        DisjointSets sets = Contact.components(contacts, masses.length);
        var nodeOf = new int[masses.length];
        var sizeOf = new int[masses.length];
        Arrays.setAll(nodeOf, body -> sizeOf[sets.find(body)]++);
        return contacts.stream().collect(Collectors.groupingBy(contact -> sets.find(contact.a()))).entrySet().stream()
                .map(island -> new Island(island.getValue(), sizeOf[island.getKey()], nodeOf, masses))
                .toList();
    }

    private Island(List<Contact> contacts, int size, int[] nodeOf, double[] masses) {
        this.contacts = contacts;
        bodies = new int[size];
        a = new int[contacts.size()];
        b = new int[a.length];
        bound = new double[a.length];
        double heaviest = 0;
        for (int k = 0; k < a.length; k++) {
            Contact contact = contacts.get(k);
            int other = contact.isStatic() ? contact.a() : contact.b();
            a[k] = nodeOf[contact.a()];
            b[k] = contact.isStatic() ? Contact.STATIC : nodeOf[other];
            bound[k] = contact.maxClosing() - contact.closing();
            bodies[a[k]] = contact.a();
            bodies[nodeOf[other]] = other;
            heaviest = Math.max(heaviest, Math.max(masses[contact.a()], masses[other]));
        }
        mass = new double[size];
        for (int node = 0; node < size; node++) {
            mass[node] = Math.max(MIN_MASS, masses[bodies[node]] / heaviest);
        }
        effectiveMass = new double[a.length];
        Arrays.setAll(effectiveMass, k -> mass[a[k]] * fractionOfA(k));
    }

    public List<Contact> contacts() {
        return contacts;
    }

    public int body(int node) {
        return bodies[node];
    }

    /** Each node's change of velocity. Sweeps end once they change no speed by more than the tolerance. */
    public List<Vec> solve(double tolerance, Budget budget) {
        var swept = new double[2 * mass.length];
        var removedSpeed = new double[a.length];
        double[] exact =
                gaussSeidel(swept, removedSpeed, TRIAL_SWEEPS, tolerance, budget) ? swept : interiorPoint(budget);
        if (exact == null) {
            gaussSeidel(swept, removedSpeed, FALLBACK_SWEEPS, tolerance, budget);
        }
        double[] v = exact == null ? swept : exact;
        return IntStream.range(0, mass.length)
                .mapToObj(node -> new Vec(v[2 * node], v[2 * node + 1]))
                .toList();
    }

    /** Returns whether it converged. */
    private boolean gaussSeidel(double[] v, double[] removedSpeed, int sweeps, double tolerance, Budget budget) {
        boolean converged = false;
        for (int sweep = 0; sweep < sweeps && !converged; sweep++) {
            budget.spend(8L * a.length);
            converged = true;
            for (int k = 0; k < a.length; k++) {
                double change = Math.max(closingSpeed(k, v) - bound[k], -removedSpeed[k]);
                double ofA = change * fractionOfA(k);
                push(k, v, ofA, change - ofA);
                removedSpeed[k] += change;
                converged &= Math.abs(change) <= tolerance;
            }
        }
        return converged;
    }

    /** Null if the island is too large or the method does not converge. */
    private double @Nullable [] interiorPoint(Budget budget) {
        int maxBlocks = (int) Math.min(MAX_BLOCKS, (long) MAX_BLOCKS_PER_BODY * mass.length);
        try (var held = budget.hold(BlockCholesky.BYTES_PER_BLOCK * maxBlocks)) {
            BlockCholesky matrix = BlockCholesky.of(mass.length, a, b, maxBlocks, budget);
            return matrix == null ? null : new InteriorPointMethod(this, matrix).solve(budget);
        }
    }

    /** The part of a change in a contact's closing speed that falls to a. */
    private double fractionOfA(int k) {
        return b[k] == Contact.STATIC ? 1 : mass[b[k]] / (mass[a[k]] + mass[b[k]]);
    }

    /** A row of J times a vector. */
    double closingSpeed(int k, double[] v) {
        Vec normal = contacts.get(k).normal();
        double ofA = v[2 * a[k]] * normal.x() + v[2 * a[k] + 1] * normal.y();
        return b[k] == Contact.STATIC ? ofA : ofA - (v[2 * b[k]] * normal.x() + v[2 * b[k] + 1] * normal.y());
    }

    /** Adds so much to a vector at each of a contact's nodes, in the direction that parts them. */
    void push(int k, double[] v, double ofA, double ofB) {
        Vec normal = contacts.get(k).normal();
        v[2 * a[k]] -= ofA * normal.x();
        v[2 * a[k] + 1] -= ofA * normal.y();
        if (b[k] != Contact.STATIC) {
            v[2 * b[k]] += ofB * normal.x();
            v[2 * b[k] + 1] += ofB * normal.y();
        }
    }
}
