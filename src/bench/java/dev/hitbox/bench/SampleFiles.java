package dev.hitbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvRecord;
import dev.hitbox.broadphase.Boxes;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.arrow.ArrowTableWriter;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded files in the likeness of those that users bring: segmentation labels, districts and detections. */
final class SampleFiles {
    private static final int OUTLINES_PER_IMAGE = 9;
    private static final int BOXES_PER_IMAGE = 20;
    private static final int VERTICES_PER_BORDER = 25;

    private SampleFiles() {}

    /** Concave outlines of 8 to 47 vertices as WKT, nine to an image, with the images side by side. */
    static byte[] outlines(int count) {
        var random = new Random(5);
        return wkt(IntStream.range(0, count).mapToObj(i -> {
            int image = i / OUTLINES_PER_IMAGE;
            var centre = new Vec(1000 * image + random.nextDouble(480), random.nextDouble(360));
            double radius = random.nextDouble(20, 120);
            int size = random.nextInt(8, 48);
            return IntStream.range(0, size)
                    .mapToObj(k -> centre.plus(Vec.atDegrees(360.0 * k / size), radius * random.nextDouble(0.7, 1)))
                    .toList();
        }));
    }

    /** A square of districts as WKT. Neighbours have the same wavering border, vertex for vertex. */
    static byte[] districts(int perSide) {
        return wkt(IntStream.range(0, perSide * perSide).mapToObj(i -> {
            int x = i % perSide;
            int y = i / perSide;
            var ring = new ArrayList<Vec>();
            Stream.of(
                            border(x, y, 1, 0),
                            border(x + 1, y, 0, 1),
                            reversed(border(x, y + 1, 1, 0)),
                            reversed(border(x, y, 0, 1)))
                    .forEach(border -> ring.addAll(border.subList(0, VERTICES_PER_BORDER)));
            return ring;
        }));
    }

    /** From one corner of the grid to the next. It is seeded by its place, and wavers less toward its ends. */
    private static List<Vec> border(int x, int y, int dx, int dy) {
        var random = new Random(1_000_003L * x + 1_009L * y + dx);
        return IntStream.rangeClosed(0, VERTICES_PER_BORDER)
                .mapToObj(k -> {
                    double along = 100.0 * k / VERTICES_PER_BORDER;
                    double aside = random.nextDouble(-1, 1) * Math.min(along, 100 - along) / 10;
                    return new Vec(100 * x + dx * along + dy * aside, 100 * y + dy * along + dx * aside);
                })
                .toList();
    }

    private static List<Vec> reversed(List<Vec> vertices) {
        var copy = new ArrayList<>(vertices);
        Collections.reverse(copy);
        return copy;
    }

    private static byte[] wkt(Stream<List<Vec>> rings) {
        return lines(
                "wkt",
                rings.map(ring -> Stream.concat(ring.stream(), Stream.of(ring.get(0)))
                        .map(vertex -> rounded(vertex.x()) + " " + rounded(vertex.y()))
                        .collect(Collectors.joining(", ", "\"POLYGON ((", "))\""))));
    }

    /** Boxes as CSV, twenty to an image, which overlap much as a detector's do. */
    static byte[] detections(int count) {
        var random = new Random(6);
        return lines(
                "image,x,y,width,height",
                IntStream.range(0, count)
                        .mapToObj(i -> "%d,%s,%s,%s,%s"
                                .formatted(
                                        i / BOXES_PER_IMAGE,
                                        rounded(random.nextDouble(200)),
                                        rounded(random.nextDouble(200)),
                                        rounded(random.nextDouble(40, 90)),
                                        rounded(random.nextDouble(40, 90)))));
    }

    /** The {@link #detections} as Arrow. */
    static byte[] arrow(byte[] detections) {
        List<CsvRecord> rows = JtsScripts.rows(detections).toList();
        var columns = new ArrayList<Column>();
        columns.add(
                new Column.Integers("image", row -> Long.parseLong(rows.get(row).getField(0))));
        for (String name : List.of("x", "y", "width", "height")) {
            int field = columns.size();
            columns.add(new Column.Numbers(
                    name, row -> Double.parseDouble(rows.get(row).getField(field))));
        }
        return arrow(new Table(rows.size(), columns));
    }

    static byte[] arrow(Boxes boxes) {
        return arrow(new Table(
                boxes.size(),
                List.of(
                        new Column.Numbers("minX", boxes::minX),
                        new Column.Numbers("minY", boxes::minY),
                        new Column.Numbers("maxX", boxes::maxX),
                        new Column.Numbers("maxY", boxes::maxY))));
    }

    private static byte[] arrow(Table table) {
        var bytes = new ByteArrayOutputStream();
        ArrowTableWriter.write(bytes, table);
        return bytes.toByteArray();
    }

    private static byte[] lines(String header, Stream<String> rows) {
        return rows.collect(Collectors.joining("\n", header + "\n", "\n")).getBytes(UTF_8);
    }

    private static double rounded(double value) {
        return Math.rint(100 * value) / 100;
    }
}
