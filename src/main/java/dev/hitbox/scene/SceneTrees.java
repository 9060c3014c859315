package dev.hitbox.scene;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.broadphase.bvh.ObbTree;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The BVHs of a scene: one of all its shapes and one for each layer, both split by group, so that a query visits no
 * layer or group that it cannot meet. Each is built when it is first needed. They do not depend on any option, so all
 * threads and requests share them.
 */
final class SceneTrees {
    private static final long GOLDEN_RATIO_64 = 0x9E3779B97F4A7C15L;
    private static final int BYTES_PER_TREE = 320;
    private static final int BYTES_PER_COPIED_SHAPE = 320;

    private final Scene scene;
    private final Map<String, GroupIndex<Tree>> byLayer = new ConcurrentHashMap<>();
    private volatile @Nullable GroupIndex<Tree> whole;
    private int @Nullable [][] rowsByLayer;

    /**
     * Slender diagonal shapes, if there are many, have a tree of their own. Each tree's rows are by its indices.
     *
     * @param copies for a row in the trees, the later rows with the identical shape, which are left out of them
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Tree(Bvh bvh, int[] rows, @Nullable ObbTree diagonals, int[] diagonalRows, Map<Integer, int[]> copies) {}

    SceneTrees(Scene scene) {
        this.scene = scene;
    }

    /** The trees of all shapes. If they have to be built, this budget pays, and must last as long as the scene. */
    GroupIndex<Tree> whole(Budget budget) {
        GroupIndex<Tree> built = whole;
        return built != null ? built : buildWhole(budget);
    }

    /** The same for a layer that some shape has. */
    GroupIndex<Tree> layer(String name, Budget budget) {
        if (scene.layers().count() == 1) {
            return whole(budget);
        }
        GroupIndex<Tree> built = byLayer.get(name);
        return built != null ? built : buildLayer(name, budget);
    }

    private synchronized GroupIndex<Tree> buildWhole(Budget budget) {
        GroupIndex<Tree> built = whole;
        if (built == null) {
            whole = built = byGroup(IntStream.range(0, scene.size()).toArray(), budget);
        }
        return built;
    }

    private synchronized GroupIndex<Tree> buildLayer(String name, Budget budget) {
        if (rowsByLayer == null) {
            rowsByLayer = scene.layers().rowsByCode(budget);
        }
        int[] rows = rowsByLayer[scene.layers().codeOf(name)];
        return byLayer.computeIfAbsent(name, unused -> byGroup(rows, budget));
    }

    private GroupIndex<Tree> byGroup(int[] rows, Budget budget) {
        return new GroupIndex<>(rows, scene::group, members -> tree(members, budget), budget);
    }

    private Tree tree(int[] members, Budget budget) {
        budget.reserve(BYTES_PER_TREE + (Boxes.BYTES_EACH + 4L) * members.length);
        var copies = new HashMap<Integer, int[]>();
        int[] rows = distinct(Groups.withoutEmpty(scene, members), copies, budget);
        Diagonals diagonals = Diagonals.among(scene, rows, 0, budget);
        int[] boxed = diagonals == null ? rows : diagonals.others();
        Bvh bvh = Bvh.of(scene.boxes(boxed, 0), budget);
        return diagonals == null
                ? new Tree(bvh, boxed, null, new int[0], copies)
                : new Tree(bvh, boxed, new ObbTree(diagonals.capsules(), budget), diagonals.rows(), copies);
    }

    /**
     * The rising rows, less most of those that repeat an earlier shape, which go to {@code copies}. A slot of the hash
     * table holds one shape, and another takes it over only from one without copies: a collision costs time later,
     * never a shape.
     */
    private int[] distinct(int[] rows, Map<Integer, int[]> copies, Budget budget) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(rows.length);
        try (var held = budget.hold(((long) Integer.BYTES << bits) + 2L * Integer.BYTES * rows.length)) {
            var firsts = new int[1 << bits];
            Arrays.fill(firsts, -1);
            var found = new HashMap<Integer, IntStream.Builder>();
            var kept = IntStream.builder();
            for (int row : rows) {
                budget.spend(8);
                Bounds bounds = scene.bounds(row);
                int slot = (int) (hash(bounds) >>> (Long.SIZE - bits));
                int first = firsts[slot];
                if (first >= 0
                        && bounds.equals(scene.bounds(first))
                        && scene.shape(first).equals(scene.shape(row))) {
                    budget.reserve(found.containsKey(first) ? 0 : BYTES_PER_COPIED_SHAPE);
                    found.computeIfAbsent(first, unused -> IntStream.builder()).add(row);
                } else {
                    firsts[slot] = found.containsKey(first) ? first : row;
                    kept.add(row);
                }
            }
            found.forEach((first, later) -> copies.put(first, later.build().toArray()));
            return kept.build().toArray();
        }
    }

    private static long hash(Bounds bounds) {
        return mix(mix(mix(mix(0, bounds.minX()), bounds.minY()), bounds.maxX()), bounds.maxY());
    }

    private static long mix(long hash, double value) {
        return (Long.rotateLeft(hash, 32) ^ Double.hashCode(value)) * GOLDEN_RATIO_64;
    }
}
