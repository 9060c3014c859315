package dev.hitbox.ops.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.arrow.ArrowTableWriter;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;

/**
 * Files for the {@link WarmUp}. The compiler optimises for the branches that it has seen taken, and starts again when
 * another is, so these are as irregular as callers' files, and long enough to be read and searched in parallel.
 */
final class WarmUpTables {
    private static final int OUTLINES = 1000;
    private static final int BOXES = BroadPhase.PARALLEL_THRESHOLD + 1000;
    private static final int BOXES_PER_GROUP = 16;

    private final Random random = new Random(1);

    /** Star-shaped polygons as WKT in a CSV, of which some are convex and about half meet another. */
    byte[] outlines() {
        var csv = new StringBuilder("wkt\n");
        for (int i = 0; i < OUTLINES; i++) {
            List<Vec> ring = star(new Vec(random.nextDouble(2500), random.nextDouble(2500)), random.nextInt(4, 48));
            // Numbers of few digits and of many are parsed by different code.
            csv.append(wkt(ring, i % 2 == 0 ? WarmUpTables::rounded : DoubleUnaryOperator.identity()));
        }
        return csv.toString().getBytes(UTF_8);
    }

    private List<Vec> star(Vec center, int vertices) {
        double step = (random.nextBoolean() ? 360.0 : -360.0) / vertices;
        var ring = new Vec[vertices];
        for (int k = 0; k < vertices; k++) {
            ring[k] = center.plus(Vec.atDegrees(k * step), random.nextDouble(25, 40));
        }
        return List.of(ring);
    }

    private static String wkt(List<Vec> ring, DoubleUnaryOperator digits) {
        var line = new StringJoiner(", ", "\"POLYGON ((", "))\"\n");
        for (int k = 0; k <= ring.size(); k++) {
            Vec vertex = ring.get(k % ring.size());
            line.add(digits.applyAsDouble(vertex.x()) + " " + digits.applyAsDouble(vertex.y()));
        }
        return line.toString();
    }

    /** A CSV of boxes in small groups, as labels are in images. */
    byte[] groupedBoxes() {
        var csv = new StringBuilder("group,x,y,width,height");
        for (int i = 0; i < BOXES; i++) {
            csv.append('\n').append(i / BOXES_PER_GROUP);
            for (double most : new double[] {400, 400, 150, 150}) {
                csv.append(',').append(rounded(random.nextDouble(1, most)));
            }
        }
        return csv.append('\n').toString().getBytes(UTF_8);
    }

    /** A CSV of one point at random in each box. */
    byte[] points(List<Bounds> boxes) {
        var csv = new StringBuilder("x,y\n");
        for (Bounds box : boxes) {
            csv.append(Math.rint(1e6 * (box.minX() + random.nextDouble() * box.width())) / 1e6)
                    .append(',')
                    .append(Math.rint(1e6 * (box.minY() + random.nextDouble() * box.height())) / 1e6)
                    .append('\n');
        }
        return csv.toString().getBytes(UTF_8);
    }

    /** An Arrow stream of boxes in one scene. */
    byte[] arrowBoxes() {
        var stream = new ByteArrayOutputStream();
        List<Column> columns =
                List.of(numbers("x", 1000), numbers("y", 1000), numbers("width", 8), numbers("height", 8));
        ArrowTableWriter.write(stream, new Table(BOXES, columns));
        return stream.toByteArray();
    }

    private Column numbers(String name, double most) {
        double[] values =
                random.doubles(BOXES, 1, most).map(WarmUpTables::rounded).toArray();
        return new Column.Numbers(name, row -> values[row]);
    }

    private static double rounded(double value) {
        return Math.rint(100 * value) / 100;
    }
}
