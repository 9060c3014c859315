package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Result;
import java.util.BitSet;
import java.util.List;

/** A scene, with each mover's path through it. */
public final class MovePicture {
    private static final String LEGEND =
            "Bold: where a mover ends. Dotted: where it was, and the move it asked for. Hatched: in its way.";

    private MovePicture() {}

    public static Picture draw(MoveQuery query, List<Result> results, RenderContext context) {
        var extent = new Extent().add(query.shapes());
        var hitShapes = new BitSet();
        query.moves().forEach(move -> extent.add(move.shape().shape()));
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            Shape start = query.moves().get(i).shape().shape();
            extent.add(result.shape().shape());
            result.startedInside().forEach(hitShapes::set);
            result.crossed().forEach(hit -> hitShapes.set(hit.index()));
            result.path().forEach(offset -> extent.add(start.bounds().center().plus(offset)));
            for (Hit hit : result.hits()) {
                extent.add(start.translated(hit.travelled()));
                hitShapes.set(hit.index());
            }
        }
        return page(query, results).draw(context, extent, panel -> {
            panel.scene(query.shapes(), i -> Style.hitIf(hitShapes.get(i)));
            for (int i = 0; i < results.size(); i++) {
                drawMove(panel, query.moves().get(i), results.get(i), i);
            }
        });
    }

    private static Page page(MoveQuery query, List<Result> results) {
        long hits = results.stream().mapToLong(result -> result.hits().size()).sum();
        long stuck = results.stream().filter(Result::stuck).count();
        long crossed =
                results.stream().mapToLong(result -> result.crossed().size()).sum();
        long grounded =
                results.stream().filter(result -> result.groundNormal() != null).count();
        return new Page(
                count(hits, "hit")
                        + (crossed == 0 ? "" : ", " + count(crossed, "trigger") + " crossed")
                        + (grounded == 0 ? "" : ", " + count(grounded, "mover") + " on the ground")
                        + (stuck == 0 ? "" : ", " + count(stuck, "mover") + " stuck"),
                count(results.size(), "move") + " · " + count(query.shapes().size(), "shape"),
                LEGEND);
    }

    private static void drawMove(Panel panel, Move move, Result result, int index) {
        Shape start = move.shape().shape();
        Vec centre = start.bounds().center();
        panel.shape(start, Style.GHOST);
        panel.ray(centre, move.delta(), move.delta().length(), "miss");
        result.hits().forEach(hit -> panel.shape(start.translated(hit.travelled()), Style.GHOST));
        Vec reached = centre;
        for (Vec offset : result.path()) {
            panel.line(reached, centre.plus(offset), "path");
            reached = centre.plus(offset);
        }
        panel.shape(
                result.shape().shape(),
                result.stuck() ? Style.PROBE_HIT : Style.PROBE,
                Captions.name(move.shape(), "mover " + index));
        result.hits().forEach(hit -> panel.normal(hit.point(), hit.normal()));
        result.crossed().forEach(hit -> panel.dot(hit.point()));
    }
}
