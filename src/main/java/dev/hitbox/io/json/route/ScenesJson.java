package dev.hitbox.io.json.route;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.io.NamedScene;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.value.Names;
import java.util.List;

/** The answer of {@code /v1/scenes}. */
public final class ScenesJson {
    private ScenesJson() {}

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
            if (!scene.warnings().isEmpty()) {
                out.list("warnings", scene.warnings(), out.generator()::writeString);
            }
        });
    }
}
