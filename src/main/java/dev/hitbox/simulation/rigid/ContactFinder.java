package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;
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
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();
    private final Prefetcher prefetcher = new Prefetcher();

    ContactFinder(RigidWorld world, FixtureTree tree, double tick) {
        this.world = world;
        this.tree = tree;
        this.tick = tick;
        memory = world.budget.hold(0);
        seams = new SeamFilter(world);
    }

    /**
     * Finds the contacts of these bodies at the start of a tick, and lists the pairs that touch. A pair is found at its
     * b, the later body, so one pass in the request's order has moved both fixtures by then.
     */
    void findAll(List<RigidBody> bodies, List<FixturePair> found) {
        tree.rebuildIfWorn();
        for (int from = 0; from < bodies.size(); from += Prefetcher.BLOCK) {
            List<RigidBody> block = bodies.subList(from, Math.min(bodies.size(), from + Prefetcher.BLOCK));
            prefetcher.bodies(block);
            for (RigidBody body : block) {
                for (Fixture fixture : body.fixtures) {
                    fixture.place();
                }
                sweep(body, 0, 0);
                findOwn(body, found);
            }
        }
    }

    /** A dormant body takes no turn, so its pairs with this one are found here too, if this one can wake it. */
    private void findOwn(RigidBody body, List<FixturePair> found) {
        world.budget.spend(4L * body.pairs.size());
        boolean wakes = body.isDynamic() || !body.isStill();
        boolean anyDormant = body.nearDormant;
        body.nearDormant = false;
        for (int i = 0; i < (anyDormant ? body.pairs.size() : body.ownPairs); i++) {
            FixturePair pair = body.pairs.get(i);
            boolean withDormant = anyDormant && pair.other(body).dormant;
            body.nearDormant |= withDormant;
            if (withDormant ? wakes : i < body.ownPairs) {
                find(pair, 0, 0);
                if (pair.touching) {
                    found.add(pair);
                } else if (!pair.fixtureA.fatMeets(pair.fixtureB)) {
                    remove(pair);
                    i--;
                }
            }
        }
    }

    /** Finds a body's contacts again for its present path, so long into the substep and into the tick. */
    void findAgain(RigidBody body, double elapsed, double now) {
        sweep(body, elapsed, now);
        world.budget.spend(4L * body.pairs.size());
        for (FixturePair pair : body.pairs) {
            find(pair, elapsed, now);
            if (pair.slot >= 0) {
                world.contacts.get(pair.slot).update();
            }
        }
    }

    private void sweep(RigidBody body, double elapsed, double now) {
        body.plan(elapsed, now);
        for (Fixture fixture : body.fixtures) {
            world.budget.spend(fixture.disc ? 4 : 4L * fixture.local.size());
            if (!fixture.sweep(elapsed, tick - now, tick, movedA)) {
                fatten(fixture);
            }
        }
    }

    /** Gives a fixture a new fat box, and pairs with what that reaches. What the old one reached has a pair already. */
    private void fatten(Fixture fixture) {
        Bounds old = fixture.fat();
        fixture.fatten(tick);
        tree.refit(fixture);
        tree.search(fixture, fixture.fat(), old, other -> pair(fixture, other));
        if (fixture.body.isDynamic()) {
            world.forEachStatic(fixture, fixture.fat(), other -> pair(fixture, other));
        }
    }

    /** The pair of two fixtures that meet, which is added if it is new. */
    FixturePair pair(Fixture one, Fixture other) {
        Fixture first = one.id < other.id ? one : other;
        Fixture second = first == one ? other : one;
        int place = search(second.body.pairs, FixturePair.key(first, second));
        if (place >= 0) {
            return second.body.pairs.get(place);
        }
        memory.add(FixturePair.BYTES);
        world.budget.spend(64 + (first.body.pairs.size() + second.body.pairs.size()) / 16);
        var pair = new FixturePair(first, second, world.request);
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

    private void remove(FixturePair pair) {
        memory.add(-FixturePair.BYTES);
        pair.b.ownPairs--;
        pair.b.pairs.remove(search(pair.b.pairs, pair.key));
        if (pair.a != world.ground) {
            pair.a.pairs.remove(search(pair.a.pairs, pair.key));
        }
    }

    /** A binary search by key, which answers as {@code Collections.binarySearch} does. */
    private static int search(List<FixturePair> pairs, long key) {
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

    private void find(FixturePair pair, double elapsed, double now) {
        Fixture a = pair.fixtureA;
        Fixture b = pair.fixtureB;
        double duration = Math.max(0, Math.min(tick, Math.min(pair.a.timeToSink, pair.b.timeToSink)) - now);
        if (a.sweepMeets(b)
                && (a.disc && b.disc ? advanceDiscs(pair, elapsed, duration) : advance(pair, elapsed, duration))
                && (!(a.oneWay || b.oneWay) || blocksOneWay(pair))) {
            pair.touching = true;
        } else if (pair.touching || pair.bearsForce()) {
            pair.separate();
        }
    }

    /** As {@link #advance}, in closed form: two circles are taken where they meet, or else where they come nearest. */
    private static boolean advanceDiscs(FixturePair pair, double elapsed, double duration) {
        RigidBody a = pair.a;
        RigidBody b = pair.b;
        double margin = Tolerances.MARGIN * pair.size;
        double radii = pair.fixtureA.radius + pair.fixtureB.radius;
        double vx = b.vx - a.vx;
        double vy = b.vy - a.vy;
        double x = b.x - a.x + (b.dx - a.dx + vx * elapsed);
        double y = b.y - a.y + (b.dy - a.dy + vy * elapsed);
        double speedSquared = vx * vx + vy * vy;
        double approach = -(x * vx + y * vy);
        double apart = x * x + y * y - radii * radii;
        double ahead = 0;
        if (4 * speedSquared * duration * duration > margin * margin && approach > 0 && apart > 0) {
            double aside = x * vy - y * vx;
            double discriminant = speedSquared * radii * radii - aside * aside;
            double nearest = discriminant > 0 ? apart / (approach + Math.sqrt(discriminant)) : approach / speedSquared;
            ahead = Math.min(duration, nearest);
        } else if (apart > (2 * radii + margin) * margin) {
            return false;
        }
        double time = pair.manifoldTime = elapsed + ahead;
        pair.manifold.betweenDiscs(
                a.x + (a.dx + a.vx * time),
                a.y + (a.dy + a.vy * time),
                pair.fixtureA.radius,
                b.x + (b.dx + b.vx * time),
                b.y + (b.dy + b.vy * time),
                pair.fixtureB.radius);
        return pair.manifold.distance <= margin;
    }

    /** Leaves the manifold that the pair needs for so long a time to come, and returns whether it needs one. */
    private boolean advance(FixturePair pair, double elapsed, double duration) {
        RigidBody a = pair.a;
        RigidBody b = pair.b;
        double margin = Tolerances.MARGIN * pair.size;
        double vx = b.vx - a.vx;
        double vy = b.vy - a.vy;
        double turning = Math.abs(a.spin) * pair.fixtureA.reach + Math.abs(b.spin) * pair.fixtureB.reach;
        double speed = Vec.length(vx, vy) + turning;
        Manifold manifold = pair.manifold;
        double ahead = 0;
        collide(pair, elapsed);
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
            ahead = Math.min(duration, ahead + safe);
            collide(pair, elapsed + ahead);
        }
        // The plane of a pair that has passed each other by the end would cut across their path.
        double parting = vx * manifold.normalX + vy * manifold.normalY;
        return manifold.count > 0
                && manifold.distance <= margin
                && (ahead < duration || manifold.distance >= parting * ahead);
    }

    /** Takes the manifold that a pair has so long into the substep. */
    private void collide(FixturePair pair, double time) {
        Manifold manifold = pair.manifold;
        pair.manifoldTime = time;
        Hull hullA = pair.fixtureA.after(time, movedA);
        Hull hullB = pair.fixtureB.after(time, movedB);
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
    private boolean blocksOneWay(FixturePair pair) {
        boolean onA = pair.fixtureA.oneWay && pair.b.isDynamic();
        boolean onB = pair.fixtureB.oneWay && pair.a.isDynamic();
        return !(onA || onB) || (onA && comesDown(pair, 1)) || (onB && comesDown(pair, -1));
    }

    /** Whether b lands or lies on top of a; with a negative sign, a on b. */
    private boolean comesDown(FixturePair pair, double sign) {
        Manifold manifold = pair.manifold;
        double level = sign * world.up.dot(new Vec(manifold.normalX, manifold.normalY));
        if (pair.bearsForce() || world.contacts.isLoaded(pair)) {
            return level > 0;
        }
        var velocity = new Vec(pair.b.vx - pair.a.vx, pair.b.vy - pair.a.vy);
        boolean falls = -sign * world.up.dot(velocity) > Tolerances.ONE_WAY_LEVEL * velocity.length();
        return level > (falls ? Tolerances.OFF_FACE : Tolerances.ONE_WAY_LEVEL)
                && manifold.distance > -Tolerances.ONE_WAY_DEPTH * pair.size;
    }
}
