package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.RaycastQuery.Hit;
import dev.hitbox.query.RaycastQuery.Ray;
import java.util.BitSet;
import java.util.List;

/** A scene, its rays and their hits. */
public final class RaycastPicture {
    private static final String LEGEND =
            "Hatched: hit. Dots and short arrows: hits, with their distances and normals. Dotted: a ray that goes on.";

    private RaycastPicture() {}

    public static Picture draw(RaycastQuery query, List<List<Hit>> results, RenderContext context) {
        var extent = new Extent().add(query.shapes());
        query.rays().forEach(ray -> extent.add(ray.origin()));
        var hitShapes = new BitSet();
        results.forEach(hits -> hits.forEach(hit -> hitShapes.set(hit.index())));
        String title = count(results.stream().mapToLong(List::size).sum(), "hit");
        String subtitle =
                count(results.size(), "ray") + " · " + count(query.shapes().size(), "shape");
        return new Page(title, subtitle, LEGEND).draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(hitShapes.get(i)));
            for (int i = 0; i < results.size(); i++) {
                drawRay(panel, query.rays().get(i), results.get(i), query.all());
            }
        });
    }

    private static void drawRay(Panel panel, Ray ray, List<Hit> hits, boolean allHits) {
        if (hits.isEmpty() || allHits) {
            panel.ray(ray.origin(), ray.direction(), ray.maxDistance(), "miss");
        }
        if (!hits.isEmpty()) {
            panel.line(ray.origin(), hits.get(hits.size() - 1).where().point(), "ray");
        }
        panel.line(ray.origin(), ray.origin(), "ray origin");
        for (Hit hit : hits) {
            panel.normal(hit.where().point(), hit.where().normal());
            panel.distanceLabel(ray.origin(), hit.where().point(), hit.where().distance());
        }
    }
}
