package dev.hitbox.simulation.rigid;

import java.util.List;

/**
 * Software prefetching, for which Java has no instruction. A tick of some thousand bodies outgrows the processor's cache,
 * and a loop full of branches then waits for memory once for each object. Reading a word of each cache line that a block
 * of the work will need, in a loop without branches, lets those waits overlap. It changes no result.
 */
final class Prefetcher {
    /** Items at a time: enough to keep the memory busy, and few enough to stay in the cache until they are used. */
    static final int BLOCK = 64;

    /** What was read, kept so that the compiler cannot drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private double sum;

    /** Reads what finding their contacts needs of a block of bodies. Each loop follows what the last one fetched. */
    void bodies(List<RigidBody> block) {
        for (RigidBody body : block) {
            sum += body.vx + body.size + body.x + body.timeToSink + body.pairs.size() + body.fixtures.length;
        }
        for (RigidBody body : block) {
            sum += body.fixtures[0].wordOfEachLine() + (body.pairs.isEmpty() ? 0 : body.pairs.get(0).size);
        }
        for (RigidBody body : block) {
            for (int i = 0; i < body.ownPairs; i++) {
                pair(body.pairs.get(i));
            }
        }
    }

    void pairAndBodies(FixturePair pair) {
        pair(pair);
        sum += pair.a.vx + pair.a.x + pair.b.vx + pair.b.x;
    }

    private void pair(FixturePair pair) {
        sum += pair.size + pair.friction + pair.manifold.normalX + pair.manifold.count;
    }
}
