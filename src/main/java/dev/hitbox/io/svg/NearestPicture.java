package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.NearestQuery.Hit;
import java.util.BitSet;
import java.util.List;

/** A scene, with the gaps from each query's shape to its neighbours. */
public final class NearestPicture {
    private static final String LEGEND = "Bold: a query's shape. Hatched: its neighbours. Dotted: the gaps.";

    private NearestPicture() {}

    public static Picture draw(NearestQuery query, List<List<Hit>> results, RenderContext context) {
        var extent = new Extent().add(query.shapes());
        query.queries().forEach(probe -> extent.add(probe.shape().shape()));
        var found = new BitSet();
        results.forEach(hits -> hits.forEach(hit -> found.set(hit.index())));
        String title = count(results.stream().mapToLong(List::size).sum(), "neighbour");
        String subtitle = count(results.size(), "query", "queries") + " · "
                + count(query.shapes().size(), "shape");
        return new Page(title, subtitle, LEGEND).draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(found.get(i)));
            for (int i = 0; i < results.size(); i++) {
                TaggedShape probe = query.queries().get(i).shape();
                panel.shape(probe.shape(), Style.PROBE, Captions.name(probe, "query " + i));
                results.get(i).forEach(hit -> panel.gap(hit.pointA(), hit.pointB(), hit.distance()));
            }
        });
    }
}
