package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.narrowphase.cast.Seam;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import dev.hitbox.scene.SceneOptions;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each ray hits: the first shape or, with {@code all}, every shape. */
public record RaycastQuery(Scene shapes, List<Ray> rays, boolean all, Tolerance tolerance) {
    private static final Option<Boolean> ALL =
            new Option<>("all", ValueType.FLAG, false, "Give the first hit on every shape, not only the first of all.");

    public static final List<Option<?>> OPTIONS = List.of(ALL, SceneOptions.TOLERANCE);

    public static RaycastQuery of(Scene shapes, List<Ray> rays, Options options) {
        return new RaycastQuery(shapes, rays, options.get(ALL), SceneOptions.tolerance(options));
    }

    private static final Comparator<Hit> ORDER =
            Comparator.<Hit>comparingDouble(hit -> hit.where.distance()).thenComparingInt(Hit::index);

    /**
     * A ray.
     *
     * @param direction of any length but 0
     * @param layers those that it sees; empty for all
     * @param group see {@link dev.hitbox.scene.Groups#meet}
     */
    public record Ray(
            Vec origin,
            Vec direction,
            double maxDistance,
            Set<String> layers,
            @Nullable String group) {}

    /**
     * A hit on the shape at this position in the scene.
     *
     * @param part of a compound, or {@link PreparedShape#NO_PART}
     */
    public record Hit(int index, int part, RayHit where) {}

    public List<List<Hit>> answer(Budget budget, Warnings warnings) {
        // A second copy of a shape still makes a seam with the first.
        int copies = all ? Integer.MAX_VALUE : 2;
        var index = new SceneIndex(shapes, rays.stream().map(Ray::layers), copies, tolerance, budget, warnings);
        var count = new ParallelQueries.HitCount("Cast fewer rays, give them a maxDistance, or leave out all.");
        return ParallelQueries.answerAll(rays.size(), budget, (i, own) -> {
            var hits = new TopK<>(all ? Integer.MAX_VALUE : 1, ORDER, count, own);
            Ray ray = rays.get(i);
            SceneIndex.View view = index.view(ray.layers, ray.group, own);
            cast(ray, view, hits, own);
            return hits.inOrder().stream()
                    .map(hit -> completed(hit, ray, view, own))
                    .toList();
        });
    }

    private void cast(Ray ray, SceneIndex.View view, TopK<Hit> hits, Budget budget) {
        Vec direction = ray.direction.unit();
        view.along(
                Bounds.at(ray.origin),
                direction,
                () -> hits.isFull() ? hits.last().where.distance() : ray.maxDistance,
                i -> {
                    RayHit hit = RayCast.first(
                            shapes.prepared(i), ray.origin, direction, ray.maxDistance, tolerance, budget);
                    if (hit != null) {
                        hits.offer(new Hit(i, PreparedShape.NO_PART, hit));
                    }
                });
    }

    /** Adds what is worth finding only for the hits that are kept. */
    private Hit completed(Hit hit, Ray ray, SceneIndex.View view, Budget budget) {
        int part = shapes.type(hit.index) == ShapeType.COMPOUND
                ? shapes.prepared(hit.index).partAt(hit.where.point(), budget)
                : hit.part;
        return new Hit(hit.index, part, hit.where.corner() ? acrossSeam(hit, ray, view, budget) : hit.where);
    }

    private RayHit acrossSeam(Hit hit, Ray ray, SceneIndex.View view, Budget budget) {
        var seam = new Seam(hit.where, ray.direction.unit(), budget);
        Bounds path = Bounds.between(ray.origin, hit.where.point());
        view.overlapping(Bounds.at(hit.where.point()).grown(2 * Tolerance.ROUNDING.at(path.magnitude())), i -> {
            Bounds bounds = shapes.bounds(i);
            seam.add(shapes.prepared(i), tolerance.between(path, bounds) + Tolerance.ROUNDING.between(path, bounds));
        });
        return seam.resolved();
    }
}
