package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.FileWarnings;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.wkt.WellKnownGeometry;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows whose shape is one cell of WKT or WKB. */
final class GeometryRows implements RowShapes {
    /** The cell, and the objects that JTS makes of it. */
    private static final int BYTES_PER_CHARACTER = 6;

    /** WGS 84, ETRS89 and NAD83. */
    private static final Pattern IN_DEGREES = Pattern.compile("(?i)SRID=(?:4326|4258|4269);|01.{6}20E6100000");

    private final Header header;
    private final int column;
    private final Tagger tagger;
    private final FeatureQueue queue;
    private final FileWarnings warnings;
    private final boolean inDegrees;

    GeometryRows(
            InputFile file, TablePreview table, Columns columns, Tagger tagger, ReadContext context, ShapeSink sink) {
        this.header = table.header();
        this.column = columns.of(Role.GEOMETRY);
        this.tagger = tagger;
        this.queue = new FeatureQueue(file, context, table.locator().inColumn(column), sink);
        this.warnings = new FileWarnings(file, context.warnings());
        this.inDegrees = table.sample().values(column).stream()
                .anyMatch(cell -> IN_DEGREES.matcher(cell).lookingAt());
    }

    @Override
    public void add(Row row) {
        if (header.isRemarkOrRepeat(row)) {
            return;
        }
        String cell = row.text(column);
        if (Sample.isMissing(cell)) {
            queue.add(row.record(), Compound.EMPTY, tagger.tags(row, null));
        } else {
            long bytes = (long) BYTES_PER_CHARACTER * cell.length();
            queue.add(row.record(), budget -> WellKnownGeometry.read(cell, budget), bytes, tagger.tags(row, null));
        }
    }

    @Override
    public IntStream numberColumns(Row row) {
        return IntStream.empty();
    }

    @Override
    public int fields() {
        return 0;
    }

    @Override
    public void finish() {
        queue.finish();
        queue.degrees().warn(inDegrees, warnings);
    }
}
