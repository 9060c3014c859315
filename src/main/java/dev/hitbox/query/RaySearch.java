package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.narrowphase.cast.Seam;
import dev.hitbox.query.ParallelQueries.HitCount;
import dev.hitbox.query.RaycastQuery.Hit;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.Comparator;
import java.util.List;

/**
 * Finds what a ray hits, by visiting the scene's BVH from front to back. Threads may share one.
 *
 * @param most the number of shapes that a ray may hit
 */
public record RaySearch(Scene shapes, SceneIndex index, int most, Tolerance tolerance, HitCount count) {
    private static final Comparator<Hit> ORDER =
            Comparator.<Hit>comparingDouble(hit -> hit.where().distance()).thenComparingInt(Hit::index);

    public List<Hit> hits(Ray ray, Budget budget) {
        var hits = new TopK<>(most, ORDER, count, budget);
        SceneIndex.View view = index.view(ray.layers(), ray.group(), budget);
        cast(ray, view, hits, budget);
        return hits.inOrder().stream()
                .map(hit -> completed(hit, ray, view, budget))
                .toList();
    }

    private void cast(Ray ray, SceneIndex.View view, TopK<Hit> hits, Budget budget) {
        Vec direction = ray.direction().unit();
        view.along(
                Bounds.at(ray.origin()),
                direction,
                () -> hits.isFull() ? hits.last().where().distance() : ray.maxDistance(),
                i -> {
                    RayHit hit = RayCast.first(
                            shapes.prepared(i), ray.origin(), direction, ray.maxDistance(), tolerance, budget);
                    if (hit != null) {
                        hits.offer(new Hit(i, PreparedShape.NO_PART, hit));
                    }
                });
    }

    /** Adds what is worth finding only for the hits that are kept. */
    private Hit completed(Hit hit, Ray ray, SceneIndex.View view, Budget budget) {
        int part = shapes.type(hit.index()) == ShapeType.COMPOUND
                ? shapes.prepared(hit.index()).partAt(hit.where().point(), budget)
                : hit.part();
        return new Hit(hit.index(), part, hit.where().corner() ? acrossSeam(hit, ray, view, budget) : hit.where());
    }

    private RayHit acrossSeam(Hit hit, Ray ray, SceneIndex.View view, Budget budget) {
        var seam = new Seam(hit.where(), ray.direction().unit(), budget);
        Bounds path = Bounds.between(ray.origin(), hit.where().point());
        view.overlapping(Bounds.at(hit.where().point()).grown(2 * Tolerance.ROUNDING.at(path.magnitude())), i -> {
            Bounds bounds = shapes.bounds(i);
            seam.add(shapes.prepared(i), tolerance.between(path, bounds) + Tolerance.ROUNDING.between(path, bounds));
        });
        return seam.resolved();
    }
}
