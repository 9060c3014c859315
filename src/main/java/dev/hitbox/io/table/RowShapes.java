package dev.hitbox.io.table;

import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeSchema;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Passes on the shape of each row, which is either in one cell or spread over several. */
interface RowShapes {
    @FunctionalInterface
    interface Tagger {
        /** The schema tells which cells are left over as data; it is null, and the shape empty, for WKT and for a row without geometry. */
        Tags tags(Row row, @Nullable ShapeSchema schema, Shape shape);
    }

    void add(Row row);

    /** As {@link TableReader#addAll}. */
    default void addAll(Rows rows, IntConsumer byRow) {
        IntStream.range(0, rows.size()).forEach(byRow);
    }

    /** The set of {@link dev.hitbox.io.shape.ShapeField#bit}s that rows are expected to give. */
    int fields();

    void finish();
}
