package dev.hitbox.io.feature;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import java.util.List;
import java.util.stream.Stream;

/** Notices lengths and areas that are asked of longitudes and latitudes, where the caller probably means metres. */
public final class DegreesCheck {
    private final List<String> measures;
    private boolean any;
    private boolean inRange = true;
    private boolean local = true;

    DegreesCheck(Options options) {
        measures = Stream.of("clearance", "minArea", "tolerance", "precision")
                .flatMap(name -> Stream.<Option<?>>ofNullable(options.known().find(name)))
                .filter(option -> options.find(option) instanceof Double value && value > 0)
                .map(Option::name)
                .toList();
    }

    void observe(Shape shape) {
        if (measures.isEmpty() || !inRange || shape.isEmpty()) {
            return;
        }
        Bounds bounds = shape.bounds();
        any = true;
        inRange = bounds.minX() >= -180 && bounds.maxX() <= 180 && bounds.minY() >= -90 && bounds.maxY() <= 90;
        local &= Math.max(bounds.width(), bounds.height()) < 0.5 && bounds.magnitude() > 2;
    }

    /**
     * Warns if all the shapes lie on the globe.
     *
     * @param expected whether the file says that it is in degrees; if not, the shapes must also be as small as places
     */
    public void warn(boolean expected, FileWarnings warnings) {
        if (any && inRange && (expected || local)) {
            warnings.add("The coordinates look like degrees of longitude and latitude. The plane is flat, so "
                    + String.join(" and ", measures)
                    + " will be in degrees too, not in metres. For metres, project the file first, as to UTM.");
        }
    }
}
