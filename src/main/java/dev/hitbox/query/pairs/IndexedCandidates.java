package dev.hitbox.query.pairs;

import static dev.hitbox.query.pairs.AntimeridianSearch.TURN_DEGREES;
import static java.util.stream.Collectors.toSet;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.broadphase.bvh.Bvh;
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
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The broad phase for a list against a shared scene: an index nested-loop join, in which batches of the list's shapes,
 * the probes, search the BVH that the scene keeps. Its cost follows the list and the candidates, not the scene.
 */
final class IndexedCandidates {
    private static final int TASKS = 8;
    private static final int MIN_PROBES_PER_TASK = 2048;
    /** The more probes go down the tree together, the fewer times a node is read; but their boxes must fit the cache. */
    private static final int MAX_PROBES_PER_TASK = 16_384;

    /** Probes that meet more layers than this search the tree of the whole scene, not the tree of each layer. */
    private static final int MAX_TREES = 32;

    private static final int BYTES_PER_PROBE = Boxes.BYTES_EACH + 3 * Integer.BYTES;
    private static final Set<String> ALL_LAYERS = Set.of();

    private final Scene probes;
    private final Scene indexed;
    private final boolean probesFirst;
    private final SceneIndex index;
    private final BoxPairFilter boxFilter;
    private final LayerPairs layerPairs;
    private final boolean meetsAsWholes;

    private IndexedCandidates(PairsQuery query, boolean probesFirst, Budget budget) {
        this.probesFirst = probesFirst;
        probes = probesFirst ? query.shapes() : query.second();
        indexed = probesFirst ? query.second() : query.shapes();
        boxFilter = new BoxPairFilter(query.shapes(), query.second(), query.criteria());
        layerPairs = query.layerPairs();
        meetsAsWholes = query.meetsAsWholes();
        index = new SceneIndex(indexed, Stream.empty(), Tolerance.ROUNDING, budget, new Warnings());
    }

    /** Null if the query has no shared scene, asks for another broad phase, or has shapes that boxes suit badly. */
    static @Nullable IndexedCandidates of(PairsQuery query, Budget budget) {
        Scene first = query.shapes();
        Scene second = query.against();
        if (second == null || query.broadPhase() != BroadPhase.QUADTREE || !(first.isShared() || second.isShared())) {
            return null;
        }
        boolean probesFirst = second.isShared() && (!first.isShared() || first.size() <= second.size());
        Scene probes = probesFirst ? first : second;
        boolean hasDiagonals = Diagonals.among(probes, rows(probes, 0, probes.size()), 0, budget) != null;
        return hasDiagonals ? null : new IndexedCandidates(query, probesFirst, budget);
    }

    private static int[] rows(Scene scene, int from, int to) {
        return Groups.withoutEmpty(scene, range(from, to));
    }

    private static int[] range(int from, int to) {
        var range = new int[to - from];
        Arrays.setAll(range, k -> from + k);
        return range;
    }

    int size() {
        return probes.size();
    }

    int perTask() {
        return Math.max(MIN_PROBES_PER_TASK, Math.min(MAX_PROBES_PER_TASK, size() / TASKS));
    }

    /** Finds the candidates within {@code reach} of a range of the probes, and returns the number of box tests. */
    long search(int from, int to, double reach, Budget budget, Candidates sink) {
        try (var held = budget.hold((long) BYTES_PER_PROBE * (to - from))) {
            int[] rows = rows(probes, from, to);
            if (layerPairs.allowsAll()) {
                return search(rows, ALL_LAYERS, reach, budget, sink);
            }
            var checks = new LongAdder();
            Groups.forEachLayer(probes, rows, budget, (layer, inLayer) -> {
                Set<String> met = layerPairs.metBy(layer).limit(MAX_TREES + 1).collect(toSet());
                if (layerPairs.meetsAll(layer) || met.size() > MAX_TREES) {
                    checks.add(search(inLayer, ALL_LAYERS, reach, budget, sink));
                } else if (!met.isEmpty()) {
                    checks.add(search(inLayer, met, reach, budget, sink));
                }
            });
            return checks.sum();
        }
    }

    /** Searches some of the scene's layers with probes that all meet the same ones. A batch is a run of one group. */
    private long search(int[] rows, Set<String> layers, double reach, Budget budget, Candidates sink) {
        // The scene's own boxes are not grown, so these take both halves of the reach.
        Boxes boxes = probes.boxes(rows, 2 * reach);
        boxFilter.shrinkProbes(boxes, probes, rows);
        Bvh.BatchVisitor visitor = visitor(rows, sink);
        long checks = 0;
        for (int first = 0, end; first < rows.length; first = end) {
            String group = group(rows[first]);
            SceneIndex.View view = index.viewOfGroup(layers, group, budget);
            end = first + 1;
            if (mayWrap(boxes, first)) {
                checks += aroundTheEarth(view, boxes, first, visitor);
                continue;
            }
            while (end < rows.length && Objects.equals(group, group(rows[end])) && !mayWrap(boxes, end)) {
                end++;
            }
            checks += view.overlapping(boxes, range(first, end), visitor);
        }
        return checks;
    }

    private @Nullable String group(int probe) {
        return meetsAsWholes ? indexed.group(0) : probes.group(probe);
    }

    /** Passes on the pairs that layers allow. */
    private Bvh.BatchVisitor visitor(int[] rows, Candidates sink) {
        return (row, met, count) -> {
            boolean allowed = layerPairs.allowsAll() || layerPairs.allows(probes.layer(rows[0]), indexed.layer(row));
            for (int k = 0; allowed && k < count; k++) {
                int probe = rows[met[k]];
                sink.add(probesFirst ? probe : row, probesFirst ? row : probe);
            }
        };
    }

    /** Whether a box, moved by a whole turn, comes within a degree of the scene. */
    private boolean mayWrap(Boxes boxes, int k) {
        Bounds extent = indexed.isLonLat() ? indexed.extent() : null;
        return extent != null
                && Math.max(boxes.maxX(k) - extent.minX(), extent.maxX() - boxes.minX(k)) > TURN_DEGREES - 1;
    }

    /** Searches with one box, which also meets what lies a whole turn to its east or west. Each row is visited once. */
    private static long aroundTheEarth(SceneIndex.View view, Boxes boxes, int k, Bvh.BatchVisitor visitor) {
        var found = new HashSet<Integer>();
        long checks = 0;
        for (int turns = -1; turns <= 1; turns++) {
            checks += view.overlapping(boxes.get(k).translated(new Vec(turns * TURN_DEGREES, 0)), found::add);
        }
        found.forEach(row -> visitor.visit(row, new int[] {k}, 1));
        return checks;
    }
}
