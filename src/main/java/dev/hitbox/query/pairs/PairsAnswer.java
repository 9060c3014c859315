package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.table.Table;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link PairsQuery} found.
 *
 * @param pairs sorted; complete only if the query asked for the pairs
 * @param table a row for each pair, a row for each shape, or the count alone, as the query's detail says
 * @param unmatched null unless the query asked for a matching
 */
public record PairsAnswer(
        long count, PairList pairs, Table table, @Nullable Unmatched unmatched, Stats stats, Overlay overlay) {
    PairsAnswer(long count, PairList pairs, Table table, @Nullable Unmatched unmatched, Stats stats) {
        this(count, pairs, table, unmatched, stats, new Overlay(List.of(), List.of()));
    }

    public PairsAnswer with(Overlay other) {
        return new PairsAnswer(count, pairs, table, unmatched, stats, other);
    }

    /** What only a picture shows: the broad phase's cells, and the contacts of a few pairs. */
    public record Overlay(List<Bounds> cells, List<Contact> contacts) {}

    /**
     * The positions in each list that are in no pair, and are no crowd.
     *
     * @param ignoredA those of the first list that lie on a crowd, and are not in {@code a}; null without crowds
     */
    public record Unmatched(BitSet a, BitSet b, @Nullable BitSet ignoredA) {}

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
