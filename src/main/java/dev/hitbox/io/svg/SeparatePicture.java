package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.separate.SeparateQuery.Answer;
import java.util.List;
import java.util.stream.Stream;

/** Shapes after they were moved apart, each with the place that it came from. */
public final class SeparatePicture {
    private SeparatePicture() {}

    public static Picture draw(SeparateQuery query, Answer answer, RenderContext context) {
        var extent = new Extent();
        Stream.of(query.shapes(), query.obstacles(), answer.shapes())
                .flatMap(List::stream)
                .forEach(tagged -> extent.add(tagged.shape()));
        Bounds bounds = query.bounds();
        if (bounds != null) {
            extent.add(Aabb.of(bounds));
        }
        return page(answer).draw(context, extent, panel -> {
            if (bounds != null) {
                panel.shape(Aabb.of(bounds), Style.WALLS);
            }
            query.obstacles().forEach(obstacle -> panel.shape(obstacle.shape(), Style.FIXED));
            for (int i = 0; i < answer.shapes().size(); i++) {
                drawMove(panel, query.shapes().get(i).shape(), answer.deltas().get(i));
            }
            for (int i = 0; i < answer.shapes().size(); i++) {
                TaggedShape moved = answer.shapes().get(i);
                Style style = answer.deltas().get(i).isZero() ? Style.PLAIN : Style.PROBE;
                panel.shape(moved.shape(), style, Captions.name(moved, "#" + i));
            }
        });
    }

    private static Page page(Answer answer) {
        long moved = answer.deltas().stream().filter(delta -> !delta.isZero()).count();
        double farthest =
                answer.deltas().stream().mapToDouble(Vec::length).max().orElse(0);
        return new Page(
                answer.separated() ? "Separated" : count(answer.remaining(), "pair") + " left in conflict",
                count(moved, "shape") + " moved, by at most " + Captions.number(farthest),
                "Bold: moved. Dotted: where it was.");
    }

    private static void drawMove(Panel panel, Shape before, Vec delta) {
        if (!delta.isZero()) {
            Vec centre = before.bounds().center();
            panel.shape(before, Style.GHOST);
            panel.line(centre, centre.plus(delta), "path");
        }
    }
}
