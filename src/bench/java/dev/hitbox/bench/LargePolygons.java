package dev.hitbox.bench;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.json.JsonOut;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Whole requests on polygons of 10,000 vertices, from the smoothest outline to the most jagged. */
final class LargePolygons {
    private static final int SIZE = 10_000;

    private LargePolygons() {}

    static void print() {
        System.out.printf("%n### polygons%n%nPolygons of 10,000 vertices and radius 100: two of them, and one against"
                + " 10,000 small shapes spread over its bounds.%n%n");
        System.out.println("| outline | contact of two | pairs with small shapes | their contacts |");
        System.out.println("| --- | --: | --: | --: |");
        var random = new Random(4);
        row("round", i -> 100);
        row("wavy", i -> 75 + 20 * Math.sin(14 * Math.PI * i / SIZE) + 4 * Math.sin(62 * Math.PI * i / SIZE));
        row("rough", i -> random.nextDouble(97, 100));
        row("spiky", i -> random.nextDouble(50, 100));
    }

    private static void row(String name, IntToDoubleFunction radius) {
        Shape large = polygon(radius).translated(new Vec(100, 100));
        byte[] two = Growth.json(out -> {
            Growth.shape(out, "a", large);
            Growth.shape(out, "b", polygon(radius).translated(new Vec(160, 125)));
        });
        byte[] many = Growth.json(out -> scene(out, large));
        List<Race.Time> times = Race.run(List.of(Growth.post("/v1/overlap", two), Growth.post("/v1/pairs", many)))
                .times();
        // These take seconds, so once is enough.
        long start = System.nanoTime();
        Server.post("/v1/pairs?detail=contacts", "application/json", many);
        System.out.printf(
                Locale.ROOT,
                "| %s | %,.0f | %,.0f | %,.0f |%n",
                name,
                times.get(0).millis(),
                times.get(1).millis(),
                (System.nanoTime() - start) / 1e6);
    }

    private static void scene(JsonOut out, Shape large) {
        Growth.shapes(out, "shapes", new MixedShapes(SIZE).shapes(SIZE));
        Growth.shapes(out, "against", List.of(large));
    }

    private static Polygon polygon(IntToDoubleFunction radius) {
        List<Vec> ring = IntStream.range(0, SIZE)
                .mapToObj(i -> Vec.atDegrees(360.0 * i / SIZE).times(radius.applyAsDouble(i)))
                .toList();
        return new Polygon(Points.of(ring), List.of());
    }
}
