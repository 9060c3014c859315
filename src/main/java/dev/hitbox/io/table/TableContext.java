package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.shape.ShapeSink;

/** A table whose columns have been bound: where its rows come from, and where their shapes go. */
record TableContext(
        InputFile file,
        ReadContext request,
        TableOptions options,
        Columns columns,
        Locator locator,
        RowShapes.Tagger tagger,
        ShapeSink sink) {
    Budget budget() {
        return request.budget();
    }

    /** Asks for an option that chooses between two readings. */
    void ask(int column, String question) {
        request.ambiguities().add(file, columns.header().violation(column, question));
    }

    void warn(String warning) {
        request.warnings().add(FeatureQueue.named(file, warning));
    }
}
