package dev.hitbox.scene;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.broadphase.bvh.ObbTree;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A BVH over a scene, for many queries. Each group, and each layer that a query names, has a tree of its own, so it is
 * searched without visiting the others.
 */
public final class SceneIndex {
    private final Scene scene;
    private final int copies;
    private final Tolerance tolerance;
    private final Map<String, GroupIndex<Tree>> byLayer = new HashMap<>();
    private @Nullable GroupIndex<Tree> whole;

    /** Slender diagonal shapes, if there are many, have a tree of their own. Each tree's rows are by its indices. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    private record Tree(Bvh bvh, int[] rows, @Nullable ObbTree diagonals, int[] diagonalRows) {}

    /** Indexes for queries that see these sets of layers, where an empty set sees all. */
    public SceneIndex(Scene scene, Stream<Set<String>> views, Tolerance tolerance, Budget budget, Warnings warnings) {
        this(scene, views, Integer.MAX_VALUE, tolerance, budget, warnings);
    }

    /** The same for queries that need only the first {@code copies} of shapes that are identical. */
    public SceneIndex(
            Scene scene, Stream<Set<String>> views, int copies, Tolerance tolerance, Budget budget, Warnings warnings) {
        this.copies = copies;
        this.scene = scene;
        this.tolerance = tolerance;
        budget.stopwatch().enter(Phase.BROAD);
        int[][] rowsByLayer = scene.layers().rowsByCode(budget);
        Set<String> inUse = scene.layerNames();
        views.forEach(layers -> {
            if (layers.isEmpty() && whole == null) {
                whole = index(IntStream.range(0, scene.size()).toArray(), budget);
            }
            for (String layer : layers) {
                budget.spend(16);
                if (inUse.contains(layer)) {
                    byLayer.computeIfAbsent(
                            layer, name -> index(rowsByLayer[scene.layers().codeOf(name)], budget));
                } else {
                    warnings.add(LayerPairs.unused(layer, inUse));
                }
            }
        });
        budget.stopwatch().enter(Phase.NARROW);
    }

    private GroupIndex<Tree> index(int[] rows, Budget budget) {
        return new GroupIndex<>(rows, row -> Groups.nameAt(scene, row), members -> tree(members, budget), budget);
    }

    private Tree tree(int[] members, Budget budget) {
        int[] rows = Duplicates.keepFirst(copies, scene, Groups.withoutEmpty(scene, members), budget);
        budget.reserve(256 + (Boxes.BYTES_EACH + 4L) * rows.length);
        // A query's box is not grown, so the shapes' boxes take both halves of the tolerance.
        double reach = 2 * tolerance.absolute();
        Diagonals diagonals = Diagonals.among(scene, rows, reach, budget);
        int[] boxed = diagonals == null ? rows : diagonals.others();
        Bvh bvh = Bvh.of(scene.boxes(boxed, reach), budget);
        return diagonals == null
                ? new Tree(bvh, boxed, null, new int[0])
                : new Tree(bvh, boxed, new ObbTree(diagonals.capsules(), budget), diagonals.rows());
    }

    /** The shapes in these layers, or in all if there are none, that {@linkplain Groups#meet meet} a group. */
    public View view(Set<String> layers, @Nullable String group, Budget budget) {
        Stream<GroupIndex<Tree>> indexes =
                layers.isEmpty() ? Stream.ofNullable(whole) : layers.stream().map(byLayer::get);
        return new View(
                indexes.filter(Objects::nonNull)
                        .flatMap(index -> index.seenBy(group).stream())
                        .toList(),
                budget);
    }

    /** The shapes that one query sees. A search's {@code limit} is asked again after each visit. */
    public static final class View {
        private final List<Tree> trees;
        private final Budget budget;

        private View(List<Tree> trees, Budget budget) {
            this.trees = trees;
            this.budget = budget;
        }

        public void overlapping(Bounds region, IntConsumer visitor) {
            for (Tree tree : trees) {
                tree.bvh.overlapping(padded(region), budget, k -> visitor.accept(tree.rows[k]));
                if (tree.diagonals != null) {
                    tree.diagonals.overlapping(region, budget, k -> visitor.accept(tree.diagonalRows[k]));
                }
            }
        }

        public void along(Bounds moving, Vec direction, DoubleSupplier limit, IntConsumer visitor) {
            for (Tree tree : trees) {
                tree.bvh.along(
                        padded(moving), direction, limit.getAsDouble(), budget, visiting(tree.rows, limit, visitor));
                if (tree.diagonals != null) {
                    tree.diagonals.along(
                            moving,
                            direction,
                            limit.getAsDouble(),
                            budget,
                            visiting(tree.diagonalRows, limit, visitor));
                }
            }
        }

        public void near(Bounds from, DoubleSupplier limit, IntConsumer visitor) {
            for (Tree tree : trees) {
                tree.bvh.near(padded(from), limit.getAsDouble(), budget, visiting(tree.rows, limit, visitor));
                if (tree.diagonals != null) {
                    tree.diagonals.near(from, limit.getAsDouble(), budget, visiting(tree.diagonalRows, limit, visitor));
                }
            }
        }

        private static Bvh.Visitor visiting(int[] rows, DoubleSupplier limit, IntConsumer visitor) {
            return k -> {
                visitor.accept(rows[k]);
                return limit.getAsDouble();
            };
        }

        private static Bounds padded(Bounds bounds) {
            return bounds.grown(2 * Tolerance.ROUNDING.at(bounds.magnitude()));
        }
    }
}
