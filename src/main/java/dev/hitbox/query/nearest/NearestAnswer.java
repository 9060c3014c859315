package dev.hitbox.query.nearest;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.broadphase.PairList;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.pairs.PairField;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The hits of a {@link NearestQuery}, by query and then nearest first.
 *
 * @param pairs each hit's query and shape
 * @param table a row for each hit, in the columns of pairs
 */
public record NearestAnswer(PairList pairs, Table table) {
    /** A shape of the scene; {@code pointA} is on the query, and {@code pointB} on that shape. */
    public record Hit(int index, double distance, Vec pointA, Vec pointB) {}

    /** The row at which the hits of a query begin, and those of the one before it end. */
    public int firstRow(int query) {
        // The hits are sorted by query only, so this looks for a pair that lies between two queries.
        return pairs.lowerBound(Pair.of(query, 0) - 1);
    }

    /** For an answer with the fields of {@link NearestQuery#GAP}. */
    public List<Hit> hits(int query) {
        var distances = (Column.Numbers) table.column(PairField.DISTANCE.label());
        var pointsA = (Column.Vectors) table.column(PairField.POINT_A.label());
        var pointsB = (Column.Vectors) table.column(PairField.POINT_B.label());
        return IntStream.range(firstRow(query), firstRow(query + 1))
                .mapToObj(row -> new Hit(
                        Pair.second(pairs.get(row)),
                        distances.values().applyAsDouble(row),
                        pointsA.at(row),
                        pointsB.at(row)))
                .toList();
    }
}
