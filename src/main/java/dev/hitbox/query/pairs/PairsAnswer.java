package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.narrowphase.Contact;
import java.util.List;

/**
 * The pairs that a {@link PairsQuery} found.
 *
 * @param pairs sorted; empty if only the count was asked for
 * @param contacts one for each pair if they were asked for, else empty
 */
public record PairsAnswer(long count, PairList pairs, List<Contact> contacts, Stats stats) {
    /**
     * What the search cost.
     *
     * @param possiblePairs what a double loop over each group would test
     * @param boundsChecks the box-against-box tests made
     * @param candidatePairs those of them that passed
     */
    public record Stats(
            BroadPhase broadPhase, int shapes, long possiblePairs, long boundsChecks, long candidatePairs) {}
}
