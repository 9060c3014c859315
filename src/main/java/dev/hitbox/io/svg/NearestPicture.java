package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A scene, with the gaps from each query's shape to its neighbours. */
public final class NearestPicture {
    private static final String LEGEND = "Bold: a query's shape. Hatched: its neighbours. Dotted: the gaps.";

    private NearestPicture() {}

    public static Picture draw(NearestQuery query, NearestAnswer answer, RenderContext context) {
        var extent = new Extent().add(query.shapes()).add(query.queries());
        var found = new BitSet();
        IntStream.range(0, answer.pairs().size())
                .forEach(row -> found.set(Pair.second(answer.pairs().get(row))));
        String title = count(answer.pairs().size(), "neighbour");
        String subtitle = count(query.queries().size(), "query", "queries") + " · "
                + count(query.shapes().size(), "shape");
        return new Page(title, subtitle, LEGEND).draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(found.get(i)));
            for (int i = 0; i < query.queries().size(); i++) {
                TaggedShape probe = query.queries().get(i);
                panel.shape(probe.shape(), Style.PROBE, Captions.name(probe, "query " + i));
                answer.hits(i).forEach(hit -> panel.gap(hit.pointA(), hit.pointB(), hit.distance()));
            }
        });
    }
}
