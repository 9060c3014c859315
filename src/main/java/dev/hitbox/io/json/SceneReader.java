package dev.hitbox.io.json;

import dev.hitbox.io.ShapeBuilder;
import dev.hitbox.scene.Scene;
import org.jspecify.annotations.Nullable;

/** Reads a list of shapes into a scene. Those that are written like one before them go through a {@link JsonStencil}. */
final class SceneReader {
    /** Cutting a stencil costs as much as parsing a few shapes, and the one in use may no longer fit. */
    private static final int PARSED_PER_CUT = 64;

    private final SkimmingParser parser;
    private final ShapeReader shapes;
    private final ShapeBuilder draft;
    private final Scene scene;
    private @Nullable JsonStencil stencil;
    private int parsed;

    /** Of the last shape without a fault. Text that spans a faulty one as well gives no stencil. */
    private long endOfLast;

    private SceneReader(JsonIn in, ShapeReader shapes) {
        this.parser = in.parser();
        this.shapes = shapes;
        this.draft = new ShapeBuilder(in.budget());
        this.scene = new Scene(in.budget());
    }

    static Scene read(JsonIn in, ShapeReader shapes) {
        var reader = new SceneReader(in, shapes);
        in.each(reader::readRun);
        return reader.scene;
    }

    private void readRun() {
        scene.add(shapes.read());
        if (++parsed % PARSED_PER_CUT == 0) {
            cutStencil();
        }
        if (stencil != null) {
            parser.skim(stencil, scene::add);
        }
        endOfLast = parser.position();
    }

    private void cutStencil() {
        String model = parser.textSince(endOfLast);
        JsonStencil cut = model == null ? null : JsonStencil.cut(model, shapes.lastForm(), draft);
        if (cut != null) {
            stencil = cut;
        }
    }
}
