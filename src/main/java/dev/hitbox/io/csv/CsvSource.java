package dev.hitbox.io.csv;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;
import java.util.List;
import java.util.stream.Stream;

/** A table with a shape in each row. */
public final class CsvSource implements ShapeSource {
    static final Option<DecimalMark> DECIMAL = new Option<>(
            "decimal",
            Choice.of(DecimalMark.class),
            "For CSV: the decimal mark, where the file's numbers leave it in doubt.");

    @Override
    public String description() {
        return "CSV";
    }

    @Override
    public List<Option<?>> options() {
        return Stream.<Option<?>>concat(TableOptions.OPTIONS.stream(), Stream.of(DECIMAL))
                .toList();
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.kind() == InputFile.Kind.TEXT || file.kind() == InputFile.Kind.EMPTY;
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        try {
            CsvShapes.read(file, context, sink);
        } catch (InvalidInputException e) {
            throw file.withName(e);
        }
    }
}
