package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Scene;

/** A scene with its kept shapes in bold and their duplicates dotted. */
public final class SuppressPicture {
    private SuppressPicture() {}

    public static Picture draw(SuppressQuery query, Suppression result, RenderContext context) {
        Scene shapes = query.shapes();
        long kept = result.kept().count();
        var page = new Page(
                count(kept, "shape") + " kept, " + count(shapes.size() - kept, "duplicate") + " suppressed",
                count(shapes.size(), "shape") + " · IoU of at least " + Captions.number(query.minIou()),
                "Bold: kept. Dotted: suppressed.");
        return page.draw(
                context,
                new Extent().add(shapes),
                panel -> panel.scene(shapes, i -> result.isKept(i) ? Style.PROBE : Style.GHOST));
    }
}
