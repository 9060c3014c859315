package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;
import java.util.ArrayList;
import java.util.List;

/**
 * Collision detection: keeps each body's list of candidate pairs, and gives them speculative contacts for the rest of
 * the tick. A pair that is apart and fast is first moved to its time of impact by conservative advancement, so that it
 * gets the normal with which it will really meet, and no contact if it only passes near.
 *
 * <p>Which fat boxes overlap depends on the run's history. So a pair gets a contact only if its swept bounds meet,
 * which depends on the present alone.
 */
final class ContactFinder {
    private final RigidWorld world;
    private final double tick;
    private final FixtureTree tree;
    private final Reservation memory;
    private final SeamFilter seams;
    private final Manifold manifold = new Manifold();
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();
    private final List<Fixture> moved = new ArrayList<>();

    /** How far ahead {@link #manifold} was taken. */
    private double ahead;

    ContactFinder(RigidWorld world, FixtureTree tree, double tick) {
        this.world = world;
        this.tree = tree;
        this.tick = tick;
        memory = world.budget.hold(0);
        seams = new SeamFilter(world);
    }

    /** Finds the contacts of these bodies at the start of a tick, and lists them. */
    void findAll(List<RigidBody> bodies, List<Contact> found) {
        for (RigidBody body : bodies) {
            for (Fixture fixture : body.fixtures) {
                fixture.place();
            }
            sweep(body, 0, 0);
        }
        addPairs();
        for (RigidBody body : bodies) {
            world.budget.spend(4L * body.pairs.size());
            boolean wakes = body.isDynamic() || !body.isStill();
            boolean anyDormant = body.nearDormant;
            body.nearDormant = false;
            for (int i = 0; i < (anyDormant ? body.pairs.size() : body.ownPairs); i++) {
                Contact pair = body.pairs.get(i);
                boolean withDormant = anyDormant && pair.other(body).dormant;
                body.nearDormant |= withDormant;
                if (withDormant ? wakes : i < body.ownPairs) {
                    find(pair, 0, 0);
                    if (pair.points > 0) {
                        found.add(pair);
                    } else if (!pair.fixtureA.fatMeets(pair.fixtureB)) {
                        remove(pair);
                        i--;
                    }
                }
            }
        }
    }

    /** Finds a body's contacts again for its present path, so long into the substep and into the tick. */
    void findAgain(RigidBody body, double elapsed, double now) {
        sweep(body, elapsed, now);
        addPairs();
        world.budget.spend(4L * body.pairs.size());
        for (Contact pair : body.pairs) {
            find(pair, elapsed, now);
            if (pair.isLoaded()) {
                pair.matchPoints();
            }
        }
    }

    private void sweep(RigidBody body, double elapsed, double now) {
        body.plan(elapsed, now);
        for (Fixture fixture : body.fixtures) {
            world.budget.spend(4L * fixture.piece.hull().size());
            if (fixture.sweep(fixture.after(elapsed, movedA), tick - now, tick)) {
                moved.add(fixture);
            }
        }
    }

    /** Adds the pairs of the fixtures that have new fat boxes. */
    private void addPairs() {
        if (moved.isEmpty()) {
            return;
        }
        tree.update(moved);
        for (Fixture fixture : moved) {
            tree.search(fixture, fixture.fat(), other -> pair(fixture, other));
            if (fixture.body.isDynamic()) {
                world.forEachStatic(fixture, fixture.fat(), other -> pair(fixture, other));
            }
        }
        moved.clear();
    }

    /** The pair of two fixtures that meet, which is added if it is new. */
    Contact pair(Fixture one, Fixture other) {
        Fixture first = one.piece.id() < other.piece.id() ? one : other;
        Fixture second = first == one ? other : one;
        int place = search(second.body.pairs, Contact.key(first, second));
        if (place >= 0) {
            return second.body.pairs.get(place);
        }
        memory.add(Contact.BYTES);
        world.budget.spend(64 + (first.body.pairs.size() + second.body.pairs.size()) / 16);
        var pair = new Contact(first, second, world.request);
        pair.b.pairs.add(~place, pair);
        pair.b.ownPairs++;
        pair.a.nearDormant |= pair.b.dormant;
        pair.b.nearDormant |= pair.a.dormant;
        pair.a.nearImmovable |= !pair.b.isDynamic();
        pair.b.nearImmovable |= !pair.a.isDynamic();
        if (pair.a != world.ground) {
            pair.a.pairs.add(~search(pair.a.pairs, pair.key), pair);
        }
        return pair;
    }

    /** Takes away the pairs of a body that has been removed. */
    void removeAll(RigidBody body) {
        while (!body.pairs.isEmpty()) {
            remove(body.pairs.get(body.pairs.size() - 1));
        }
    }

