package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.rigid.shape.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a tick's events, which are found apart, breaks what its blows break, and logs all in the order of time. */
final class TickEvents {
    private static final int BYTES_PER_ENTRY = 256;

    private final RigidWorld world;
    private final Reservation memory;
    private final EventLog log;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Blow> blows = new ArrayList<>();

    /** Where the blows of the present impact begin. */
    private int firstOfImpact;

    private record Entry(double time, Event.Kind kind, int a, int b, Vec point, Vec normal, double impulse) {}

    /** What a contact's b received in an impact, along a normal that points at b. */
    private record Blow(Contact contact, double time, Vec point, Vec normal, Vec impulse) {
        boolean isOfPair(Contact other) {
            return contact.b == other.b && contact.fixtureA.piece.owner().equals(other.fixtureA.piece.owner());
        }

        /** Two contacts of the same pair at one instant, as one collision. */
        Blow plus(Blow more) {
            double fraction = more.impulse.length() / (impulse.length() + more.impulse.length());
            return new Blow(
                    contact,
                    time,
                    point.plus(more.point.minus(point), fraction),
                    normal.plus(more.normal.minus(normal), fraction).unit(),
                    impulse.plus(more.impulse));
        }
    }

    /** A body, and the wall, obstacle or body that strikes it. */
    private record Partners(int body, Event.Kind kind, int other) {}

    TickEvents(RigidWorld world, EventLog log) {
        this.world = world;
        this.log = log;
        memory = world.budget.hold(0);
    }

    void add(double time, Event.Kind kind, int a, int b, Vec point, Vec normal, double impulse) {
        memory.add(BYTES_PER_ENTRY);
        entries.add(new Entry(time, kind, a, b, point, normal, impulse));
    }

    /** Begins an impact, in which each pair counts once. */
    void beginBlow() {
        firstOfImpact = blows.size();
    }

    /** Counts a contact's collision if nothing more need be known of it, and returns whether it did. */
    boolean countIfEnough(Contact contact) {
        boolean enough = !world.request.events()
                && !canBreak(contact.a)
                && !canBreak(contact.b)
                && contact.fixtureB.siblings == null
                && contact.fixtureA.siblings == null;
        if (enough) {
            log.countCollision();
        }
        return enough;
    }

    private static boolean canBreak(RigidBody body) {
        return body.traits.breakImpulse() != null;
    }

    void addBlow(Contact contact, double time, Vec point, Vec impulse) {
        var blow = new Blow(contact, time, point, new Vec(contact.nx, contact.ny), impulse);
        for (int i = firstOfImpact; i < blows.size(); i++) {
            if (blows.get(i).isOfPair(contact)) {
                blows.set(i, blows.get(i).plus(blow));
                return;
            }
        }
        memory.add(BYTES_PER_ENTRY);
        blows.add(blow);
    }

    /** Turns the blows into events, and removes each body that one partner's add up to too much for. */
    void judgeBlows() {
        Map<Partners, Double> received = new HashMap<>();
        for (Blow blow : blows) {
            RigidBody b = blow.contact.b;
            Piece.Owner other = blow.contact.fixtureA.piece.owner();
            double impulse = blow.impulse.length();
            if (log.countCollision()) {
                if (other.kind() == Event.Kind.BODY) {
                    add(blow.time, other.kind(), other.index(), b.index, blow.point, blow.normal, impulse);
                } else {
                    add(blow.time, other.kind(), b.index, other.index(), blow.point, blow.normal.negated(), impulse);
                }
            }
            if (canBreak(b) || canBreak(blow.contact.a)) {
                double total = received.merge(new Partners(b.index, other.kind(), other.index()), impulse, Double::sum);
                breakIfOver(blow.contact.a, total, blow, blow.normal);
                breakIfOver(b, total, blow, blow.normal.negated());
            }
        }
        blows.clear();
    }

    private void breakIfOver(RigidBody body, double impulse, Blow blow, Vec normal) {
        Double limit = body.traits.breakImpulse();
        if (limit != null && impulse > limit && !body.removed) {
            body.removed = true;
            body.stop();
            add(blow.time, Event.Kind.BREAK, body.index, body.index, blow.point, normal, impulse);
        }
    }

    /** Logs the events of the tick that began so long after the start of the step. */
    void flush(double tickStart) {
        entries.sort(Comparator.comparingDouble(Entry::time));
        for (Entry entry : entries) {
            log.setElapsed(tickStart + entry.time);
            log.add(entry.kind, entry.a, entry.b, entry.point, entry.normal, entry.impulse);
        }
        memory.resize(0);
        entries.clear();
    }
}
