package dev.hitbox.scene;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.scene.SceneTrees.Tree;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request's searches in the BVHs that a scene owns. Any thread may take a {@link #view}. */
public final class SceneIndex {
    private final Scene scene;
    private final int copies;
    private final Tolerance tolerance;

    /** Builds what the scene still lacks for queries that see these sets of layers, where an empty set sees all. */
    public SceneIndex(Scene scene, Stream<Set<String>> views, Tolerance tolerance, Budget budget, Warnings warnings) {
        this(scene, views, Integer.MAX_VALUE, tolerance, budget, warnings);
    }

    /** The same for queries that need only the first {@code copies} of shapes that are identical. */
    public SceneIndex(
            Scene scene, Stream<Set<String>> views, int copies, Tolerance tolerance, Budget budget, Warnings warnings) {
        this.scene = scene;
        this.copies = copies;
        this.tolerance = tolerance;
        budget.stopwatch().enter(Phase.BROAD);
        views.forEach(layers -> {
            if (layers.isEmpty()) {
                scene.trees().whole(budget);
            }
            for (String layer : layers) {
                budget.spend(16);
                if (scene.layerNames().contains(layer)) {
                    scene.trees().layer(layer, budget);
                } else {
                    warnings.add(LayerPairs.unused(layer, scene.layerNames()));
                }
            }
        });
        budget.stopwatch().enter(Phase.NARROW);
    }

    /** The shapes in these layers, or in all if there are none, that {@linkplain Groups#meet meet} a group. */
    public View view(Set<String> layers, @Nullable String group, Budget budget) {
        return view(layers, budget, trees -> trees.seenBy(group));
    }

    /** The same for the shapes of this very group, where those without a group form one of their own. */
    public View viewOfGroup(Set<String> layers, @Nullable String group, Budget budget) {
        return view(layers, budget, trees -> trees.of(group));
    }

    private View view(Set<String> layers, Budget budget, Function<GroupIndex<Tree>, List<Tree>> chosen) {
        if (layers.isEmpty()) {
            return new View(chosen.apply(scene.trees().whole(budget)), budget);
        }
        return new View(
                layers.stream()
                        .filter(scene.layerNames()::contains)
                        .flatMap(layer -> chosen.apply(scene.trees().layer(layer, budget)).stream())
                        .toList(),
                budget);
    }

    /** The shapes that one query sees, within the tolerance. A search's {@code limit} is asked again after each visit. */
    public final class View {
        private final List<Tree> trees;
        private final Budget budget;

        private View(List<Tree> trees, Budget budget) {
            this.trees = trees;
            this.budget = budget;
        }

        /** Returns the number of box tests. */
        public long overlapping(Bounds region, IntConsumer visitor) {
            Bounds padded = padded(region);
            long checks = 0;
            for (Tree tree : trees) {
                checks += tree.bvh().overlapping(padded, 0, budget, k -> visit(tree, tree.rows()[k], visitor));
                if (tree.diagonals() != null) {
                    checks += tree.diagonals()
                            .overlapping(padded, budget, k -> visit(tree, tree.diagonalRows()[k], visitor));
                }
            }
            return checks;
        }

        /** The same for many regions at once, which must include the tolerance. Each pair comes once. */
        public long overlapping(Boxes regions, int[] members, Bvh.BatchVisitor visitor) {
            long checks = 0;
            for (Tree tree : trees) {
                checks += tree.bvh()
                        .overlapping(
                                regions,
                                members,
                                budget,
                                (k, met, count) -> visit(tree, tree.rows()[k], row -> visitor.visit(row, met, count)));
                for (int i = 0; tree.diagonals() != null && i < members.length; i++) {
                    int[] met = {members[i]};
                    checks += tree.diagonals()
                            .overlapping(
                                    regions.get(members[i]),
                                    budget,
                                    k -> visit(tree, tree.diagonalRows()[k], row -> visitor.visit(row, met, 1)));
                }
            }
            return checks;
        }

        public void along(Bounds moving, Vec direction, DoubleSupplier limit, IntConsumer visitor) {
            Bounds padded = padded(moving);
            for (Tree tree : trees) {
                tree.bvh()
                        .along(
                                padded,
                                direction,
                                limit.getAsDouble(),
                                budget,
                                visiting(tree, tree.rows(), limit, visitor));
                if (tree.diagonals() != null) {
                    Bvh.Visitor diagonal = visiting(tree, tree.diagonalRows(), limit, visitor);
                    tree.diagonals().along(padded, direction, limit.getAsDouble(), budget, diagonal);
                }
            }
        }

        /** In a scene in longitude and latitude, the limit is in metres. */
        public void near(Bounds from, DoubleSupplier limit, IntConsumer visitor) {
            Bounds padded = padded(from);
            TraversalMetric metric = scene.isLonLat() ? TraversalMetric.onEarth(padded) : TraversalMetric.from(padded);
            for (Tree tree : trees) {
                tree.bvh()
                        .nearestFirst(metric, limit.getAsDouble(), budget, visiting(tree, tree.rows(), limit, visitor));
                if (tree.diagonals() != null) {
                    Bvh.Visitor diagonal = visiting(tree, tree.diagonalRows(), limit, visitor);
                    tree.diagonals().near(padded, limit.getAsDouble(), budget, diagonal);
                }
            }
        }

        private Bvh.Visitor visiting(Tree tree, int[] rows, DoubleSupplier limit, IntConsumer visitor) {
            return k -> {
                visit(tree, rows[k], visitor);
                return limit.getAsDouble();
            };
        }

        private void visit(Tree tree, int row, IntConsumer visitor) {
            visitor.accept(row);
            int[] later = tree.copies().isEmpty() ? null : tree.copies().get(row);
            for (int k = 0; later != null && k < Math.min(later.length, copies - 1); k++) {
                budget.spend(8);
                visitor.accept(later[k]);
            }
        }

        private Bounds padded(Bounds bounds) {
            double reach = tolerance.absolute();
            double rounding = 2
                    * Math.max(tolerance.relative(), Tolerance.ROUNDING.relative())
                    * (bounds.magnitude() + 2 * reach);
            return scene.isLonLat() ? Earth.grown(bounds.grown(rounding), reach) : bounds.grown(reach + rounding);
        }
    }
}
