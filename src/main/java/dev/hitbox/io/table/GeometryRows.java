package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.validity.FillRule;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.scene.Georeference;

/** Rows whose shape is one cell of WKT or WKB. */
final class GeometryRows implements RowShapes {
    /** The cell, and the objects that JTS makes of it. */
    private static final long BYTES_PER_CHARACTER = 6;

    private final TableContext table;
    private final Columns columns;
    private final int column;
    private final FeatureQueue queue;
    private int srid;

    GeometryRows(TableContext table) {
        this.table = table;
        columns = table.columns();
        column = columns.of(Role.GEOMETRY);
        queue = new FeatureQueue(
                table.file(), table.request(), table.locator(), column, table.sink(), FillRule.NONZERO);
    }

    @Override
    public void add(Row row) {
        if (columns.header().isRemarkOrRepeat(row)) {
            return;
        }
        String cell = row.text(column);
        if (Sample.isMissing(cell)) {
            queue.add(row.record(), Compound.EMPTY, table.tagger().tags(row, null, Compound.EMPTY));
            return;
        }
        declare(WellKnownGeometry.srid(cell));
        int size = columns.stated(ShapeField.RADIUS);
        double radius = row.isMissing(size) ? Double.NaN : row.number(size) / (columns.has(Role.DIAMETER) ? 2 : 1);
        queue.add(
                row.record(),
                budget -> MappedProperties.withRadius(WellKnownGeometry.read(cell, budget), radius),
                BYTES_PER_CHARACTER * cell.length(),
                table.tagger().tags(row, null, Compound.EMPTY));
    }

    private void declare(int other) {
        if (other != 0 && other != srid) {
            srid = other;
            table.request().declarations().add(Georeference.declared("EPSG:" + srid));
        }
    }

    @Override
    public int fields() {
        return ShapeField.RADIUS.bit();
    }

    @Override
    public void finish() {
        queue.finish();
    }
}
