package dev.hitbox.simulation.rigid;

import java.util.List;

/**
 * Software prefetching, for which Java has no instruction. A tick of some thousand bodies outgrows the cache, and a
 * loop full of branches then waits for memory once for each object. Reading a word of each cache line that a block of
 * the work will need, in loops that do not branch on what they read, lets those waits overlap. It changes no result.
 */
final class Prefetcher {
    /** Items at a time: enough to keep the memory busy, and few enough to stay in the cache until they are used. */
    private static final int BLOCK = 64;

    /** What was read, kept so that the compiler cannot drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private double sum;

    /** At the first body of each block, reads what finding its contacts needs. Each loop follows what the last fetched. */
    void fetch(List<RigidBody> bodies, int next) {
        if (next % BLOCK != 0) {
            return;
        }
        List<RigidBody> block = bodies.subList(next, Math.min(bodies.size(), next + BLOCK));
        double words = 0;
        for (RigidBody body : block) {
            words += body.vx + body.size + body.radius + body.timeToSink + body.contacts.size() + body.fixtures.length;
        }
        for (RigidBody body : block) {
            Fixture fixture = body.fixtures[0];
            words += fixture.radius + fixture.neighbours.size();
            words += fixture.disc ? 0 : fixture.local.x(0) + fixture.hull.x(0);
        }
        for (RigidBody body : block) {
            Fixture fixture = body.fixtures[0];
            for (int i = 0; i < fixture.lowerNeighbours; i++) {
                words += fixture.neighbours.get(i).id;
            }
            for (int i = 0; i < body.ownContacts; i++) {
                Contact contact = body.contacts.get(i);
                words += contact.nx + contact.impulse0 + contact.key + contact.strikes;
            }
        }
        sum = words;
    }
}
