package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collision detection: finds each fixture's neighbours, and gives those that touch a speculative contact for the rest
 * of the tick. A pair that is apart and fast is first moved to its time of impact by conservative advancement, so that
 * it gets the normal with which it will really meet, and no contact if it only passes near.
 *
 * <p>Which fat boxes overlap depends on the run's history. So a pair gets a contact only if its swept bounds meet,
 * which depends on the present alone.
 */
final class ContactFinder {
    /** Every so many ticks all contacts are made anew, which lays them out in memory in the order of their use. */
    private static final int TICKS_PER_COMPACTION = 8;

    private final RigidWorld world;
    private final double tick;
    private final FixtureTree tree;
    private final ContactGraph graph;
    private final SeamFilter seams;
    private final Manifold manifold = new Manifold();
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();
    private final Prefetcher prefetcher = new Prefetcher();
    private long ticks;

    /** How far ahead {@link #manifold} was taken. */
    private double ahead;

    ContactFinder(RigidWorld world, FixtureTree tree, ContactGraph graph, double tick) {
        this.world = world;
        this.tree = tree;
        this.tick = tick;
        this.graph = graph;
        seams = new SeamFilter(world);
    }

    /**
     * Finds the contacts of these bodies at the start of a tick, and lists them. A contact is found at its b, the later
     * body, so one pass in the request's order has placed both fixtures by then.
     */
    void findAll(List<RigidBody> bodies, List<Contact> found) {
        tree.rebuildIfWorn();
        boolean compacts = ++ticks % TICKS_PER_COMPACTION == 0;
        for (int i = 0; i < bodies.size(); i++) {
            prefetcher.fetch(bodies, i);
            RigidBody body = bodies.get(i);
            for (int k = 0; compacts && k < body.ownContacts; k++) {
                graph.relocate(body.contacts.get(k));
            }
            for (Fixture fixture : body.fixtures) {
                fixture.place();
            }
            sweep(body, 0, 0);
            boolean anyDormant = body.nearDormant;
            body.nearDormant = false;
            for (Fixture fixture : body.fixtures) {
                findOwn(fixture, anyDormant, found);
            }
        }
    }

    /** A dormant body takes no turn, so its contacts with this fixture are found here too, if that can wake it. */
    private void findOwn(Fixture fixture, boolean anyDormant, List<Contact> found) {
        RigidBody body = fixture.body;
        world.budget.spend(4L * fixture.neighbours.size());
        for (int i = 0; i < (anyDormant ? fixture.neighbours.size() : fixture.lowerNeighbours); i++) {
            Fixture other = fixture.neighbours.get(i);
            boolean withDormant = anyDormant && other.body.dormant;
            body.nearDormant |= withDormant;
            if (withDormant ? body.isDynamic() || !body.isStill() : i < fixture.lowerNeighbours) {
                Contact contact = find(fixture, other, 0, 0);
                if (contact != null) {
                    found.add(contact);
                } else if (!fixture.fatMeets(other)) {
                    graph.part(fixture, other);
                    i--;
                }
            }
        }
    }