    private void remove(Contact pair) {
        memory.add(-Contact.BYTES);
        pair.b.ownPairs--;
        pair.b.pairs.remove(search(pair.b.pairs, pair.key));
        if (pair.a != world.ground) {
            pair.a.pairs.remove(search(pair.a.pairs, pair.key));
        }
    }

    /** A binary search by key, which answers as {@code Collections.binarySearch} does. */
    private static int search(List<Contact> pairs, long key) {
        int low = 0;
        for (int high = pairs.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (pairs.get(middle).key < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < pairs.size() && pairs.get(low).key == key ? low : ~low;
    }

    private void find(Contact pair, double elapsed, double now) {
        double end = Math.min(tick, Math.min(pair.a.timeToSink, pair.b.timeToSink));
        if (pair.fixtureA.sweepMeets(pair.fixtureB)
                && advance(pair, elapsed, Math.max(0, end - now))
                && (!(pair.fixtureA.oneWay || pair.fixtureB.oneWay) || blocksOneWay(pair))) {
            pair.set(manifold, elapsed + ahead);
        } else if (pair.points > 0 || pair.bearsForce()) {
            pair.clear();
        }
    }

    /** Leaves the manifold that the pair needs for so long a time to come, and returns whether it needs one. */
    private boolean advance(Contact pair, double elapsed, double duration) {
        RigidBody a = pair.a;
        RigidBody b = pair.b;
        double margin = Tolerances.MARGIN * pair.size;
        double vx = b.vx - a.vx;
        double vy = b.vy - a.vy;
        double turning =
                Math.abs(a.spin) * pair.fixtureA.piece.reach() + Math.abs(b.spin) * pair.fixtureB.piece.reach();
        double speed = Vec.length(vx, vy) + turning;
        collide(pair, elapsed, 0);
        if (speed * duration <= margin / 2) {
            return manifold.count > 0 && manifold.distance <= margin;
        }
        for (int advances = 0; advances < Tolerances.MAX_ADVANCES; advances++) {
            boolean touching = manifold.distance <= Tolerances.TOUCHING * pair.size;
            if (touching && manifold.count > 0) {
                return true;
            }
            double closing = turning - (vx * manifold.normalX + vy * manifold.normalY);
            if (ahead == duration || (!touching && manifold.distance - closing * (duration - ahead) > margin)) {
                break;
            }
            double safe = touching
                    ? Tolerances.STRIDE * pair.size / speed
                    : closing > 0 ? manifold.distance / closing : duration;
            collide(pair, elapsed, Math.min(duration, ahead + safe));
        }
        // The plane of a pair that has passed each other by the end would cut across their path.
        double parting = vx * manifold.normalX + vy * manifold.normalY;
        return manifold.count > 0
                && manifold.distance <= margin
                && (ahead < duration || manifold.distance >= parting * ahead);
    }

    private void collide(Contact pair, double elapsed, double time) {
        ahead = time;
        Hull hullA = pair.fixtureA.after(elapsed + time, movedA);
        Hull hullB = pair.fixtureB.after(elapsed + time, movedB);
        world.budget.spend(8L * (hullA.size() + hullB.size()));
        manifold.collide(hullA, hullB, pair.size);
        if (manifold.distance <= Tolerances.MARGIN * pair.size) {
            seams.correct(pair.fixtureA, hullA, pair.fixtureB, hullB, pair.size, manifold);
            if (pair.fixtureB.siblings != null && !hullA.isHalfPlane()) {
                manifold.flip();
                seams.correct(pair.fixtureB, hullB, pair.fixtureA, hullA, pair.size, manifold);
                manifold.flip();
            }
        }
    }

    /** Whether a manifold with a one-way fixture holds. What cannot move blocks a one-way body as it does any other. */
    private boolean blocksOneWay(Contact pair) {
        boolean onA = pair.fixtureA.oneWay && pair.b.isDynamic();
        boolean onB = pair.fixtureB.oneWay && pair.a.isDynamic();
        return !(onA || onB) || (onA && comesDown(pair, 1)) || (onB && comesDown(pair, -1));
    }

    /** Whether b lands or lies on top of a; with a negative sign, a on b. */
    private boolean comesDown(Contact pair, double sign) {
        double level = sign * world.up.dot(new Vec(manifold.normalX, manifold.normalY));
        if (pair.bearsForce() || (pair.active && pair.isLoaded())) {
            return level > 0;
        }
        var velocity = new Vec(pair.b.vx - pair.a.vx, pair.b.vy - pair.a.vy);
        boolean falls = -sign * world.up.dot(velocity) > Tolerances.ONE_WAY_LEVEL * velocity.length();
        return level > (falls ? Tolerances.OFF_FACE : Tolerances.ONE_WAY_LEVEL)
                && manifold.distance > -Tolerances.ONE_WAY_DEPTH * pair.size;
    }
}
