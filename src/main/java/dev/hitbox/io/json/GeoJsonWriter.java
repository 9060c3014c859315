package dev.hitbox.io.json;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.util.List;
import java.util.function.IntConsumer;

/** Writes a table as a FeatureCollection (RFC 7946): its column of geometries, and the others as properties. */
public record GeoJsonWriter(JsonOut out) {
    /** The types of geometry, by their dimension. */
    private static final List<String> TYPES = List.of("Point", "LineString", "Polygon");

    /** The geometries have straight edges, and their polygons do not overlap. */
    public static void write(JsonOut out, Table table) {
        Column last = table.columns().get(table.columns().size() - 1);
        Column.Geometries geometries = last instanceof Column.Geometries column ? column : null;
        IntConsumer properties = JsonTableWriter.members(
                out,
                table.columns().stream()
                        .filter(column -> !column.equals(geometries))
                        .toList());
        out.text("type", "FeatureCollection");
        out.objects("features", 0, table.rows(), row -> {
            out.text("type", "Feature");
            out.object("properties", () -> properties.accept(row));
            out.generator().writeName("geometry");
            new GeoJsonWriter(out)
                    .geometry(
                            geometries == null ? List.of() : geometries.parts().apply(row));
        });
    }

    private void geometry(List<Shape> parts) {
        if (parts.isEmpty()) {
            out.generator().writeNull();
            return;
        }
        int dimension = dimension(parts.get(0));
        out.object(() -> {
            if (parts.size() == 1) {
                out.text("type", TYPES.get(dimension));
                out.generator().writeName("coordinates");
                coordinates(parts.get(0));
            } else if (parts.stream().allMatch(part -> dimension(part) == dimension)) {
                out.text("type", "Multi" + TYPES.get(dimension));
                out.list("coordinates", parts, this::coordinates);
            } else {
                out.text("type", "GeometryCollection");
                out.list("geometries", parts, part -> geometry(List.of(part)));
            }
        });
    }

    /** A box without area is the line or the point that it looks like. */
    private static int dimension(Shape part) {
        return part.isFilled() ? 2 : part.bounds().diagonal() > 0 ? 1 : 0;
    }

    private void coordinates(Shape part) {
        switch (dimension(part)) {
            case 0 -> out.position(part.vertices(), 0);
            case 1 -> out.positions(part.vertices(), part.vertices().size());
            default ->
                out.list(() -> {
                    ring(part.vertices(), true);
                    part.holes().forEach(hole -> ring(hole, false));
                });
        }
    }

    private void ring(Points points, boolean counterClockwise) {
        Points ring = points.withoutRepeats(true);
        out.positions((ring.signedArea() > 0) == counterClockwise ? ring : ring.reversed(), ring.size() + 1);
    }
}