    /** Finds a body's contacts again for its present path, so long into the substep and into the tick. */
    void findAgain(RigidBody body, double elapsed, double now) {
        sweep(body, elapsed, now);
        for (Fixture fixture : body.fixtures) {
            world.budget.spend(4L * fixture.neighbours.size());
            for (Fixture other : fixture.neighbours) {
                Contact contact = find(fixture, other, elapsed, now);
                if (contact != null && contact.isLoaded()) {
                    contact.matchPoints();
                }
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

    /** Gives a fixture a new fat box, and joins it to what that reaches. What the old one reached is joined already. */
    private void fatten(Fixture fixture) {
        Bounds old = fixture.fat();
        fixture.fatten(tick);
        tree.refit(fixture);
        tree.search(fixture, fixture.fat(), old, other -> graph.join(fixture, other));
        if (fixture.body.isDynamic()) {
            world.forEachStatic(fixture, fixture.fat(), other -> graph.join(fixture, other));
        }
    }

    /** Brings the contact of two neighbours up to date, and returns it; null if they need none. */
    private @Nullable Contact find(Fixture one, Fixture other, double elapsed, double now) {
        Fixture a = one.id < other.id ? one : other;
        Fixture b = a == one ? other : one;
        Contact contact = graph.contactOf(a, b);
        double duration = Math.max(0, Math.min(tick, Math.min(a.body.timeToSink, b.body.timeToSink)) - now);
        if (a.sweepMeets(b)
                && ((a.disc && b.disc) ? advanceDiscs(a, b, elapsed, duration) : advance(a, b, elapsed, duration))
                && (!(a.oneWay || b.oneWay) || blocksOneWay(a, b, contact))) {
            contact = contact == null ? graph.add(a, b) : contact;
            contact.set(manifold, elapsed + ahead);
            return contact;
        }
        if (contact != null && contact.active) {
            contact.clear();
        } else if (contact != null) {
            graph.remove(contact);
        }
        return null;
    }

    /** As {@link #advance}, in closed form: two circles are taken where they meet, or else where they come nearest. */
    private boolean advanceDiscs(Fixture first, Fixture second, double elapsed, double duration) {
        RigidBody a = first.body;
        RigidBody b = second.body;
        double size = Math.min(a.size, b.size);
        double margin = Tolerances.MARGIN * size;
        double radii = first.radius + second.radius;
        double vx = b.vx - a.vx;
        double vy = b.vy - a.vy;
        double x = b.x - a.x + (b.dx - a.dx + vx * elapsed);
        double y = b.y - a.y + (b.dy - a.dy + vy * elapsed);
        double speedSquared = vx * vx + vy * vy;
        double approach = -(x * vx + y * vy);
        double apart = x * x + y * y - radii * radii;
        ahead = 0;
        if (4 * speedSquared * duration * duration > margin * margin && approach > 0 && apart > 0) {
            double aside = x * vy - y * vx;
            double discriminant = speedSquared * radii * radii - aside * aside;
            double nearest = discriminant > 0 ? apart / (approach + Math.sqrt(discriminant)) : approach / speedSquared;
            ahead = Math.min(duration, nearest);
        } else if (apart > (2 * radii + margin) * margin) {
            return false;
        }
        double time = elapsed + ahead;
        manifold.betweenDiscs(
                a.x + (a.dx + a.vx * time),
                a.y + (a.dy + a.vy * time),
                first.radius,
                b.x + (b.dx + b.vx * time),
                b.y + (b.dy + b.vy * time),
                second.radius);
        return manifold.distance <= margin;
    }

    /** Leaves the manifold that the pair needs for so long a time to come, and returns whether it needs one. */
    private boolean advance(Fixture first, Fixture second, double elapsed, double duration) {
        RigidBody a = first.body;
        RigidBody b = second.body;
        double size = Math.min(a.size, b.size);
        double margin = Tolerances.MARGIN * size;
        double vx = b.vx - a.vx;
        double vy = b.vy - a.vy;
        double turning = Math.abs(a.spin) * first.reach + Math.abs(b.spin) * second.reach;
        double speed = Vec.length(vx, vy) + turning;
        ahead = 0;
        collide(first, second, size, elapsed);
        if (speed * duration <= margin / 2) {
            return manifold.count > 0 && manifold.distance <= margin;
        }
        for (int advances = 0; advances < Tolerances.MAX_ADVANCES; advances++) {
            boolean touching = manifold.distance <= Tolerances.TOUCHING * size;
            if (touching && manifold.count > 0) {
                return true;
            }
            double closing = turning - (vx * manifold.normalX + vy * manifold.normalY);
            if (ahead == duration || (!touching && manifold.distance - closing * (duration - ahead) > margin)) {
                break;
            }
            double safe =
                    touching ? Tolerances.STRIDE * size / speed : closing > 0 ? manifold.distance / closing : duration;
            ahead = Math.min(duration, ahead + safe);
            collide(first, second, size, elapsed + ahead);
        }
        // The plane of a pair that has passed each other by the end would cut across their path.
        double parting = vx * manifold.normalX + vy * manifold.normalY;
        return manifold.count > 0
                && manifold.distance <= margin
                && (ahead < duration || manifold.distance >= parting * ahead);
    }

    /** Takes the manifold that a pair has so long into the substep. */
    private void collide(Fixture first, Fixture second, double size, double time) {
        Hull hullA = first.after(time, movedA);
        Hull hullB = second.after(time, movedB);
        world.budget.spend(8L * (hullA.size() + hullB.size()));
        manifold.collide(hullA, hullB, size);
        if (manifold.distance <= Tolerances.MARGIN * size) {
            seams.correct(first, hullA, second, hullB, size, manifold);
            if (second.siblings != null && !hullA.isHalfPlane()) {
                manifold.flip();
                seams.correct(second, hullB, first, hullA, size, manifold);
                manifold.flip();
            }
        }
    }

    /** Whether a manifold with a one-way fixture holds. What cannot move blocks a one-way body as it does any other. */
    private boolean blocksOneWay(Fixture a, Fixture b, @Nullable Contact known) {
        boolean onA = a.oneWay && b.body.isDynamic();
        boolean onB = b.oneWay && a.body.isDynamic();
        boolean loaded = known != null && (known.bearsForce() || (known.active && known.isLoaded()));
        var normal = new Vec(manifold.normalX, manifold.normalY);
        return !(onA || onB)
                || (onA && comesDown(b.body, a.body, normal, loaded))
                || (onB && comesDown(a.body, b.body, normal.negated(), loaded));
    }

    /** Whether a body lands or lies on top of another, given the normal toward it. */
    private boolean comesDown(RigidBody upper, RigidBody lower, Vec normal, boolean loaded) {
        double level = world.up.dot(normal);
        if (loaded) {
            return level > 0;
        }
        var velocity = new Vec(upper.vx - lower.vx, upper.vy - lower.vy);
        boolean falls = -world.up.dot(velocity) > Tolerances.ONE_WAY_LEVEL * velocity.length();
        return level > (falls ? Tolerances.OFF_FACE : Tolerances.ONE_WAY_LEVEL)
                && manifold.distance > -Tolerances.ONE_WAY_DEPTH * Math.min(upper.size, lower.size);
    }
}
