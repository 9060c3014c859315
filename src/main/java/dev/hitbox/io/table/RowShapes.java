package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes on the shape of each row, which is either in one cell or spread over several. */
sealed interface RowShapes permits FieldRows, GeometryRows {
    @FunctionalInterface
    interface Tagger {
        /** The schema tells which cells are left over as data; it is null for WKT and for a row without geometry. */
        Tags tags(Row row, @Nullable ShapeSchema schema);
    }

    void add(Row row);

    /** As {@link TableReader#numberColumns}. */
    IntStream numberColumns(Row row);

    /** The set of {@link dev.hitbox.io.shape.ShapeField#bit}s that rows are expected to give. */
    int fields();

    /** Asks for an option if the rows so far have another reading. */
    default void checkReading() {}

    void finish();
}
