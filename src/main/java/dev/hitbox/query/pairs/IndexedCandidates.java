package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.scene.Diagonals;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The broad phase for a list against a shared scene: an index nested-loop join, in which each shape of the list
 * searches the BVH that the scene keeps. Its cost follows the list and the candidates, not the scene.
 */
final class IndexedCandidates {
    private static final double TURN_DEGREES = 360;
    private static final int MIN_QUADTREE_PROBES = 1000;

    private final Scene probes;
    private final Scene indexed;
    private final boolean probesFirst;
    private final SceneIndex index;
    private final LayerPairs layerPairs;
    private final boolean meetsAsWholes;

    private IndexedCandidates(PairsQuery query, boolean probesFirst, Budget budget) {
        this.probesFirst = probesFirst;
        probes = probesFirst ? query.shapes() : query.second();
        indexed = probesFirst ? query.second() : query.shapes();
        layerPairs = query.layerPairs();
        meetsAsWholes = query.meetsAsWholes();
        index = new SceneIndex(indexed, Stream.empty(), Tolerance.ROUNDING, budget, new Warnings());
    }

    /**
     * Null if the query has no shared scene, asks for another broad phase, or has shapes that boxes suit badly. So it is
     * for a long list that is no shorter than the scene: a quadtree of both is then quicker, as it keeps to one place at a
     * time.
     */
    static @Nullable IndexedCandidates of(PairsQuery query, Budget budget) {
        Scene first = query.shapes();
        Scene second = query.against();
        if (second == null || query.broadPhase() != BroadPhase.QUADTREE || !(first.isShared() || second.isShared())) {
            return null;
        }
        boolean probesFirst = second.isShared() && (!first.isShared() || first.size() <= second.size());
        Scene probes = probesFirst ? first : second;
        if (probes.size() >= Math.max(MIN_QUADTREE_PROBES, (probesFirst ? second : first).size())) {
            return null;
        }
        boolean hasDiagonals = Diagonals.among(probes, rows(probes, 0, probes.size()), 0, budget) != null;
        return hasDiagonals ? null : new IndexedCandidates(query, probesFirst, budget);
    }

    private static int[] rows(Scene scene, int from, int to) {
        var rows = new int[to - from];
        Arrays.setAll(rows, k -> from + k);
        return Groups.withoutEmpty(scene, rows);
    }

    int size() {
        return probes.size();
    }

    /** Finds the candidates within {@code reach} of a range of the list, and returns the number of box tests. */
    long search(int from, int to, double reach, Budget budget, Candidates sink) {
        int[] rows = rows(probes, from, to);
        // The scene's own boxes are not grown, so these take both halves of the reach.
        Boxes boxes = probes.boxes(rows, 2 * reach);
        long checks = 0;
        for (int k = 0; k < rows.length; k++) {
            checks += search(rows[k], boxes.get(k), budget, sink);
        }
        return checks;
    }

    private long search(int probe, Bounds box, Budget budget, Candidates sink) {
        String group = meetsAsWholes ? indexed.group(0) : probes.group(probe);
        boolean wraps = mayWrap(box);
        IntConsumer visitor = row -> {
            if (Objects.equals(group, indexed.group(row))
                    && (layerPairs.allowsAll() || layerPairs.allows(probes.layer(probe), indexed.layer(row)))) {
                sink.add(probesFirst ? probe : row, probesFirst ? row : probe);
            }
        };
        SceneIndex.View view = index.view(Set.of(), group, budget);
        return wraps ? aroundTheEarth(view, box, visitor) : view.overlapping(box, visitor);
    }

    private boolean mayWrap(Bounds box) {
        Bounds extent = indexed.extent();
        return indexed.isLonLat() && extent != null && box.union(extent).width() > TURN_DEGREES - 1;
    }

    /** A box also meets what lies a whole turn to its east or west. Each row is visited once. */
    private static long aroundTheEarth(SceneIndex.View view, Bounds box, IntConsumer visitor) {
        var found = new HashSet<Integer>();
        long checks = 0;
        for (int turns = -1; turns <= 1; turns++) {
            checks += view.overlapping(box.translated(new Vec(turns * TURN_DEGREES, 0)), found::add);
        }
        found.forEach(visitor::accept);
        return checks;
    }
}
