package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.io.NamedScene;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.io.shape.SceneSink;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.value.Names;
import java.util.List;

/** The request and answer of {@code /v1/import}, and the answer of {@code /v1/scenes}. */
public final class ScenesJson {
    private ScenesJson() {}

    /** The shapes of a request's files, or of the scene that it names, with their data. */
    public static Scene readImport(RequestInput input) {
        Scene named = input.namedScene(RequestInput.FILE, false);
        if (named == null && !input.hasFile(RequestInput.FILE)) {
            throw InvalidInputException.of("Send each file as a part named file, as in: curl -F file=@level.tmx");
        }
        var sink = new SceneSink(input.context().budget(), input.options(), Keep.DATA);
        return named != null ? named : input.readFile(RequestInput.FILE, sink).build();
    }

    public static void writeImport(JsonOut out, Scene read, Scene shapes) {
        out.objects("shapes", shapes, shape -> ShapeWriter.write(out, shape));
    }

    public static void write(JsonOut out, List<NamedScene> scenes) {
        out.objects("scenes", scenes, scene -> {
            out.text("name", scene.name());
            out.text("version", scene.version());
            out.number("shapes", scene.shapes().size());
            CoordinateSystem coordinates = scene.shapes().georeference().stated();
            if (coordinates != null) {
                out.text("coordinates", Names.label(coordinates));
            }
            Bounds bounds = scene.shapes().extent();
            if (bounds != null) {
                out.object("bounds", () -> {
                    out.number("minX", bounds.minX());
                    out.number("minY", bounds.minY());
                    out.number("maxX", bounds.maxX());
                    out.number("maxY", bounds.maxY());
                });
            }
            out.warnings(scene.warnings());
        });
    }
}
