package dev.hitbox.io.csv;

import dev.hitbox.io.ShapeBuilder;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import dev.hitbox.io.Stencil;
import dev.hitbox.io.Stencil.Value;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts the {@link Stencil} for rows that fill the same cells as a model, and have its type and angles. */
final class RowStencil {
    private RowStencil() {}

    /**
     * Null if the model is more than plain numbers and tags.
     *
     * @param mark the decimal mark, or 0 if none is known
     */
    static @Nullable Stencil cut(
            Row model, ShapeSchema form, Columns columns, char mark, String lineEnd, ShapeBuilder draft) {
        char separator = columns.header().separator();
        if (HeaderSearch.USUAL_SEPARATORS.indexOf(separator) < 0
                || separator == mark
                || form.requires(ShapeField.POINTS)) {
            return null;
        }
        var cutter = new Stencil.Cutter(mark, separator);
        for (int column = 0; column < model.size(); column++) {
            List<ShapeField> fields = fieldsIn(column, form, columns);
            boolean fixed = isFixed(column, form, columns);
            if (fields.size() + (fixed ? 1 : 0) > 1 || (fixed && !isBare(model.text(column), separator))) {
                return null;
            }
            cutter.literal(column == 0 ? "" : String.valueOf(separator));
            if (fixed || !model.has(column)) {
                cutter.literal(model.text(column));
            } else {
                ShapeField field = fields.isEmpty() ? null : fields.get(0);
                cutter.hole(field != null && field.isNumber() ? Value.NUMBER : Value.TEXT, field);
            }
        }
        cutter.literal(lineEnd);
        return cutter.finish(form, draft);
    }

    private static List<ShapeField> fieldsIn(int column, ShapeSchema form, Columns columns) {
        return Stream.of(ShapeField.values())
                .filter(field -> columns.of(field) == column && (field.isTag() || form.requires(field)))
                .toList();
    }

    /** Another type, or another angle where the shape has none, could change the form or be a fault. */
    private static boolean isFixed(int column, ShapeSchema form, Columns columns) {
        return column == columns.of(ShapeField.TYPE)
                || (IntStream.of(columns.angles()).anyMatch(angle -> angle == column)
                        && !(form == ShapeSchema.OBB && column == columns.of(ShapeField.ANGLE_DEGREES)));
    }

    /** Whether a cell reads the same without the quotes that it may have had. */
    private static boolean isBare(String cell, char separator) {
        return cell.chars().allMatch(c -> c > ' ' && c <= '~' && c != '"' && c != separator);
    }
}
